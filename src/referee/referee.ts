import type { Answer } from "../rules/command.ts";
import type { Game, GameContext } from "../rules/game.ts";
import { GAMES } from "../rules/games.ts";
import type { Settings } from "../rules/house-rules.ts";
import { type Draft, type Entry, entryOf } from "../rules/journal.ts";
import type { Table } from "../rules/records.ts";
import { refuse } from "../rules/refusal.ts";
import { holdFor } from "../rules/timeline/holds.ts";
import type { Participant } from "../rules/timeline/timeline.ts";
import { clockText } from "../rules/words.ts";
import { Helmets } from "./helmets/helmets.ts";
import { Changes, Mission, type MissionRow } from "./missions/mission.ts";
import { GAP_UNKNOWN, reasonsToWait } from "./missions/readiness.ts";
import type { Host, Store } from "./ports/store.ts";
import { Calendar } from "./time/calendar.ts";
import { FieldClock } from "./time/field-clock.ts";
import { Recovery } from "./time/recovery.ts";

/** The daemon keeps the field clock; a script makes its own time; any other command only looks at it. */
export type ClockMode = "daemon" | "script" | "visitor";

/** A phone reckons the clock from its last message, and may be a shade ahead. */
const FUTURE_SLACK_MS = 250;

/** The campaign and its latest mission. Its methods are called inside a transaction, one at a time. */
export class Referee {
  readonly store: Store;
  readonly host: Host;
  readonly settings: Settings;
  readonly clockMode: ClockMode;
  readonly clock: FieldClock;
  readonly calendar: Calendar;
  readonly helmets: Helmets;
  readonly missions: Table<MissionRow>;
  readonly participants: Table<Participant>;
  readonly journal: Table<Entry>;
  mission?: Mission;
  recovery = new Recovery();
  /** What the screens have not been told yet. */
  changes = new Changes();
  lastEntry = 0;
  /** A script must not hurry the clock of a mission that people are playing. */
  #playedLive?: number;

  constructor(store: Store, host: Host, settings: Settings, clockMode: ClockMode) {
    [this.store, this.host, this.settings, this.clockMode] = [store, host, settings, clockMode];
    this.clock = new FieldClock(store, host);
    this.calendar = new Calendar(host);
    this.helmets = new Helmets(store);
    this.missions = store.table("missions");
    this.participants = store.table("participants");
    this.journal = store.table("journal");
  }

  /** Reads all that is kept in memory from the store: at the start, after a rollback, and after another's write. */
  load({ writing } = { writing: true }): void {
    const last = this.journal.find();
    const gapWas = this.mission && this.clock.outage?.gap;
    this.lastEntry = last?.id ?? 0;
    this.clock.load(last?.arrived ?? 0);
    this.loadMission();
    if (this.clockMode === "script") {
      this.#playedLive = this.clock.running && this.mission?.underWay ? this.mission.id : undefined;
      this.clock.stand();
    }
    if (
      this.clockMode === "daemon" &&
      writing &&
      !this.clock.running &&
      this.clock.start(this.mission?.phase === "running")
    ) {
      this.recovery = new Recovery();
      if (this.mission) this.record({ type: "reboot" });
    }
    this.helmets.load(this.mission?.id, this.clock.era, gapWas === this.clock.outage?.gap);
  }

  loadMission(): void {
    const row = this.missions.find();
    this.changes.everything = true;
    this.mission = undefined;
    if (!row) return;
    const game = gameCalled(row.ruleset);
    const [entries, participants] = [
      this.journal.all({ mission: row.id }).map((entry) => entryOf(entry, entry)),
      this.participants.all({ mission: row.id }),
    ];
    this.mission = new Mission(
      { row, game, entries, participants, rulebook: row.rulebook ?? game.rulebook(this.settings, this.store) },
      this.clock,
    );
  }

  /** Refuses a config that the stored campaign cannot live with. */
  audit(): void {
    for (const game of GAMES) game.audit?.(this.context(game));
  }

  requireMission(): Mission {
    return this.mission ?? refuse("no-mission", "There is no mission yet. Create one first.");
  }

  updateMission(changes: Partial<MissionRow>): void {
    const { row } = this.requireMission();
    this.missions.update(row.id, changes);
    Object.assign(row, changes);
  }

  /**
   * Until the gap after a reboot is known, a later `at` may be from a phone that kept counting or from one that
   * follows the lagging clock, and none can tell which.
   */
  isUnclear(at: number | undefined): boolean {
    const { outage } = this.clock;
    return (
      at !== undefined && !!outage?.asking && this.requireMission().timeline.clock.timeOf(at * 1000) > outage.since
    );
  }

