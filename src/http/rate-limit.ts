import { refuse } from "../rules/refusal.ts";
import type { App } from "./app.ts";

const MINUTE_MS = 60_000;
/** Each of a player's commands sends every screen the state. */
const A_MINUTE = { paired: 12_000, stranger: 600, player: 300, playerCommand: 30 };

/**
 * Counts requests by pass, or a stranger's by address, and a route's own limit apart. The minute is monotonic: by the
 * time of day, a Pi whose clock is set back would lock everyone out until it had caught up.
 */
export function limitRate(app: App): void {
  const counts = new Map<string, number>();
  let since = performance.now();
  app.addHook("onRequest", async ({ credential, ip, method, routeOptions: { config, url } }, reply) => {
    const now = performance.now();
    if (now - since >= MINUTE_MS) {
      counts.clear();
      since = now;
    }
    const asPlayer = method === "POST" ? "playerCommand" : "player";
    const limit = !credential ? "stranger" : credential.role === "player" ? asPlayer : "paired";
    const key = `${credential?.id ?? ip} ${config.aMinute ? url : limit}`;
    const most = config.aMinute ?? A_MINUTE[limit];
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count <= most) return;
    const seconds = Math.ceil((since + MINUTE_MS - now) / 1000);
    reply.header("retry-after", seconds);
    refuse("too-many", `That is more than ${most} requests in a minute. Try again in ${seconds} s.`);
  });
}
