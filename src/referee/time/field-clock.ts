import { z } from "zod";
import type { Records, Table } from "../../rules/records.ts";
import type { Host } from "../ports/store.ts";

const outageRow = z.object({
  /** The last field time known before it, and the era that ended then. */
  since: z.number(),
  era: z.int(),
  /** How long it is taken to have lasted, and on whose word. A referee who corrects the helmets has the last. */
  gap: z.number(),
  source: z.enum(["nobody", "referee", "helmets", "overruled"]),
  /** The mission clock was running, and nobody has told the gap. */
  asking: z.boolean(),
  /** When the helmets first told it: a field time, less the gap. */
  measured: z.number().optional(),
});

/** The Pi's latest reboot, for as long as its length can be put right. */
export type Outage = z.output<typeof outageRow>;

/** Where an era ended, and whether it is known how long the clock then stood. */
const breakRow = z.object({ at: z.number().nullable(), known: z.boolean() });

interface ClockRow {
  id: number;
  /** The boot on whose monotonic clock `base` stands. Absent when a script left the clock standing. */
  boot?: string;
  base: number;
  time: number;
  /** Rises each time that the clock starts again. A helmet's samples hold only within one era. */
  era: number;
  /** Those before this era, the latest last. `at` is null for an era between two outages of unknown length. */
  breaks: z.output<typeof breakRow>[];
  outage?: Outage;
}

const CLOCK_JSON = { breaks: z.array(breakRow), outage: outageRow };
const MAX_BREAKS_KEPT = 50;

/**
 * The campaign's one timeline, in milliseconds. It runs on the kernel's monotonic clock, so it carries on through a
 * crash of the daemon and never minds the time of day.
 */
export class FieldClock {
  /** The mission in which a tap waits for the outage's length. Its phone keeps trying, so this need not be stored. */
  tapAwaitsGapIn?: number;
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

  /**
   * The field time so long ago. Where nobody is being asked for an outage's length, `tapped` does not reach back
   * across it, and `earliest` is what it would be if the outage had taken no time.
   */
  ago(ms: number): { tapped: number; earliest: number } {
    const { source, asking, since = 0 } = this.outage ?? {};
    const now = this.now();
    const earliest = now - Math.round(ms);
    return {
      tapped: source === "nobody" && !asking ? Math.max(earliest, Math.min(since + 1, now)) : earliest,
      earliest,
    };
  }

  /** What arrived while the daemon was still starting counts from the restart, not from before it. */
  at(monotonic: number): number {
    return this.#standsAt ?? Math.max(monotonic + this.#row.base, (this.outage?.since ?? -1) + 1);
  }

  /**
   * Sets a standing clock going from where it stands, and says why it had stopped. A second reboot before the first is
   * measured makes one outage of both, since that is all that a helmet can tell.
   */
  start(missionRunning: boolean): "script" | "reboot" | "reboot again" {
    const { boot, time, era, breaks, outage: earlier } = this.#row;
    const why = boot === undefined ? "script" : earlier?.asking ? "reboot again" : "reboot";
    const fresh: Outage = { since: time, era, gap: 0, source: "nobody", asking: missionRunning };
    this.#standsAt = undefined;
    this.#save({
      boot: this.#host.boot,
      base: time + 1 - this.#host.monotonic(),
      era: era + 1,
      breaks: [...breaks, { at: why === "reboot again" ? null : time, known: false }].slice(-MAX_BREAKS_KEPT),
      outage: { script: undefined, reboot: fresh, "reboot again": earlier }[why],
    });
    return why;
  }

  /** Runs `work` with the clock showing an earlier time. */
  asOf<Result>(time: number, work: () => Result): Result {
    const was = this.#standsAt;
    this.#standsAt = time;
    try {
      return work();
    } finally {
      this.#standsAt = was;
    }
  }

  /** For a script, in which no time passes but what it says. */
  stand(): void {
    this.#standsAt = this.now();
  }

  skipTo(time: number): void {
    this.#standsAt = time;
    this.#save({ boot: undefined, outage: undefined });
  }

  setGap(outage: Outage, gap: number, by: "referee" | "helmets"): void {
    const source = by === "referee" && outage.measured !== undefined ? "overruled" : by;
    const measured = outage.measured ?? (by === "helmets" ? this.now() - outage.gap : undefined);
    const first = this.#row.breaks.length - (this.era - outage.era);
    this.#row.base += gap - outage.gap;
    this.#save({
      outage: { ...outage, gap, source, measured, asking: false },
      breaks: this.#row.breaks.map((one, place) => (place < first ? one : { ...one, known: true })),
    });
  }

  /** From now on the gap stays as it is, known or not. */
  endOutage(): void {
    if (this.outage) this.#save({ outage: undefined });
  }

  #breakAfter(era: number): ClockRow["breaks"][number] | undefined {
    return era < this.era ? this.#row.breaks[this.#row.breaks.length - (this.era - era)] : undefined;
  }

  endOfEra(era: number): number | undefined {
    return this.#breakAfter(era)?.at ?? undefined;
  }

  /** Whether an era's field times can be placed among the others'. */
  isTrusted(era: number): boolean {
    return this.#breakAfter(era)?.at !== null;
  }

  /** The field time of the latest break before an era whose length is not known. */
  unknownBreakBefore(era: number): number | undefined {
    const earlier = this.#row.breaks.slice(0, Math.max(0, this.#row.breaks.length - (this.era - era)));
    return earlier.findLast(({ at, known }) => at !== null && !known)?.at ?? undefined;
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
