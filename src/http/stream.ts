import type { ServerResponse } from "node:http";
import { hasRight } from "../referee/rights.ts";
import { event, type Live, type LiveEvent } from "../referee/views/live.ts";
import type { Role } from "../rules/command.ts";
import { refuse } from "../rules/refusal.ts";
import type { App } from "./app.ts";
import type { Credential } from "./credentials.ts";

const MAX_SCREENS = 200;
/** A screen that falls this far behind is cut off. It reconnects, and starts again from the state. */
const MAX_UNSENT_BYTES = 256 * 1024;

const frames = (events: LiveEvent[]): Buffer =>
  Buffer.from(events.map(({ name, json }) => `event: ${name}\ndata: ${json}\n\n`).join(""));
const forRole = (role: Role, events: LiveEvent[]): LiveEvent[] =>
  events.filter(({ name }) => hasRight(role, "event", name));

interface Screen {
  credential: Credential;
  /** The largest write lately, so that one big state does not count as falling behind. */
  slack: number;
}

/** The open live streams. Each batch of events is turned into bytes once, however many are watching. */
export class Streams {
  readonly #live: Live;
  readonly #screens = new Map<ServerResponse, Screen>();
  #stopWatching?: () => void;

  constructor(live: Live) {
    this.#live = live;
  }

  route(app: App): void {
    const schema = { summary: "Server-sent events: `state` first, then what changes. A display gets only `camp`." };
    app.get("/api/live", { exposeHeadRoute: false, schema }, (request, reply) => {
      if (this.#screens.size >= MAX_SCREENS)
        refuse("too-many", `${MAX_SCREENS} screens are watching already, which is the most.`);
      const camp = event("camp", this.#live.camp());
      const first = frames(
        hasRight(request.credential.role, "event", "state") ? [event("state", this.#live.state()), camp] : [camp],
      );
      const response = reply.hijack().raw;
      response.writeHead(200, { "content-type": "text/event-stream; charset=utf-8", "cache-control": "no-store" });
      response.write(first);
      this.#screens.set(response, { credential: request.credential, slack: first.length });
      this.#stopWatching ??= this.#live.watch((events) => this.#send(events));
      response.on("close", () => this.#forget(response));
    });
  }

  get count(): number {
    return this.#screens.size;
  }

  #send(events: LiveEvent[]): void {
    const byRole: Partial<Record<Role, Buffer>> = {};
    for (const [response, screen] of this.#screens) {
      const { role } = screen.credential;
      byRole[role] ??= frames(forRole(role, events));
      const bytes = byRole[role];
      if (response.writableLength > MAX_UNSENT_BYTES + 2 * screen.slack) response.destroy();
      else if (bytes.length > 0) {
        screen.slack = Math.max(screen.slack, bytes.length);
        // Without the uncork, the write would wait behind the acknowledgements for the end of this turn.
        response.cork();
        response.write(bytes);
        response.uncork();
      }
    }
  }

  #forget(response: ServerResponse): void {
    this.#screens.delete(response);
    if (this.#screens.size > 0) return;
    this.#stopWatching?.();
    this.#stopWatching = undefined;
  }

  cutOff(credential: number): void {
    for (const [response, screen] of this.#screens) if (screen.credential.id === credential) response.destroy();
  }
}
