import { z } from "zod";
import type { Records, Table } from "../../rules/records.ts";
import type { Stamp } from "../ports/devices.ts";
import type { Numbered, Store } from "../ports/store.ts";
import { HelmetClock, type Sample } from "./helmet-clock.ts";

export interface BootRow {
  id: number;
  helmet: string;
  boot: number;
  /** The latest mission in which it was heard, and the field time of that. */
  mission?: number;
  heard: number;
  /** The field clock's era in which the samples were taken. */
  era: number;
  samples: Sample[];
  /** Its samples from earlier eras, each with the field time at which that era ended, oldest first. */
  earlier?: { samples: Sample[]; until: number }[];
  /** The highest `seq` that it is known to have spent, and the highest spent before the mission. */
  lastSeq: number;
  floor: number;
  /** The field time at which its latest beat was sent. */
  beat?: number;
  /** How many events from earlier boots the helmet still kept by that beat. 0 once a later boot speaks for them. */
  old: number;
}

const samples = z.array(z.tuple([z.number(), z.number()]));
const BOOT_JSON = { samples, earlier: z.array(z.object({ samples, until: z.number() })) };
const MAX_EARLIER_ERAS = 8;

export const bootTable = (records: Records): Table<BootRow> => records.table<BootRow>("helmet_boots", BOOT_JSON);

/** One power-up of a native helmet: its clock, and which of its events are stored. */
export class Boot {
  readonly row: BootRow;
  clock: HelmetClock;
  unsaved = false;
  readonly #store: Store;
  #tally?: { count: number; highest: number };
  #newest?: Numbered;
  #latestBeat?: { seq: number; now: number };

  constructor(store: Store, row: BootRow) {
    this.#store = store;
    this.row = row;
    this.clock = new HelmetClock(row.samples);
  }

  get #stored(): { count: number; highest: number } {
    this.#tally ??= this.#store.tally(this.row.helmet, this.row.boot, this.row.floor);
    return this.#tally;
  }

  /** The field clock has jumped by an unknown amount. The old samples still time what happened before `ended`. */
  enterEra(era: number, ended: number | undefined): void {
    const { samples } = this.clock;
    if (samples.length > 0 && ended !== undefined)
      this.row.earlier = [...(this.row.earlier ?? []), { samples, until: ended }].slice(-MAX_EARLIER_ERAS);
    [this.clock, this.row.era] = [new HelmetClock(), era];
  }

  /** The field time of an uptime, by the clock of the era in which it falls. */
  timeOf(uptime: number): number | undefined {
    let earliest = Number.NEGATIVE_INFINITY;
    for (const { samples, until } of this.row.earlier ?? []) {
      const time = new HelmetClock(samples).timeOf(uptime);
      if (time !== undefined && time <= until) return Math.max(time, earliest);
      earliest = until;
    }
    const time = this.clock.timeOf(uptime);
    return time === undefined ? undefined : Math.max(time, earliest);
  }

  /** How many of this mission's events have not arrived. */
  get backlog(): number {
    return Math.max(this.row.lastSeq, this.#stored.highest) - this.row.floor - this.#stored.count;
  }

  /** Whether a later event was sent at an earlier uptime than a beat, which only a helmet that began again can do. */
  wentBack({ seq, now = Number.POSITIVE_INFINITY }: Pick<Stamp, "seq" | "now">, isBeat: boolean): boolean {
    const beat = this.#latestBeat;
    const back = beat !== undefined && seq > beat.seq && now < beat.now;
    if (back) this.#latestBeat = undefined;
    if (isBeat && now >= (this.#latestBeat?.now ?? 0)) this.#latestBeat = { seq, now };
    return back;
  }

  /** Saves a change at once, since the first card may hang on it. */
  keepsOld(count: number): void {
    if (count === this.row.old) return;
    this.row.old = count;
    this.save();
  }

  /** What is missing by now happened before the mission, and does not matter to it. */
  resetBacklog(): void {
    this.row.floor = Math.max(this.row.lastSeq, this.#stored.highest);
    this.#tally = undefined;
    this.unsaved = true;
  }

  /** The stored events at and next to a `seq`. The usual event, the next in line, needs no query. */
  around({ seq }: Stamp): ReturnType<Store["around"]> {
    if (this.#newest && seq > this.#newest.seq) return { same: [], before: this.#newest };
    return this.#store.around(this.row.helmet, this.row.boot, seq);
  }

  /** To be called just before an event with a new `seq` is stored. */
  count(event: Numbered): void {
    const stored = this.#stored;
    if (event.seq > this.row.floor) stored.count++;
    if (event.seq > stored.highest) [stored.highest, this.#newest] = [event.seq, event];
  }

  save(): void {
    this.row.samples = this.clock.samples;
    bootTable(this.#store).update(this.row.id, this.row);
    this.unsaved = false;
  }
}

/**
 * How many events one helmet has not delivered, as far as can be told. Those that it keeps from earlier boots may be
 * the very ones that these boots are known to lack, so the larger count stands for both.
 */
export function backlogOf(boots: Boot[]): number {
  const missing = boots.reduce((sum, boot) => sum + boot.backlog, 0);
  return Math.max(missing, ...boots.map((boot) => boot.backlog + boot.row.old));
}