  /** The field time that a command's `at` stands for. */
  timeOf(at: number | undefined): number {
    const [now, { mission }] = [this.clock.now(), this];
    if (at === undefined || !mission?.timeline.clock.start) return now;
    const time = mission.timeline.clock.timeOf(Math.round(at * 1000));
    if (this.isUnclear(at)) {
      refuse("gap-unknown", `${GAP_UNKNOWN} Answer that on the board, then try again.`);
    }
    if (time <= now) return time;
    if (this.clockMode === "script" && this.#playedLive !== mission.id) {
      if (!mission.timeline.clock.end) this.clock.skipTo(time);
    } else if (time > now + FUTURE_SLACK_MS) {
      refuse(
        "in-the-future",
        `${clockText(at * 1000)} has not come yet: the mission clock shows ${clockText(mission.now)}.`,
      );
    }
    return this.clock.now();
  }

  /** Adds an entry to the journal, holding it for the referee if the rules say so. */
  record(draft: Draft, time = this.clock.now(), arrived = this.clock.now()): Entry {
    const { mission } = this;
    const id = ++this.lastEntry;
    const entry: Entry = entryOf(draft, { id, mission: mission?.id, time, arrived });
    const { outage } = this.clock;
    if (outage && time > outage.since) entry.provisional ??= true;
    const die = entry.type === "hit" ? mission?.game.hitDie : undefined;
    if (die) entry.detail = { die: this.host.below(die) + 1 };
    if (mission && !entry.held) Object.assign(entry, holdFor(entry, mission.timeline, mission.row.sealed));
    this.journal.add(entry);
    mission?.append(entry, this.changes);
    return entry;
  }

  /** Takes the power to have been off for `gap` milliseconds. */
  setGap(gap: number, author?: string): void {
    const { outage } = this.clock;
    if (!outage) return;
    const ms = gap - outage.gap;
    for (const boot of this.helmets.boots.filter(({ clock }) => (clock.heard ?? 0) > outage.since)) {
      boot.clock.shift(ms);
      boot.row.beat &&= boot.row.beat + ms;
      boot.save();
    }
    this.clock.setGap(outage, gap);
    if (this.mission) this.record({ type: "gap", author, detail: { ms }, provisional: false });
  }

  /** Saves the helmets' clocks and the field clock, which a reboot will need. */
  saveClocks(): void {
    for (const boot of this.helmets.boots) if (boot.unsaved) boot.save();
    if (this.clockMode === "daemon") this.clock.save();
  }

  requireNothingOutstanding(force?: boolean): void {
    const reasons = force ? [] : reasonsToWait(this, this.requireMission());
    if (reasons.length > 0)
      refuse("needs-force", "Not every hit is accounted for. See to these first, or force it.", reasons);
  }

  seal(force?: boolean): void {
    const mission = this.requireMission();
    if (mission.phase === "closed") mission.needsSettling(true);
    if (mission.row.sealed) return;
    this.requireNothingOutstanding(force);
    this.updateMission({ sealed: true });
    // An end that was timed on a guess must not move once cards depend on it.
    if ((mission.timeline.clock.end?.time ?? 0) > (this.clock.outage?.since ?? 0)) this.forgetOutage();
  }

  /** Stops waiting to hear how long the power was off. */
  forgetOutage(): void {
    if (this.clock.outage) this.clock.endOutage(this.recovery.witnessed);
  }

  requireFreeName(name: string): void {
    const owner = GAMES.find((game) => game.knows(this.store, name));
    if (owner) refuse("name-taken", `${owner.title} already has a character called ${name}. Choose another name.`);
    if (this.mission?.phase !== "closed" && this.mission?.find(name))
      refuse("name-taken", `${name} is already checked in as crew.`);
  }

  context(game: Game, { author = "", event, text }: Pick<Draft, "author" | "event" | "text"> = {}): GameContext {
    return {
      records: this.store,
      chance: this.host,
      rulebook: game.rulebook(this.settings, this.store),
      mission: this.mission?.game === game ? this.mission : undefined,
      author,
      date: this.calendar.date(),
      record: (draft, at): Answer => {
        const entry = this.record({ event, text, author, ...draft }, this.timeOf(at));
        if (!entry.held) return { event: entry.event };
        const warnings = ["The aftermath has begun, so this is held. It changes nothing until a referee accepts it."];
        return { event: entry.event, held: true, warnings };
      },
      seal: (force) => this.seal(force),
      requireFreeName: (name) => this.requireFreeName(name),
      refuseStranger: (name) => {
        const owner = GAMES.find((other) => other.knows(this.store, name));
        if (owner) refuse("wrong-game", `${name} is a character of ${owner.title}, and cannot play ${game.title}`);
        return refuse("unknown-character", `There is no character called ${name}.`);
      },
    };
  }
}

export function gameCalled(id: string): Game {
  const known = GAMES.map((game) => game.id).join(", ");
  return (
    GAMES.find((game) => game.id === id) ?? refuse("unknown-game", `There is no game "${id}". The games are: ${known}.`)
  );
}
