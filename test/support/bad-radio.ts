import { type Random, seeded } from "../../src/simulator/random.ts";

/** Each share is from 0 to 1. */
export interface RadioFaults {
  seed?: number;
  /** The share of messages lost, in each direction or in both alike. */
  loss?: number | { up: number; down: number };
  /** The share that arrive twice. */
  duplicates?: number;
  /** How long every message takes. */
  delayMs?: number;
  /** Up to this much longer, drawn for each copy, so that messages overtake each other. */
  jitterMs?: number;
}

/** Simulates a radio link that loses, delays and duplicates messages. It has no timer: `tick` delivers what is due. */
export class BadRadio {
  readonly counts = { sent: 0, lost: 0, duplicated: 0 };
  readonly #faults: RadioFaults;
  readonly #random: Random;
  readonly #blackouts: { from: number; to: number }[] = [];
  /** The earliest first. */
  readonly #inFlight: { at: number; deliver: () => void }[] = [];

  constructor(faults: RadioFaults = {}) {
    this.#faults = faults;
    this.#random = seeded(faults.seed ?? 1);
  }

  get nextDue(): number {
    return this.#inFlight[0]?.at ?? Number.POSITIVE_INFINITY;
  }

  /** Nothing sent between these times gets through. */
  blackout(from: number, to: number): void {
    this.#blackouts.push({ from, to });
  }

  /** Sends one message. A later `tick` calls `deliver` for each copy that arrives. */
  carry(now: number, direction: "up" | "down", deliver: () => void): void {
    const { loss = 0, duplicates = 0, delayMs = 0, jitterMs = 0 } = this.#faults;
    this.counts.sent++;
    const dark = this.#blackouts.some(({ from, to }) => from <= now && now < to);
    if (dark || this.#random() < (typeof loss === "number" ? loss : loss[direction])) {
      this.counts.lost++;
      return;
    }
    const copies = this.#random() < duplicates ? 2 : 1;
    this.counts.duplicated += copies - 1;
    for (let copy = 0; copy < copies; copy++) {
      const at = now + delayMs + jitterMs * this.#random();
      this.#inFlight.splice(this.#inFlight.findLastIndex((other) => other.at <= at) + 1, 0, { at, deliver });
    }
  }

  tick(now: number): void {
    while (this.nextDue <= now) this.#inFlight.shift()?.deliver();
  }
}
