import type { Link } from "../link.ts";
import type { MessageRouter } from "../message-router.ts";
import { LARGEST_PACKET } from "./packet-size-guard.ts";
import { match } from "./topics.ts";

export interface Publish {
  topic: string;
  payload: Buffer | string;
  qos: number;
  dup: boolean;
  messageId?: number;
}

const REMEMBERED = 5000;

/** Payloads are read a byte to a character: all that matters in the JSON ones is ASCII, and some are binary. */
export function asText({ topic, payload }: Publish): string {
  return `${topic} ${payload.toString("latin1", 0, 400)}`;
}

/** Reads the messages of either broker, and decides when each may be acknowledged at MQTT's own level. */
export class Inbox {
  readonly #link: Link;
  readonly #router: MessageRouter;
  /** Recent hits without a sequence number, keyed by packet id, topic and payload. Each resolves once it is stored. */
  readonly #taken = new Map<string, Promise<void>>();

  constructor(link: Link, router: MessageRouter) {
    this.#link = link;
    this.#router = router;
  }

  /** Returns a promise for a hit that only MQTT would resend. The caller must delay the PUBACK until it resolves. */
  take(packet: Publish): Promise<void> | undefined {
    const [link, text, found] = [this.#link, asText(packet), match(packet.topic)];
    if (!found) return void link.monitor.received(text);
    const { kind, topic, helmet } = found;
    if (!kind.id.pattern.test(helmet)) {
      return void link.monitor.dropped(text, { fault: "field", detail: `a helmet's id is ${kind.id.words}` });
    }
    if (packet.payload.length > LARGEST_PACKET) return void link.monitor.dropped(text, { fault: "oversized" });

    const reading = this.#router.admit(helmet) ?? topic.read(packet.payload.toString("latin1"), helmet);
    const isHit = reading && "report" in reading && reading.report.type !== "beat";
    if (kind.resends || packet.qos === 0 || !isHit) return void this.#router.take(link, text, reading);

    // A redelivered packet must not count twice: its first copy is already stored, or waiting to be.
    const key = `${packet.messageId} ${text}`;
    const earlier = packet.dup ? this.#taken.get(key) : undefined;
    if (earlier) link.monitor.received(text);
    return earlier ?? this.#remember(key, new Promise((stored) => this.#router.take(link, text, reading, stored)));
  }

  #remember(key: string, storing: Promise<void>): Promise<void> {
    this.#taken.delete(key);
    this.#taken.set(key, storing);
    const [oldest = ""] = this.#taken.keys();
    if (this.#taken.size > REMEMBERED) this.#taken.delete(oldest);
    return storing;
  }
}
