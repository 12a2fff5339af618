import type { Game, MissionInPlay, Phase, Play } from "../../rules/game.ts";
import type { Rulebook } from "../../rules/house-rules.ts";
import type { Entry } from "../../rules/journal.ts";
import { refuse } from "../../rules/refusal.ts";
import { type Participant, reshapes, Timeline } from "../../rules/timeline/timeline.ts";
import { nameKey } from "../../rules/words.ts";
import type { FieldClock } from "../time/field-clock.ts";

export interface MissionRow {
  id: number;
  name: string;
  ruleset: string;
  phase: Phase;
  /** Local date and time of its start, or before that of its creation. */
  date: string;
  /** A referee's phone has confirmed the date. */
  dated?: boolean;
  /** How long it is meant to last. The referee is told, and ends it. */
  minutes?: number;
  /** Fixed at the start. */
  rulebook?: Rulebook;
  /** The first card has been drawn, or it is closed. */
  sealed: boolean;
  /** Field times. */
  started?: number;
  ended?: number;
}

/** Who may look different, or everything. */
export class Changes {
  names = new Set<string>();
  everything = false;
  feed = false;
}

/** What has changed since the end that the campaign's tables do not show yet. */
interface Unsettled {
  /** Wounds or draws may differ, and not only the record. */
  outcome: boolean;
  /** Whose hits may read differently. */
  everyone: boolean;
  names: Set<string>;
}

const BETWEEN_MISSIONS = new Set(["hit", "assign", "arrive", "reboot"]);

/** The latest mission: its row, its journal, and what its game makes of them. */
export class Mission implements MissionInPlay {
  readonly row: MissionRow;
  readonly game: Game;
  readonly entries: Entry[];
  participants: Participant[];
  rulebook: Rulebook;
  timeline!: Timeline;
  play!: Play;
  unsettled?: Unsettled;
  readonly #clock: FieldClock;

  constructor(parts: Pick<Mission, "row" | "game" | "entries" | "participants" | "rulebook">, clock: FieldClock) {
    ({
      row: this.row,
      game: this.game,
      entries: this.entries,
      participants: this.participants,
      rulebook: this.rulebook,
    } = parts);
    this.#clock = clock;
    this.rebuild();
  }

  get id(): number {
    return this.row.id;
  }

  get name(): string {
    return this.row.name;
  }

  get phase(): Phase {
    return this.row.phase;
  }

  get underWay(): boolean {
    return this.phase === "running" || this.phase === "paused";
  }

  get now(): number {
    return this.timeline.clock.at(this.#clock.now());
  }

  rebuild(): void {
    this.timeline = new Timeline(this.entries, this.participants, this.game.fight(this.rulebook), this.rulebook.rules);
    this.play = this.game.play(this.timeline, this.rulebook);
  }

  /** A copy to try a command on. */
  fork(): Mission {
    const { row, game, entries, participants, rulebook } = this;
    return new Mission(
      { row: { ...row }, game, entries: [...entries], participants: participants.map((one) => ({ ...one })), rulebook },
      this.#clock,
    );
  }

  append(entry: Entry, changes: Changes): void {
    this.entries.push(entry);
    changes.feed ||= entry.type !== "shot";
    if (reshapes(entry)) {
      this.rebuild();
      changes.everything = true;
      this.#noteForSettling(entry, true);
      return;
    }
    const named = new Set<string>();
    const { to } = this.timeline.add(entry, named);
    if (to !== undefined) changes.names.add(to);
    for (const name of this.play.affectedBy?.(named) ?? []) changes.names.add(name);
    this.#noteForSettling(entry, entry.type === "hit" && to === undefined, named);
  }

  #noteForSettling(entry: Entry, everyone: boolean, named: Iterable<string> = []): void {
    if (!this.timeline.clock.end || !this.#bearsOnResults(entry)) return;
    const atTheTable = this.phase === "aftermath" && !entry.held && (entry.type === "fired" || entry.type === "void");
    const unsettled = this.needsSettling(!this.row.sealed || entry.type === "accept" || atTheTable);
    unsettled.everyone ||= everyone;
    for (const name of named) unsettled.names.add(name);
  }

  #bearsOnResults(entry: Entry): boolean {
    const period = this.timeline.clock.period(entry);
    if (period === "play" || period === "pause") return true;
    return entry.type === "gap" ? !this.row.sealed : !entry.device && !BETWEEN_MISSIONS.has(entry.type);
  }

  needsSettling(outcome: boolean): Unsettled {
    this.unsettled ??= { outcome, everyone: false, names: new Set() };
    this.unsettled.outcome ||= outcome;
    return this.unsettled;
  }

  find(name: string): Participant | undefined {
    const exact = this.timeline.participants.get(name);
    if (exact) return exact;
    const key = nameKey(name);
    return this.participants.find((one) => nameKey(one.name) === key);
  }

  participant(name: string): Participant {
    return this.find(name) ?? refuse("not-a-participant", `${name} is not checked in to ${this.name}.`);
  }

  /** The helmet whose hits go to a participant now. */
  helmetOf(name: string): string | undefined {
    const { helmet } = this.timeline.wearers.givenTo(name);
    return helmet !== undefined && (this.phase === "setup" || this.wearerOf(helmet) === name) ? helmet : undefined;
  }

  wearerOf(helmet: string): string | undefined {
    return this.timeline.wearers.wearer(helmet, { time: Number.POSITIVE_INFINITY, id: 0 });
  }
}
