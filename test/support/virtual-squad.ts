import { hear } from "../../src/devices/kinds/native.ts";
import { type Downlink, statusMessage, type Uplink } from "../../src/devices/native/messages.ts";
import type { Field } from "../../src/referee/ports/devices.ts";
import { type HelmetTraits, SimulatedHelmet } from "../../src/simulator/helmet.ts";
import type { BadRadio } from "./bad-radio.ts";

/** Simulated helmets that reach a referee through a bad radio, in virtual time and with no transport. */
export class VirtualSquad {
  readonly helmets = new Map<string, SimulatedHelmet>();
  /** The ids of those that are out of range or switched off. */
  readonly away = new Set<string>();
  readonly #radio: BadRadio;
  readonly #now: () => number;
  #field: Field | undefined;

  constructor(radio: BadRadio, now: () => number) {
    this.#radio = radio;
    this.#now = now;
  }

  /** Give the new referee after a restart, or `undefined` while it is down. */
  connect(field: Field | undefined): void {
    this.#field = field;
    field?.onStatus((id, status) => this.#down(id, statusMessage(status)));
  }

  add(id: string, traits?: HelmetTraits): SimulatedHelmet {
    const send = (message: Uplink): void => {
      if (!this.away.has(id)) this.#radio.carry(this.#now(), "up", () => this.#arrive(id, message));
    };
    const helmet = new SimulatedHelmet(id, this.#now(), send, traits);
    this.helmets.set(id, helmet);
    return helmet;
  }

  /** Events that some helmet in range still keeps. */
  get pending(): number {
    return [...this.helmets.values()].reduce((sum, { id, pending }) => sum + (this.away.has(id) ? 0 : pending), 0);
  }

  tick(): void {
    for (const helmet of this.helmets.values()) if (!this.away.has(helmet.id)) helmet.tick(this.#now());
    this.#radio.tick(this.#now());
  }

  #arrive(id: string, message: Uplink): void {
    const { report, tag } = hear(id, message);
    if (report.type !== "beat") {
      this.#field?.report(report, () => this.#down(id, { type: "ack", boot: message.boot, seq: message.seq }));
    } else if (this.#field) {
      this.#field.report(report);
      const status = statusMessage(this.#field.statusOf(id));
      if (status.tag !== tag) this.#down(id, status);
    }
  }

  #down(id: string, message: Downlink): void {
    this.#radio.carry(this.#now(), "down", () => this.helmets.get(id)?.receive(this.#now(), message));
  }
}
