import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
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

/** Adds routes whose body is a file's bytes, whatever type the request gives it. */
export function withRawBodies(app: App, routes: (app: App) => void): void {
  app.register(async (raw: App) => {
    raw.removeAllContentTypeParsers();
    raw.addContentTypeParser("*", { parseAs: "buffer" }, (_request, bytes, done) => done(null, bytes));
    routes(raw);
  });
}
