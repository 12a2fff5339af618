import type { Downlink, StatusMessage, Uplink } from "../devices/native/messages.ts";
import type { Random } from "./random.ts";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 4000;
/** How many of the oldest events are resent at a time. */
const WINDOW = 8;

type Action =
  { type: "hit"; shooter?: string; sensor?: string } | { type: "shot" } | { type: "touch" | "release"; medic: string };

interface Kept {
  event: Action & { boot: number; seq: number; t: number };
  due: number;
  wait: number;
}

export interface HelmetTraits {
  random?: Random;
  /** How fast its clock runs: 0.01 gains one per cent. */
  drift?: number;
  /** How many events it can keep. */
  capacity?: number;
  beatMs?: number;
  battery?: number;
  rssi?: number;
}

/**
 * A native helmet with no transport and no timer. Every `now` is the caller's true time in milliseconds. `hit`, `shot`,
 * `touch` and `release` return the event's id, such as `h07:3:41`.
 */
export class SimulatedHelmet {
  readonly id: string;
  /** The latest status that the referee sent. */
  status: StatusMessage | undefined;
  /** Events that a full buffer or a reboot threw away. */
  lost = 0;
  boot = 0;
  seq = 0;
  readonly #send: (message: Uplink) => void;
  readonly #traits: HelmetTraits;
  readonly #random: Random;
  #kept: Kept[] = [];
  #bootedAt = 0;
  #beatDue = 0;
  #hadBacklog = false;

  constructor(id: string, now: number, send: (message: Uplink) => void, traits: HelmetTraits = {}) {
    this.id = id;
    this.#send = send;
    this.#traits = traits;
    this.#random = traits.random ?? Math.random;
    this.reboot(now);
  }

  /** Events not yet acknowledged. */
  get pending(): number {
    return this.#kept.length;
  }

  /** When `tick` next has something to do. */
  get nextDue(): number {
    return Math.min(this.#beatDue, ...this.#kept.slice(0, WINDOW).map(({ due }) => due));
  }

  hit(now: number, shooter?: string, sensor?: string): string {
    return this.#record(now, { type: "hit", shooter, sensor });
  }

  shot(now: number): string {
    return this.#record(now, { type: "shot" });
  }

  touch(now: number, medic: string): string {
    return this.#record(now, { type: "touch", medic });
  }

  release(now: number, medic: string): string {
    return this.#record(now, { type: "release", medic });
  }

  beat(now: number): void {
    const { beatMs = 5000, battery, rssi } = this.#traits;
    this.#beatDue = now + beatMs * (0.9 + 0.2 * this.#random());
    const { boot, seq } = this;
    const old = this.#kept.filter(({ event }) => event.boot !== boot).length || undefined;
    this.#send({ type: "beat", boot, seq, now: this.#uptime(now), battery, rssi, tag: this.status?.tag, old });
  }

  tick(now: number): void {
    if (now >= this.#beatDue) this.beat(now);
    for (const kept of this.#kept.slice(0, WINDOW)) {
      if (now < kept.due) continue;
      this.#hadBacklog = true;
      this.#transmit(now, kept);
    }
  }

  receive(now: number, message: Downlink): void {
    if (message.type === "status") {
      this.status = message;
      return;
    }
    const index = this.#kept.findIndex(({ event }) => event.boot === message.boot && event.seq === message.seq);
    if (index >= 0) this.#kept.splice(index, 1);
    if (this.#kept.length > 0 || !this.#hadBacklog) return;
    this.#hadBacklog = false;
    this.#beatDue = now;
  }

  /** The link is back: a beat goes first, then the backlog. */
  reconnect(now: number): void {
    this.#beatDue = now;
    for (const kept of this.#kept) Object.assign(kept, { due: now, wait: FIRST_WAIT_MS });
  }

  /** With `keep`, the buffer survives as it would in flash memory. */
  reboot(now: number, { keep = false } = {}): void {
    if (!keep) this.lost += this.#kept.splice(0).length;
    this.boot = Math.floor(this.#random() * 2 ** 32);
    this.seq = 0;
    this.status = undefined;
    this.#bootedAt = now;
    this.reconnect(now);
  }

  #uptime(now: number): number {
    return Math.floor((now - this.#bootedAt) * (1 + (this.#traits.drift ?? 0)));
  }

  #record(now: number, action: Action): string {
    // An event dropped by a full buffer still uses a sequence number, so that the referee sees the gap.
    const event = { ...action, boot: this.boot, seq: ++this.seq, t: this.#uptime(now) };
    if (this.#kept.length >= (this.#traits.capacity ?? 4096)) this.lost++;
    else {
      const kept = { event, due: now, wait: FIRST_WAIT_MS };
      this.#kept.push(kept);
      this.#transmit(now, kept);
    }
    return `${this.id}:${event.boot}:${event.seq}`;
  }

  #transmit(now: number, kept: Kept): void {
    // Jitter stops helmets that were hit at the same moment from colliding on every retry.
    kept.due = now + kept.wait * (1 + this.#random() / 2);
    kept.wait = Math.min(kept.wait * 2, LONGEST_WAIT_MS);
    this.#send({ ...kept.event, now: kept.event.boot === this.boot ? this.#uptime(now) : undefined });
  }
}
