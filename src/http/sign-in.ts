import type { FastifyRequest } from "fastify";
import { hasRight, requireRight, routeName } from "../referee/rights.ts";
import type { Calendar } from "../referee/time/calendar.ts";
import { refuse } from "../rules/refusal.ts";
import type { App } from "./app.ts";
import { secretIn } from "./cookie.ts";
import type { Credential, Credentials } from "./credentials.ts";

function credentialOf(request: FastifyRequest, credentials: Credentials): Credential | undefined {
  const secret = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? secretIn(request, credentials);
  return secret ? credentials.holderOf(secret) : undefined;
}

/**
 * SameSite does not part two ports of one host, so the origin itself is checked. Only browsers send one. A
 * browser lets another site read nothing that it gets, except over a WebSocket.
 */
function isFromAnotherSite({ method, headers }: FastifyRequest): boolean {
  const onlyReads = (method === "GET" || method === "HEAD") && headers.upgrade === undefined;
  if (onlyReads || headers.origin === undefined) return false;
  return !URL.canParse(headers.origin) || new URL(headers.origin).host !== headers.host;
}

/** Finds out who is asking. It comes before the rate limit, which counts by pass. */
export function identify(app: App, credentials: Credentials): void {
  app.decorateRequest("pass");
  app.addHook("onRequest", async (request) => {
    request.credential = credentialOf(request, credentials) as Credential;
  });
}

/** Turns away whoever may not use a route, before its body is read. */
export function guard(app: App, calendar: Calendar): void {
  app.addHook("preParsing", async (request, reply) => {
    const {
      url,
      config: { page },
    } = request.routeOptions;
    // Whoever is signed in may learn that there is no such route.
    const route = request.is404 ? "GET /api/*" : routeName(request.method, url ?? "");
    if (isFromAnotherSite(request)) refuse("forbidden", "Another site's page may not send requests here.");
    if (hasRight("stranger", "route", route)) return;
    reply.header("cache-control", "no-store");
    const { credential } = request;
    if (!credential && page) return reply.redirect("/pair");
    if (!credential) refuse("not-signed-in", "Pair this device, or send a token: Authorization: Bearer TOKEN.");
    const { role } = credential;
    if (page && !hasRight(role, "route", route)) return reply.redirect(role === "player" ? "/me" : "/camp");
    requireRight(role, "route", route, "do that");
    const localTime = request.headers["x-local-time"];
    if (
      hasRight(role, "power", "set the date") &&
      typeof localTime === "string" &&
      /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/.test(localTime)
    )
      calendar.tell(localTime);
  });
}
