import type { Store } from "../ports/store.ts";
import { Boot, type BootRow, bootTable } from "./boot.ts";
import { HelmetClock } from "./helmet-clock.ts";
import { Presences } from "./presence.ts";

/** A helmet stuck in a reboot loop must not fill the memory. Older boots are read from disk if they speak again. */
const MAX_BOOTS = 50;

/** Every helmet that has been heard, and the boots of the native ones. */
export class Helmets {
  readonly present = new Presences();
  readonly #store: Store;
  #boots = new Map<string, Map<number, Boot>>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** Reads the boots heard in a mission. Their clocks are kept if they know more than the disk and are still true. */
  load(mission: number | undefined, era: number, keepClocks: boolean): void {
    const known = this.#boots;
    this.#boots = new Map();
    for (const row of mission === undefined ? [] : bootTable(this.#store).all({ mission })) {
      const [boot, was] = [this.#keep(row), known.get(row.helmet)?.get(row.boot)];
      if (!keepClocks || was?.row.era !== era) continue;
      const { heard, lastSeq, beat, old, earlier } = was.row;
      Object.assign(boot.row, { heard, lastSeq, beat, old, earlier, era });
      [boot.clock, boot.unsaved] = [was.clock, true];
    }
  }

  #keep(row: BootRow): Boot {
    const boot = new Boot(this.#store, row);
    const boots = this.#boots.get(row.helmet) ?? new Map<number, Boot>();
    this.#boots.set(row.helmet, boots.set(row.boot, boot));
    const [oldest] = boots.keys();
    if (boots.size > MAX_BOOTS && oldest !== undefined) boots.delete(oldest);
    return boot;
  }

  boot(helmet: string, boot: number, era: number): Boot {
    const known = this.#boots.get(helmet)?.get(boot);
    if (known) return known;
    const table = bootTable(this.#store);
    return this.#keep(
      table.find({ helmet, boot }) ??
        table.add({ helmet, boot, era, heard: 0, samples: [], lastSeq: 0, floor: 0, old: 0 }),
    );
  }

  restartClock(boot: Boot, era: number): void {
    boot.clock = new HelmetClock();
    boot.row.era = era;
  }

  bootsOf(helmet: string, mission: number | undefined): Boot[] {
    return [...(this.#boots.get(helmet)?.values() ?? [])].filter(({ row }) => row.mission === mission);
  }

  get boots(): Boot[] {
    return [...this.#boots.values()].flatMap((boots) => [...boots.values()]);
  }
}
