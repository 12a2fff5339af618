import { traitsOf } from "../../rules/entry-kinds.ts";
import type { Game, MissionInPlay, ParticipantStatus, Phase, Play } from "../../rules/game.ts";
import { type Rulebook, withRules } from "../../rules/house-rules.ts";
import { type Entry, isCheckIn } from "../../rules/journal.ts";
import type { MissionRow } from "../../rules/mission-tables.ts";
import { parseStored, type Records } from "../../rules/records.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Participant } from "../../rules/timeline/roster.ts";
import { type Score, scoreOf } from "../../rules/timeline/score.ts";
import { Timeline } from "../../rules/timeline/timeline.ts";
import { nameKey } from "../../rules/words.ts";
import type { JournalRow, Placement } from "../doubts/placements.ts";
import { gameCalled } from "../games.ts";
import { type Clock, paperClock } from "../time/clock.ts";
import { MissionEntries } from "./mission-entries.ts";

/** Who may look different, or everything. */
export class Changes {
  names = new Set<string>();
  everything = false;
  feed = false;
}

/** What has changed in the journal that the stored results do not show yet. */
interface Unsettled {
  /** Whose hits may read differently. */
  everyone: boolean;
  names: Set<string>;
}

/** Past this many entries, two timelines at once cost more than building one again. */
const LONG_JOURNAL = 20_000;

/** What a mission needs from around it. */
export interface Surroundings {
  records: Records;
  clock: Clock;
  /** The rules under which it would start now. */
  today(game: Game): Rulebook;
}

/** What a game makes of a journal. */
interface Built {
  rulebook: Rulebook;
  timeline: Timeline;
  participants: Participant[];
  byCharacter: Map<number | undefined, Participant>;
  play: Play;
}

/** One mission: its row, its journal, and what its game makes of them. */
export class Mission implements MissionInPlay {
  readonly row: MissionRow;
  readonly game: Game;
  readonly clock: Clock;
  readonly entries: MissionEntries;
  unsettled?: Unsettled;
  /** What people have entered since its holds were last reviewed: hits, or something that may change any of them. */
  readonly unreviewed: (Entry | "everything")[] = [];
  /** A write has reached it, and `afterWrite` has not yet. It stays in memory until then. */
  written = false;
  readonly #around: Surroundings;
  #deferred?: { due: boolean };
  #built?: Built;

  private constructor(row: MissionRow, game: Game, around: Surroundings) {
    [this.row, this.game, this.#around] = [row, game, around];
    this.clock = row.paper ? paperClock(() => this.entries.all) : around.clock;
    this.entries = new MissionEntries(row.id, around.records, this.clock);
  }

  static load(row: MissionRow, around: Surroundings): Mission {
    const game = gameCalled(row.ruleset);
    const rulebook = row.rulebook && parseStored(game.stored.rulebook, row.rulebook, `missions, row ${row.id}`);
    const mission = new Mission({ ...row, rulebook }, game, around);
    mission.#read();
    return mission;
  }

  #read(): void {
    this.#built = undefined;
    this.entries.read();
    for (const { detail, id } of this.entries.all.filter(isCheckIn))
      detail.loadout = parseStored(this.game.stored.loadout, detail.loadout, `journal, row ${id}`);
    this.#rebuild();
  }

  /** For when the clock has been put right, which changes the field times of what is stored. */
  reload(changes: Changes): void {
    this.#read();
    changes.everything = true;
    if (!this.timeline.clock.sealed) this.needsSettling().everyone = true;
  }

  /** Follows a change in where a stored entry lies. The timeline is built again when it is next read. */
  move(row: JournalRow, placements: readonly Placement[], changes: Changes): void {
    const before = this.entries.shown(row.id);
    this.entries.put(row, placements);
    if (this.entries.shown(row.id) === before) return;
    this.#built = undefined;
    changes.everything = true;
    this.needsSettling().everyone = true;
  }

  get id(): number {
    return this.row.id;
  }

  get name(): string {
    return this.row.name;
  }

  get date(): string {
    return this.row.date;
  }

  get phase(): Phase {
    return this.timeline.clock.phase;
  }

  get underWay(): boolean {
    return this.phase === "running" || this.phase === "paused";
  }

  get practice(): boolean {
    return this.row.practice === true;
  }

  /** It is neither a practice nor of a game without a campaign. */
  get inCampaign(): boolean {
    return !this.practice && this.game.campaign !== undefined;
  }

  get score(): Score {
    return scoreOf(this.timeline, this.now, this.play.points?.(this.now));
  }

  isCrew({ character }: Participant): boolean {
    return character === undefined && this.game.campaign !== undefined;
  }

  get paper(): boolean {
    return this.row.paper === true;
  }

  get now(): number {
    const { clock } = this.timeline;
    // A correction can take the field clock back to before the end.
    return clock.at(clock.end?.time ?? this.clock.now());
  }

  get rulebook(): Rulebook {
    return this.#current.rulebook;
  }

  get timeline(): Timeline {
    return this.#current.timeline;
  }

  get participants(): Participant[] {
    return this.#current.participants;
  }

  get play(): Play {
    return this.#current.play;
  }

