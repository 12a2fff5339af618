import type { FastifyReply, FastifyRequest } from "fastify";
import type { Credentials } from "./credentials.ts";

/**
 * Cookies ignore the port, so every daemon on a host shares this one. It lists a secret for each, the latest used
 * first, and a daemon keeps those that it does not know.
 */
export const COOKIE = "aftermath-pairings";
/** Earlier releases kept their one secret here. */
const OLD_COOKIE = "aftermath";
const MAX_PAIRINGS = 16;

/** Phones come over plain HTTP, where a `Secure` cookie would never be sent. Browsers cap the age at 400 days. */
const OPTIONS = { path: "/", httpOnly: true, sameSite: "lax", maxAge: 400 * 86_400 } as const;

const listedIn = ({ cookies }: FastifyRequest): string[] => cookies[COOKIE]?.split(".", MAX_PAIRINGS) ?? [];

/** The secret by which this browser is paired with this daemon. Failing that, any, for signing in to say why not. */
export function secretIn(request: FastifyRequest, credentials: Credentials): string | undefined {
  const secrets = [...listedIn(request), request.cookies[OLD_COOKIE] ?? ""].filter(Boolean);
  return secrets.find((secret) => credentials.knows(secret)) ?? secrets[0];
}

/** Makes this the browser's one secret for this daemon, for another 400 days. */
export function keepSecret(reply: FastifyReply, credentials: Credentials, secret: string): void {
  const others = listedIn(reply.request).filter((one) => one && !credentials.knows(one));
  reply.setCookie(COOKIE, [secret, ...others].slice(0, MAX_PAIRINGS).join("."), OPTIONS);
  const old = reply.request.cookies[OLD_COOKIE];
  if (old && old !== secret && credentials.knows(old)) reply.clearCookie(OLD_COOKIE, OPTIONS);
}
