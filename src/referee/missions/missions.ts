import { GAMES } from "../../rules/games.ts";
import type { Moment } from "../../rules/journal.ts";
import { type MissionRow, missionTables } from "../../rules/mission-tables.ts";
import type { Table } from "../../rules/records.ts";
import { refuse } from "../../rules/refusal.ts";
import { journalOf } from "../doubts/placements.ts";
import type { Span } from "../time/clock.ts";
import { Mission, type Surroundings } from "./mission.ts";

/** A helmet delivers its late hits one by one, so an earlier mission stays in memory for the next. */
const MAX_EARLIER_LOADED = 3;

/** Every mission. The latest is always in memory, and an earlier one is read when it is asked for. */
export class Missions {
  readonly table: Table<MissionRow>;
  /** All before it are closed. */
  latest?: Mission;
  readonly #around: Surroundings;
  readonly #earlier = new Map<number, Mission>();

  constructor(around: Surroundings) {
    [this.#around, this.table] = [around, missionTables(around.records).missions];
  }

  load(): void {
    const row = this.table.find();
    this.#earlier.clear();
    this.latest?.release();
    this.latest = undefined;
    if (row) this.latest = Mission.load(row, this.#around);
  }

  get loaded(): Mission[] {
    return [...this.#earlier.values(), ...(this.latest ? [this.latest] : [])];
  }

  /** The latest, if it is played with helmets on the field clock. */
  get live(): Mission | undefined {
    return this.latest?.clock === this.#around.clock ? this.latest : undefined;
  }

  requireLatest(): Mission {
    return this.latest ?? refuse("no-mission", "There is no mission yet. Create one first.");
  }

  /** False for one that was cancelled. */
  has(id: number): boolean {
    return id === this.latest?.id || this.table.max("id", { id }) === id;
  }

  numbered(id: number): Mission {
    const loaded = id === this.latest?.id ? this.latest : this.#earlier.get(id);
    if (loaded) return loaded;
    const row = this.table.find({ id }) ?? refuse("not-found", `There is no mission ${id}.`);
    for (const [old, { unsettled, written }] of this.#earlier)
      if (this.#earlier.size >= MAX_EARLIER_LOADED && !unsettled && !written) this.#earlier.delete(old);
    return this.#earlier.set(id, Mission.load(row, this.#around)).get(id) as Mission;
  }

  /** By id, the numbers by which people know the campaign's missions. They have no gaps. */
  campaignNumbers(): Map<number, number> {
    const idsOf = (ruleset: string, practice?: false): unknown[] => [
      ...this.table.countBy("id", { ruleset, practice }).keys(),
    ];
    const ids = GAMES.flatMap(({ id, campaign }) => (campaign ? [...idsOf(id), ...idsOf(id, false)] : [])) as number[];
    return new Map(ids.sort((one, other) => one - other).map((id, place) => [id, place + 1]));
  }

  /** Keeps it in memory until `afterWrite`. Call this before the write: a mission read later would not see a change. */
  toWrite(id: number): Mission {
    const mission = this.numbered(id);
    mission.written = true;
    return mission;
  }

  /**
   * The missions that were between their start and their end, or their close, in any of these spans, the latest first.
   * With a helmet, an earlier one is left out if its journal never names it.
   */
  *playedIn(spans: readonly Span[], helmet?: string, until: "ended" | "closed" = "ended"): Generator<Mission> {
    const touches = (from = Number.POSITIVE_INFINITY, to = Number.POSITIVE_INFINITY): boolean =>
      spans.some((span) => span.from <= to && from <= span.to);
    const { live } = this;
    const { start, end, closed } = live?.timeline.clock ?? {};
    if (live && touches(start?.time, (until === "ended" ? end : closed)?.time)) yield live;
    const { clock } = this.#around;
    const endOf = (time = 0): number => (until === "closed" ? clock.timeOf({ time }) : time);
    if (!touches(Number.NEGATIVE_INFINITY, endOf(this.table.max(until)))) return;
    for (const row of this.table.all().reverse()) {
      if (row.id === live?.id || !touches(row.started, endOf(row[until]))) continue;
      if (helmet === undefined || journalOf(this.#around.records).max("id", { mission: row.id, helmet }) > 0)
        yield this.toWrite(row.id);
    }
  }

  /** The mission to which a helmet's report belongs: the one that was being played then, or else the latest. */
  inPlayAt({ time, id }: Moment): Mission | undefined {
    const { live } = this;
    if (live && live.timeline.clock.period({ time, id }) !== "before") return live;
    for (const then of this.playedIn([{ from: time, to: time }])) if (then !== live) return then;
    return live;
  }

  update({ row }: Mission, changes: Partial<MissionRow>): void {
    this.table.update(row.id, changes);
    Object.assign(row, changes);
  }
}