  get #current(): Built {
    return this.#built ?? this.#rebuild();
  }

  #rebuild(): Built {
    // The timeline is half of a long mission's memory, so the old one goes first.
    this.#built = undefined;
    let rulebook!: Rulebook;
    const timeline = new Timeline(this.entries.all, ({ start }) => {
      rulebook = (start && (this.row.rulebook as Rulebook)) ?? withRules(this.#around.today(this.game), this.row.rules);
      return { fight: this.game.fight(rulebook), rules: rulebook.rules };
    });
    const participants = [...timeline.participants.values()];
    const byCharacter = new Map(participants.map((one) => [one.character, one]));
    this.#built = { rulebook, timeline, participants, byCharacter, play: this.game.play(timeline, rulebook) };
    return this.#built;
  }

  /** Frees the timeline until it is next read. One that has not started keeps it, since it needs the store to build. */
  release(): void {
    if (this.#built?.timeline.clock.start) this.#built = undefined;
  }

  /** A copy to try things on, with these entries added. */
  fork(...added: Entry[]): Mission {
    if (this.entries.all.length > LONG_JOURNAL) this.release();
    const copy = new Mission({ ...this.row }, this.game, this.#around);
    [copy.entries.all, copy.entries.placed] = [[...this.entries.all, ...added], new Map(this.entries.placed)];
    copy.#rebuild();
    return copy;
  }

  /** Takes the newest row of the journal, one of whose placements is here. */
  append(row: JournalRow, placements: readonly Placement[], changes: Changes): void {
    const { reshapes, inFeed } = traitsOf(row);
    const { timeline, play } = reshapes ? ({} as Partial<Built>) : this.#current;
    const entry = this.entries.put(row, placements) as Entry;
    if (!entry.device && (reshapes || entry.type === "hit")) this.unreviewed.push(reshapes ? "everything" : entry);
    changes.feed ||= inFeed;
    changes.everything ||= this.paper;
    if (!timeline || !play) {
      if (this.#deferred) this.#deferred.due = true;
      else this.#rebuild();
      changes.everything = true;
      if (this.bearsOnResults(entry)) this.needsSettling().everyone = true;
      return;
    }
    const named = new Set<string>();
    const { to } = timeline.add(entry, named);
    if (to !== undefined) changes.names.add(to);
    for (const name of play.affectedBy?.(named) ?? []) changes.names.add(name);
    if (!this.timeline.clock.end || !this.bearsOnResults(entry)) return;
    const unsettled = this.needsSettling();
    unsettled.everyone ||= entry.type === "hit" && to === undefined;
    for (const name of named) unsettled.names.add(name);
  }

  /** Builds the timeline once for all the entries that `work` appends. Until then it reads as it did before them. */
  inOneStep<Result>(work: () => Result): Result {
    const deferred = { due: false };
    this.#deferred = deferred;
    try {
      return work();
    } finally {
      this.#deferred = undefined;
      if (deferred.due) this.#rebuild();
    }
  }

  /** The latest mission's journal also takes what happens between missions, which is no part of its results. */
  bearsOnResults(entry: Entry): boolean {
    const { clock } = this.timeline;
    if (entry.type === "arrive" || entry.type === "missing" || entry.type === "reboot") return false;
    const period = clock.period(entry);
    if (period === "play" || period === "pause") return true;
    if (entry.type === "gap") return !clock.sealed || entry.id < clock.sealed.id;
    return !entry.device && entry.type !== "hit" && entry.type !== "assign";
  }

  needsSettling(): Unsettled {
    this.unsettled ??= { everyone: false, names: new Set() };
    return this.unsettled;
  }

  /** By the name that they had in this mission, or else by the one that they have today. */
  find(name: string): Participant | undefined {
    const exact = this.timeline.participants.get(name);
    if (exact) return exact;
    const key = nameKey(name);
    const then = this.participants.find((one) => nameKey(one.name) === key);
    if (then || this.phase !== "closed") return then;
    return this.playing(this.game.campaign?.idOf(this.#around.records, name) ?? 0);
  }

  participant(name: string): Participant {
    return this.find(name) ?? refuse("not-a-participant", `${name} is not checked in to ${this.name}.`);
  }

  playing(character: number): Participant | undefined {
    return this.#current.byCharacter.get(character);
  }

  /** How a participant stands in the field. Whoever is withdrawn is out of play, whatever their wounds. */
  statusOf(name: string, now = this.now): ParticipantStatus {
    const inField = this.play.statusOf(name, now);
    const withdrawn = this.timeline.participants.get(name)?.withdrawn;
    if (!withdrawn || inField.signal === "out") return inField;
    const { callout: _callout, countdown: _countdown, changesAt: _changesAt, ...rest } = inField;
    return { ...rest, status: "withdrawn", signal: "out", since: this.timeline.clock.at(withdrawn.time) };
  }

  /** The helmet whose hits go to a participant now. */
  helmetOf(name: string): string | undefined {
    const { helmet } = this.timeline.wearers.givenTo(name);
    return helmet !== undefined && (this.phase === "setup" || this.wearerOf(helmet) === name) ? helmet : undefined;
  }

  wearerOf(helmet: string): string | undefined {
    return this.timeline.wearers.wearer(helmet, { time: Number.POSITIVE_INFINITY, id: 0 });
  }

  /** The helmet that a participant handed in, though they are still in play. */
  helmetNeededBack(name: string): string | undefined {
    const helmet = this.underWay ? this.timeline.wearers.handedIn(name) : undefined;
    return helmet !== undefined && this.statusOf(name).signal !== "out" ? helmet : undefined;
  }
}
