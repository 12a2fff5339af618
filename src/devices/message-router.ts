import type { Field, HelmetStatus } from "../referee/ports/devices.ts";
import type { Enrolment } from "./enrolment.ts";
import type { Dropped, Heard, Reading } from "./kind.ts";
import { native } from "./kinds/native.ts";
import type { Link } from "./link.ts";
import { statusMessage } from "./native/messages.ts";
import { RateLimiter } from "./rate-limiter.ts";

/** Routes device messages from every link to the referee, and sends replies back on the link they came from. */
export class MessageRouter {
  readonly #field: Field;
  readonly #enrolment: Enrolment;
  readonly #limiter = new RateLimiter();
  /** The link on which each native helmet was last heard. */
  readonly #routes = new Map<string, Link>();

  constructor(field: Field, enrolment: Enrolment) {
    this.#field = field;
    this.#enrolment = enrolment;
  }

  /** Rejects revoked and rate-limited helmets. Where the topic names the helmet, this runs before parsing. */
  admit(helmet: string): Dropped | undefined {
    const row = this.#enrolment.find(helmet);
    const fault = row?.revoked ? "revoked" : this.#limiter.spend(helmet, row !== undefined, performance.now());
    return fault && { fault, detail: helmet };
  }

  lost(helmet: string): void {
    this.#field.lost(helmet);
  }

  /** The field time now. */
  time(): number {
    return this.#field.time();
  }

  /** Records `text` and acts on what it meant. */
  take(link: Link, text: string, reading: Reading): void {
    if (reading && "fault" in reading) link.monitor.dropped(text, reading);
    else {
      link.monitor.received(text);
      if (reading) this.pass(link, reading);
    }
  }

  /** `stored` runs once an event that has no stamp is on disk. */
  pass(link: Link, { report, tag }: Heard, stored?: () => void): void {
    const { helmet, stamp } = report;
    if (!stamp) {
      this.#field.report(report, stored);
      return;
    }
    this.#routes.set(helmet, link);
    if (report.type !== "beat") {
      this.#field.report(report, () => link.send(helmet, { type: "ack", boot: stamp.boot, seq: stamp.seq }));
      return;
    }
    this.#field.report(report);
    const status = statusMessage(this.#field.statusOf(helmet));
    if (status.tag !== tag) link.send(helmet, status);
  }

  sendStatus(link: Link, helmet: string): void {
    if (this.#takesStatus(helmet)) link.send(helmet, statusMessage(this.#field.statusOf(helmet)));
  }

  /** Called when a link reconnects, since its helmets may have missed status changes. */
  resendStatuses(link: Link): void {
    for (const [helmet, route] of this.#routes) if (route === link) this.sendStatus(link, helmet);
  }

  /** Always publishes to the broker too, since a helmet may subscribe before it has sent anything. */
  announce(broker: Link, helmet: string, status: HelmetStatus): void {
    if (!this.#takesStatus(helmet)) return;
    const message = statusMessage(status);
    for (const link of new Set([this.#routes.get(helmet), broker])) link?.send(helmet, message);
  }

  #takesStatus(helmet: string): boolean {
    const row = this.#enrolment.find(helmet);
    if (row?.revoked) return false;
    return this.#routes.has(helmet) || (row ? row.kind === native.kind : native.id.pattern.test(helmet));
  }
}
