import type { FastifyRequest } from "fastify";
import type { Calendar } from "../referee/time/calendar.ts";
import { ROLES } from "../rules/command.ts";
import { refuse } from "../rules/refusal.ts";
import type { App } from "./app.ts";
import type { Pass, Passes } from "./credentials.ts";

export const COOKIE = "aftermath";

/** Phones come over plain HTTP, where a `Secure` cookie would never be sent. Browsers cap the age at 400 days. */
export const COOKIE_OPTIONS = { path: "/", httpOnly: true, sameSite: "lax", maxAge: 400 * 86_400 } as const;

function passOf(request: FastifyRequest, passes: Passes): Pass | undefined {
  const secret = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? request.cookies[COOKIE];
  return secret ? passes.holderOf(secret) : undefined;
}

/** SameSite does not part two ports of one host, so the origin itself is checked. Only browsers send one. */
function isFromAnotherSite({ method, headers }: FastifyRequest): boolean {
  if (method === "GET" || method === "HEAD" || headers.origin === undefined) return false;
  return !URL.canParse(headers.origin) || new URL(headers.origin).host !== headers.host;
}

/** Finds out who is asking. It comes before the rate limit, which counts by pass. */
export function identify(app: App, passes: Passes): void {
  app.decorateRequest("pass");
  app.addHook("onRequest", async (request) => {
    request.pass = passOf(request, passes) as Pass;
  });
}

/** Turns away whoever may not use a route, before its body is read. */
export function guard(app: App, calendar: Calendar): void {
  app.addHook("preParsing", async (request, reply) => {
    const { role = request.is404 ? "display" : "referee", page } = request.routeOptions.config;
    if (isFromAnotherSite(request)) refuse("forbidden", "Another site's page may not send requests here.");
    if (role === "anyone") return;
    reply.header("cache-control", "no-store");
    const { pass } = request;
    if (!pass && page) return reply.redirect("/pair");
    if (!pass) refuse("not-signed-in", "Pair this device, or send a token: Authorization: Bearer TOKEN.");
    if (ROLES.indexOf(pass.role) > ROLES.indexOf(role)) {
      return page
        ? reply.redirect("/camp")
        : refuse("forbidden", `This is for a ${role}, and this device is a ${pass.role}.`);
    }
    const localTime = request.headers["x-local-time"];
    if (pass.role === "referee" && typeof localTime === "string" && /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/.test(localTime))
      calendar.tell(localTime);
  });
}
