import type { CommonRules } from "../house-rules.ts";
import { countBefore, type Moment } from "../journal.ts";
import { type Happening, isEcho, msApart, sameBoot } from "./timed-entry.ts";

/** What hits and time do to one character. A game supplies it; all of it is pure. */
export interface Fight<Kit, Fighter> {
  /** The game's own entry types that `take` is given, besides hits. */
  marks: readonly string[];
  enter(kit: Kit): Fighter;
  passTime(fighter: Fighter, at: number): Fighter;
  /** Gives nothing when there is nobody left to hit. */
  take(fighter: Fighter, happening: Happening): Fighter | undefined;
  mayFire(fighter: Fighter): boolean;
}

/** A corrected time can put a report a few places from its echo, which their helmet's own clock still gives away. */
const ALWAYS_RECENT = 4;

export type Verdict = "scored" | "applied" | "echo" | "immune" | "wasted" | "set-aside";

interface Tally<Fighter> {
  after: Fighter;
  hitsTaken: number;
  lastScoredAt: number;
  /** The latest step so far whose report a later one could be an echo of. */
  sounding: Step<Fighter> | undefined;
}

export interface Step<Fighter> extends Tally<Fighter> {
  happening: Happening;
  verdict: Verdict;
  before: Fighter;
  /** What was `sounding` before this step. */
  earlier: Step<Fighter> | undefined;
}

/**
 * The hits on one character in the order they happened, each with its outcome. No character's wounds depend on
 * another's, so a late hit replays only the hits that followed it on the same target.
 */
export class Track<Kit, Fighter> {
  readonly happenings: Happening[] = [];
  readonly steps: Step<Fighter>[] = [];
  readonly #start: Tally<Fighter>;
  readonly #fight: Fight<Kit, Fighter>;
  readonly #rules: CommonRules;

  constructor(kit: Kit, fight: Fight<Kit, Fighter>, rules: CommonRules) {
    this.#start = {
      after: fight.enter(kit),
      hitsTaken: 0,
      lastScoredAt: Number.NEGATIVE_INFINITY,
      sounding: undefined,
    };
    this.#fight = fight;
    this.#rules = rules;
  }

  get latest(): Tally<Fighter> {
    return this.steps.at(-1) ?? this.#start;
  }

  /** Call `replay` before reading the outcome. */
  insert(happening: Happening): void {
    let place = countBefore(this.happenings, happening);
    while (followsInBoot(this.happenings[place - 1], happening)) place--;
    this.happenings.splice(place, 0, happening);
    this.steps.length = Math.min(this.steps.length, place);
  }

  /** Works out the steps that are missing. `reconsidered` hears of each report that became or ceased to be an echo. */
  replay(reconsidered?: (happening: Happening) => void): void {
    for (const happening of this.happenings.slice(this.steps.length)) {
      const echoOf = happening.echoOf;
      this.steps.push(this.#step(this.latest, happening));
      if (echoOf !== happening.echoOf) reconsidered?.(happening);
    }
  }

  #step(tally: Tally<Fighter>, happening: Happening): Step<Fighter> {
    const { entry, at, ruling } = happening;
    const before = this.#fight.passTime(tally.after, at);
    const { hitsTaken, lastScoredAt, sounding } = tally;
    const step: Step<Fighter> = {
      happening,
      verdict: "set-aside",
      before,
      after: before,
      hitsTaken,
      lastScoredAt,
      sounding,
      earlier: sounding,
    };

    if (entry.type !== "hit") {
      if (ruling !== "stands" || happening.period === "before" || happening.period === "after") return step;
      return { ...step, verdict: "applied", after: this.#fight.take(before, happening) ?? before };
    }
    const waiting = ruling === "held" || ruling === "dismissed";
    if (happening.period !== "play" || (waiting && entry.held !== "entered-by-hand")) return step;

    happening.echoOf = this.#firstReportOf(happening, sounding);
    const immune = at - lastScoredAt < this.#rules.hitGraceMs;
    const after = happening.echoOf || immune ? undefined : this.#fight.take(before, happening);
    if (ruling === "stands") step.verdict = happening.echoOf ? "echo" : immune ? "immune" : after ? "scored" : "wasted";
    if (!after && (happening.echoOf || !waiting)) return step;

    // A report that is voided or held still has echoes, which is how they are set aside with it.
    if (entry.device) step.sounding = step;
    if (!after || ruling !== "stands") return step;
    step.after = after;
    step.hitsTaken++;
    step.lastScoredAt = at;
    return step;
  }

  #firstReportOf(report: Happening, latest: Step<Fighter> | undefined): Happening | undefined {
    const { echoMs } = this.#rules;
    for (let step = latest, back = 0; step; step = step.earlier, back++) {
      if (isEcho(report, step.happening, echoMs)) return step.happening;
      if (back >= ALWAYS_RECENT && msApart(report, step.happening) >= echoMs) break;
    }
    return undefined;
  }

  stepOf(happening: Happening): Step<Fighter> | undefined {
    const place = countBefore(this.happenings, { time: happening.time, id: 0 });
    return this.steps[this.happenings.indexOf(happening, place)];
  }

  fighterAt(at: number): Fighter {
    return this.#fight.passTime(this.latest.after, at);
  }

  fighterBefore(happening: Happening): Fighter {
    const tally = this.steps[countBefore(this.happenings, happening) - 1] ?? this.#start;
    return this.#fight.passTime(tally.after, happening.at);
  }

  /** The happenings within `ms` of field time on either side of a moment. */
  around({ time }: Moment, ms: number): Happening[] {
    const place = (edge: number): number => countBefore(this.happenings, { time: edge, id: 0 });
    return this.happenings.slice(place(time - ms), place(time + ms + 1));
  }
}

/** At equal times, a helmet's own numbering says more than the order of arrival does. */
function followsInBoot(placed: Happening | undefined, added: Happening): boolean {
  if (placed?.time !== added.time || !sameBoot(placed.entry, added.entry)) return false;
  return (placed.entry.seq ?? 0) > (added.entry.seq ?? 0);
}
