import type { Play, Standing, Turn } from "../game.ts";
import type { Entry } from "../journal.ts";
import type { TimedEntry } from "../timeline/timed-entry.ts";
import type { Timeline } from "../timeline/timeline.ts";
import type { Fight } from "../timeline/track.ts";
import { SIGNALS } from "./checks.ts";
import type { LaffsRulebook } from "./party.ts";
import { OVERRULE, stumbleOf, wordsOf } from "./stumbles.ts";

/** A character in a mission with helmets. */
export interface Fighter {
  status: "up" | "dazed" | "slumped" | "wounded";
  since: number;
  /** When they are up again. Without it, when the BOSS says. */
  until?: number;
  /** The event that makes them stumble. */
  stumble?: Entry;
}

/** The journal's entry for a condition that the BOSS sets by hand. */
export const BY_HAND = "laffs.condition";

export function fight({ rules }: LaffsRulebook): Fight<object, Fighter> {
  return {
    marks: [BY_HAND],
    enter: () => ({ status: "up", since: 0 }),
    passTime: (fighter, at) =>
      fighter.until !== undefined && fighter.until <= at ? { status: "up", since: fighter.until } : fighter,
    take(fighter, { entry, at }) {
      const { type, detail = {} } = entry;
      const stumble = detail.die === undefined ? undefined : entry;
      const lasting = (ms?: number): Pick<Fighter, "since" | "until"> => ({
        since: at,
        until: ms === undefined ? undefined : at + Math.round(ms),
      });
      if (type === BY_HAND) return { status: detail.status as Fighter["status"], ...lasting(detail.ms), stumble };
      if (fighter.status === "up") return { status: "dazed", ...lasting(rules.dazeSeconds * 1000), stumble };
      return fighter.status === "dazed" ? { status: "slumped", ...lasting(rules.slumpSeconds * 1000) } : fighter;
    },
    mayFire: (fighter) => fighter.status === "up",
  };
}

export class LaffsPlay implements Play {
  readonly #timeline: Timeline<object, Fighter>;
  readonly #table: string[];

  constructor(timeline: Timeline<object, Fighter>, { tables }: LaffsRulebook) {
    this.#timeline = timeline;
    this.#table = tables.stumbles;
  }

  #stumble(entry: Entry): { die?: number; text: string } {
    return stumbleOf(this.#timeline, this.#table, entry);
  }

  standing(name: string, now: number): Standing {
    const track = this.#timeline.track(name);
    // The clock stops at the end, and nobody goes home dazed.
    const fighter: Fighter = this.#timeline.clock.end ? { status: "up", since: now } : track.fighterAt(now);
    const { status, since, until, stumble } = fighter;
    return {
      status,
      signal: SIGNALS[status],
      since,
      ...{ hits: 0, maxHits: 0, armour: 0, maxArmour: 0 },
      hitsTaken: track.latest.hitsTaken,
      callout: stumble && `${name} ${this.#stumble(stumble).text}!`,
      countdown: until === undefined ? undefined : { label: "Up in", until },
      changesAt: until,
    };
  }

  turns(name: string, now: number): Turn[] {
    const changes = this.#timeline.track(name).steps.filter(({ before, after }) => before !== after);
    return changes.flatMap(({ after: { status, until }, timed: { at, by, entry } }, place): Turn[] => {
      const cause = entry.type === BY_HAND ? "the BOSS said so" : `zapped by ${by ?? "somebody"}`;
      const turn = { at, status, signal: SIGNALS[status], cause, event: entry.event };
      const recovers = until !== undefined && until <= (changes[place + 1]?.timed.at ?? now);
      return recovers ? [turn, { at: until, status: "up", signal: "play", cause: "came round" }] : [turn];
    });
  }

  tell(timed: TimedEntry): { what?: string; effect?: string } {
    const { entry, to } = timed;
    const step = this.#timeline.stepOf(timed);
    if (entry.type === OVERRULE)
      return { what: `The BOSS overrules the stumble: ${to} ${wordsOf(entry, this.#table)}` };
    const what = entry.type === BY_HAND ? `The BOSS rules that ${to} is ${entry.detail?.status}` : undefined;
    if (!step || step.verdict === "set-aside") return { what };
    const { status, stumble } = step.after;
    if (step.after === step.before) return { what, effect: `already ${status}` };
    if (!stumble) return { what, effect: what ? undefined : status };
    const { die, text } = this.#stumble(stumble);
    return { what, effect: `${status}, and ${text}${die === undefined ? "" : ` (rolled ${die})`}` };
  }
}
