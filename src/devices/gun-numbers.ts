import type { DeviceMessage, Field } from "../referee/ports/devices.ts";
import type { Kind, Orders } from "./kind.ts";

/**
 * Which player number each tagger is armed with: its wearer's gun number if the tagger can send that, and otherwise a
 * spare one, since it cannot play without a number of its own.
 */
export class GunNumbers {
  readonly #field: Field;
  readonly #spares = new Map<string, { kind: string; gun: number }>();

  constructor(field: Field) {
    this.#field = field;
  }

  ordersFor(helmet: string, { kind, guns: [least, most] = [0, 0] }: Kind): Orders {
    const { signal, gun: given } = this.#field.statusOf(helmet);
    const spare = this.#spares.get(helmet)?.gun;
    this.#spares.delete(helmet);
    if (given !== undefined && given >= least && given <= most) return { signal, gun: given };

    const taken = this.#field.gunsInUse();
    let gun = spare ?? most;
    if (spare === undefined || taken.has(spare)) {
      // From the top, since a club numbers its guns from the bottom.
      for (gun = most; gun > least && (taken.has(gun) || this.#holderOf(kind, gun)); ) gun--;
    }
    this.#spares.set(helmet, { kind, gun });
    return { signal, gun };
  }

  /** Names a shooter who has a spare number by their helmet. A hit that has waited may be older than the numbers. */
  withShooter(report: DeviceMessage): DeviceMessage {
    if (report.type !== "hit" || report.waitedMs !== undefined) return report;
    const holder = this.#holderOf(report.kind, Number(report.by));
    return holder && !this.#field.gunsInUse().has(Number(report.by)) ? { ...report, by: holder } : report;
  }

  #holderOf(kind: string, gun: number): string | undefined {
    for (const [helmet, spare] of this.#spares) if (spare.kind === kind && spare.gun === gun) return helmet;
    return undefined;
  }
}
