import type { FastifyError, FastifyReply } from "fastify";
import type { Log } from "../referee/ports/devices.ts";
import { StoreDamaged, StoreFailure } from "../referee/ports/store.ts";
import { Refusal, type Subject } from "../rules/refusal.ts";
import type { App } from "./app.ts";

export interface ErrorBody {
  error: { code: string; message: string; reasons?: string[] } & Subject;
}

const STATUS: Record<string, number> = {
  "bad-command": 400,
  "bad-request": 400,
  "unknown-command": 400,
  "not-signed-in": 401,
  "bad-code": 401,
  forbidden: 403,
  "not-found": 404,
  "too-large": 413,
  "too-many": 429,
};

/** In place of the web server's own words. */
const UNREADABLE = { code: "bad-request", message: "The request cannot be read. Check its address and its JSON." };
const BY_STATUS: Record<number, ErrorBody["error"]> = {
  413: { code: "too-large", message: "That is too large to send." },
  415: { code: "not-json", message: "The request is not JSON. Send Content-Type: application/json." },
};

function explain(error: FastifyError): [number, ErrorBody["error"]] {
  const { message, statusCode = 500 } = error;
  if (error instanceof Refusal) {
    return [
      STATUS[error.code] ?? 409,
      { code: error.code, message, reasons: error.reasons.length > 0 ? error.reasons : undefined, ...error.subject },
    ];
  }
  if (error instanceof StoreFailure) return [507, { code: "not-stored", message }];
  if (statusCode >= 500)
    return [500, { code: "fault", message: "The daemon has a fault, and did nothing. Its log says more." }];
  return [statusCode, BY_STATUS[statusCode] ?? UNREADABLE];
}

export function sendError(error: FastifyError, reply: FastifyReply): FastifyReply {
  const [status, body] = explain(error);
  reply.removeHeader("content-disposition");
  return reply
    .status(status)
    .type("application/json")
    .send({ error: body } satisfies ErrorBody);
}

/** Gives every error one shape. */
export function answerErrors(app: App, log: Log, noticeDamage: () => void): void {
  app.setErrorHandler((error: FastifyError, request, reply) => {
    if (error instanceof StoreDamaged) noticeDamage();
    if (explain(error)[0] === 500) log.error({ err: error, route: request.routeOptions.url }, "a request failed");
    return sendError(error, reply);
  });
  app.setNotFoundHandler(() => {
    throw new Refusal("not-found", "There is nothing at this address.");
  });
}
