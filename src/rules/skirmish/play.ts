import type { ParticipantStatus, Play, Turn } from "../game.ts";
import { type Points, scoreOf } from "../timeline/score.ts";
import type { TimedEntry } from "../timeline/timed-entry.ts";
import { counted } from "../words.ts";
import { immuneUntil, respawnsAt, type SkirmishTimeline } from "./fight.ts";
import { pointsAt, type SkirmishReport, scorecards, scorerOf, sideOf } from "./scoring.ts";
import type { HouseRules } from "./settings.ts";

export const SIGNALS = { up: "play", down: "down", out: "out" } as const;

export class SkirmishPlay implements Play {
  readonly #timeline: SkirmishTimeline;
  readonly #rules: HouseRules;

  constructor(timeline: SkirmishTimeline, rules: HouseRules) {
    [this.#timeline, this.#rules] = [timeline, rules];
  }

  statusOf(name: string, now: number): ParticipantStatus {
    const [track, rules] = [this.#timeline.track(name), this.#rules];
    const fighter = track.fighterAt(now);
    const { status, since, hits, maxHits, falls, isFresh } = fighter;
    const [until, immune] = [respawnsAt(fighter, rules), immuneUntil(fighter, rules)];
    const lives = rules.skirmishLives === null ? undefined : rules.skirmishLives - falls.length;
    const hasFriends = this.#timeline.participants.get(name)?.team !== undefined && !rules.friendlyFire;
    return {
      ...{ status, signal: SIGNALS[status], since, hits, maxHits, armour: 0, maxArmour: 0 },
      hitsTaken: track.latest.hitsTaken,
      remark: lives === undefined ? undefined : `${lives} ${lives === 1 ? "life" : "lives"} left`,
      countdown: until === undefined || this.#timeline.clock.end ? undefined : { label: "Back in", until },
      changesAt: until ?? (immune > now ? immune : undefined),
      helmetCannotCount: hasFriends || isFresh,
    };
  }

  turns(name: string, now: number): Turn[] {
    const changes = this.#timeline.track(name).steps.filter(({ before, after }) => before.status !== after.status);
    return changes.flatMap(({ after, timed: { at, by, entry } }, place): Turn[] => {
      const cause = after.status === "up" ? "respawned at base" : `shot by ${by ?? "somebody"}`;
      const turn = { at, status: after.status, signal: SIGNALS[after.status], cause, event: entry.event };
      const back = respawnsAt(after, this.#rules);
      const isBack = back !== undefined && back <= (changes[place + 1]?.timed.at ?? now);
      return isBack ? [turn, { at: back, status: "up", signal: "play", cause: "respawned" }] : [turn];
    });
  }

  describe(timed: TimedEntry): { what?: string; effect?: string } {
    const [{ entry, to = entry.character }, step] = [timed, this.#timeline.stepOf(timed)];
    const what = entry.type === "respawn" ? `${to} respawns at base` : undefined;
    if (!step || step.verdict === "set-aside") return { what };
    const { before, after } = step;
    if (after === before) return { what, effect: `already ${after.status}` };
    if (entry.type !== "hit") return { what, effect: what ? undefined : "respawns at base" };
    if (after.status === "up") return { effect: `${counted(after.hits, "hit")} left` };
    const side = scorerOf(this.#timeline, timed);
    return { effect: `${after.status}, and ${side === undefined ? "nobody scores" : `a point for ${side}`}` };
  }

  points(at: number): Points {
    return pointsAt(this.#timeline, at);
  }

  reasonsToEnd(at: number): string[] {
    const [timeline, { scoreToWin, skirmishLives }] = [this.#timeline, this.#rules];
    const scores = scoreToWin === null ? [] : Object.values(scoreOf(timeline, at, this.points(at)).score);
    const everyone = skirmishLives === null ? [] : [...timeline.participants.values()];
    const sidesOf = (some: typeof everyone): number => new Set(some.map(sideOf)).size;
    const standing = everyone.filter(({ name, withdrawn }) => {
      const { status, since } = timeline.track(name).latest.after;
      return !withdrawn && (status !== "out" || since > at);
    });
    return [
      ...(scores.some((points) => points >= (scoreToWin ?? 0))
        ? [`a side has reached ${counted(scoreToWin ?? 0, "point")}`]
        : []),
      ...(sidesOf(everyone) > 1 && sidesOf(standing) <= 1 ? ["only one side is left"] : []),
    ];
  }

  report(at: number): SkirmishReport {
    return { cards: scorecards(this.#timeline, at) };
  }
}
