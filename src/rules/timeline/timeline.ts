import type { CommonRules } from "../house-rules.ts";
import { countBefore, type Entry, type Moment } from "../journal.ts";
import { MissionClock } from "./mission-clock.ts";
import { amended, Rulings } from "./rulings.ts";
import { counts, type TimedEntry } from "./timed-entry.ts";
import { type Fight, type Step, Track } from "./track.ts";
import { Wearers } from "./wearers.ts";

export interface Participant<Kit = unknown> {
  id: number;
  mission: number;
  ruleset: string;
  name: string;
  /** The character's row in its game's table. Crew have none. */
  character?: number;
  team?: string;
  /** The character as they checked in. */
  kit: Kit;
  /** How the mission left them, stored from its end on. */
  status?: string;
  hits?: number;
  hitsTaken?: number;
}

/** Entries that change how others are read. They are rare, and the timeline is built afresh after each. */
const RESHAPING = new Set([
  "start",
  "pause",
  "resume",
  "end",
  "assign",
  "arrive",
  "void",
  "accept",
  "dismiss",
  "hold",
  "gap",
]);

export function reshapes(entry: Entry): boolean {
  return RESHAPING.has(entry.type);
}

/** A mission's journal, read in the order in which things happened. */
export class Timeline<Kit = unknown, Fighter = unknown> {
  readonly clock = new MissionClock();
  readonly participants: ReadonlyMap<string, Participant<Kit>>;
  readonly wearers: Wearers;
  readonly rulings: Rulings;
  readonly rules: CommonRules;
  /** All but the shots, in order of arrival. */
  readonly feed: TimedEntry[] = [];
  /** What waits for the referee's decision. */
  readonly held: TimedEntry[] = [];
  /** The referee's entries that have each held a report. */
  readonly holding = new Set<string>();
  readonly #fight: Fight<Kit, Fighter>;
  readonly #tracks = new Map<string, Track<Kit, Fighter>>();
  readonly #fires = new Map<string, TimedEntry[]>();
  readonly #byType = new Map<string, TimedEntry[]>();

  constructor(
    journal: readonly Entry[],
    participants: readonly Participant<Kit>[],
    fight: Fight<Kit, Fighter>,
    rules: CommonRules,
  ) {
    this.participants = new Map(participants.map((one) => [one.name, one]));
    this.rules = rules;
    this.#fight = fight;
    for (const { name, kit } of participants) {
      this.#tracks.set(name, new Track(kit, fight, rules));
      this.#fires.set(name, []);
    }
    const entries = amended(journal);
    this.rulings = new Rulings(entries);
    for (const entry of entries) if (this.rulings.on(entry) === "stands") this.clock.mark(entry.type, entry);
    const lends = (entry: Entry): boolean =>
      (entry.type === "assign" || entry.type === "arrive") &&
      this.participants.has(entry.character ?? "") &&
      this.rulings.on(entry) === "stands";
    this.wearers = new Wearers(entries.filter(lends));
    for (const entry of entries) this.#file(this.place(entry));
    for (const track of this.#tracks.values()) track.replay();
  }

  /** Adds an entry that does not reshape the mission. Those whom it concerns are added to `named`. */
  add(entry: Entry, named: Set<string>): TimedEntry {
    if (entry.held) this.rulings.hold(entry);
    const timed = this.place(entry);
    const note = ({ to, by }: TimedEntry): void => {
      if (to !== undefined) named.add(to);
      if (by !== undefined) named.add(by);
    };
    this.#file(timed)?.replay(note);
    note(timed);
    return timed;
  }

  /** Reads an entry without adding it. */
  place(entry: Entry): TimedEntry {
    const { time, id, device, helmet = "", otherHelmet } = entry;
    const subject = device ? this.wearers.wearer(helmet, entry) : entry.character;
    const other = otherHelmet === undefined ? entry.other : this.wearers.named(otherHelmet, entry);
    const [to, by] = entry.type === "shot" ? [undefined, subject] : [subject, other];
    const [at, period, ruling] = [this.clock.at(time), this.clock.period(entry), this.rulings.on(entry)];
    return { entry, time, id, at, period, ruling, to, by, echoOf: undefined };
  }

  #file(timed: TimedEntry): Track<Kit, Fighter> | undefined {
    const { type, held, concerns } = timed.entry;
    const sameType = this.#byType.get(type);
    if (sameType) sameType.push(timed);
    else this.#byType.set(type, [timed]);
    if (type !== "shot") this.feed.push(timed);
    if (timed.ruling === "held" && held !== "echo-of-held") this.held.push(timed);
    if (held === "entered-by-hand") this.holding.add(concerns ?? "");

    const fires = type === "hit" || type === "shot" ? this.#fires.get(timed.by ?? "") : undefined;
    fires?.splice(countBefore(fires, timed), 0, timed);
    const track = type === "hit" || this.#fight.marks.includes(type) ? this.#tracks.get(timed.to ?? "") : undefined;
    track?.insert(timed);
    return track;
  }

  /** In order of arrival. */
  ofType(...types: string[]): TimedEntry[] {
    return types.flatMap((type) => this.#byType.get(type) ?? []);
  }

  countOf(...types: string[]): number {
    return types.reduce((count, type) => count + (this.#byType.get(type)?.length ?? 0), 0);
  }

  find(event: string): TimedEntry | undefined {
    const named = (timed: TimedEntry): boolean => timed.entry.event === event;
    return this.feed.findLast(named) ?? this.#byType.get("shot")?.findLast(named);
  }

  track(name: string): Track<Kit, Fighter> {
    const track = this.#tracks.get(name);
    if (!track) throw new Error(`${name} is not in this mission`);
    return track;
  }

  stepOf(timed: TimedEntry): Step<Fighter> | undefined {
    return this.#tracks.get(timed.to ?? "")?.stepOf(timed);
  }

  /** Each time that a character fired while the mission ran, from a moment on. */
  *fires(name: string, from?: Moment): Generator<TimedEntry> {
    const fires = this.#fires.get(name) ?? [];
    for (let place = from ? countBefore(fires, from) : 0; place < fires.length; place++) {
      const fire = fires[place] as TimedEntry;
      if (isOwnShot(fire)) yield fire;
    }
  }

  isFoul(timed: TimedEntry): boolean {
    const shooter = this.#tracks.get(timed.by ?? "");
    if (!shooter || timed.entry.type !== "hit" || !isOwnShot(timed)) return false;
    return !this.#fight.mayFire(shooter.fighterBefore(timed));
  }
}

/** An echo is no further shot, unless it alone names the shooter. */
function isOwnShot(timed: TimedEntry): boolean {
  const { echoOf, by } = timed;
  return counts(timed) && (!echoOf || (echoOf.ruling === "stands" && echoOf.by !== by));
}
