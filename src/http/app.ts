import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Role } from "../rules/command.ts";
import type { Credential } from "./credentials.ts";

export type App = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

declare module "fastify" {
  interface FastifyContextConfig {
    /** The least role that may use a route. A route that names none is for referees. */
    role?: Role | "anyone";
    /** A page sends a stranger to the pairing screen, where the API would answer 401. */
    page?: boolean;
    /** How many requests a minute each client may make of this route, apart from the usual limit. */
    aMinute?: number;
  }

  interface FastifyRequest {
    /** Set on every route that needs a role. */
    credential: Credential;
  }
}
