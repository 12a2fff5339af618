import { z } from "zod";
import type { Records, Table } from "../../rules/records.ts";
import type { Host } from "../ports/store.ts";

/** A reboot after which it is not yet certain how long the power was off. */
export interface Outage {
  /** The last field time known before it. */
  since: number;
  /** How long it is taken to have lasted, so far. */
  gap: number;
  /** The mission clock was running, and neither a helmet nor the referee has told the gap. */
  asking: boolean;
}

interface ClockRow {
  id: number;
  /** The boot on whose monotonic clock `base` stands. Absent when a script left the clock standing. */
  boot?: string;
  base: number;
  time: number;
  /** Rises when field time jumps by an unknown amount, which makes every helmet's offset worthless. */
  era: number;
  /** The field times at which the eras just before this one ended, the latest last. */
  erasEnded: number[];
  outage?: Outage;
}

const CLOCK_JSON = {
  erasEnded: z.array(z.number()),
  outage: z.object({ since: z.number(), gap: z.number(), asking: z.boolean() }),
};
const MAX_ERAS_KEPT = 50;

/**
 * The campaign's one timeline, in milliseconds. It runs on the kernel's monotonic clock, so it carries on through a
 * crash of the daemon and never minds the time of day.
 */
export class FieldClock {
  readonly #host: Host;
  readonly #table: Table<ClockRow>;
  #row!: ClockRow;
  #standsAt?: number;

  constructor(records: Records, host: Host) {
    this.#host = host;
    this.#table = records.table<ClockRow>("clock", CLOCK_JSON);
  }

  /** `latest` is the last time in the journal, which may be newer than the clock's own record. */
  load(latest: number): void {
    const row = this.#table.find() as ClockRow;
    this.#row = { ...row, time: Math.max(row.time, latest) };
    const continuous = row.boot === this.#host.boot && this.#host.monotonic() + row.base >= row.time;
    this.#standsAt = continuous ? undefined : this.#row.time;
  }

  get running(): boolean {
    return this.#standsAt === undefined;
  }

  get era(): number {
    return this.#row.era;
  }

  get outage(): Outage | undefined {
    return this.#row.outage;
  }

  now(): number {
    return this.at(this.#host.monotonic());
  }

  at(monotonic: number): number {
    return this.#standsAt ?? monotonic + this.#row.base;
  }

  /** Sets a standing clock going from where it stands. Says whether it had stopped because of a reboot. */
  start(missionRunning: boolean): boolean {
    const { boot, time } = this.#row;
    const rebooted = boot !== undefined;
    const outage = rebooted ? { since: time, gap: 0, asking: missionRunning } : undefined;
    this.#standsAt = undefined;
    this.#save({
      boot: this.#host.boot,
      base: time + 1 - this.#host.monotonic(),
      ...(rebooted ? {} : this.#nextEra(time)),
      outage,
    });
    return rebooted;
  }

  /** For a script, in which no time passes but what it says. */
  stand(): void {
    this.#standsAt = this.now();
  }

  skipTo(time: number): void {
    this.#standsAt = time;
    this.#save({ boot: undefined, outage: undefined });
  }

  setGap(outage: Outage, gap: number): void {
    this.#row.base += gap - outage.gap;
    this.#save({ outage: { ...outage, gap, asking: false } });
  }

  /** `measured` says that helmets told the gap, so that their offsets still hold. */
  endOutage(measured: boolean): void {
    this.#save({ outage: undefined, ...(measured ? {} : this.#nextEra(this.outage?.since ?? this.now())) });
  }

  #nextEra(ended: number): Pick<ClockRow, "era" | "erasEnded"> {
    return { era: this.era + 1, erasEnded: [...this.#row.erasEnded, ended].slice(-MAX_ERAS_KEPT) };
  }

  endOfEra(era: number): number | undefined {
    return era < this.era ? this.#row.erasEnded.at(era - this.era) : undefined;
  }

  /** Notes how far the clock has got, which is where it goes on from after a reboot. */
  save(): void {
    this.#save({});
  }

  #save(changes: Partial<ClockRow>): void {
    Object.assign(this.#row, changes);
    this.#row.time = this.now();
    this.#table.update(this.#row.id, this.#row);
  }
}
