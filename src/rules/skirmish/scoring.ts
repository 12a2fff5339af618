import { teamAt } from "../timeline/roster.ts";
import type { Points } from "../timeline/score.ts";
import { teamFiring } from "../timeline/sides.ts";
import type { TimedEntry } from "../timeline/timed-entry.ts";
import { isFriendly, type SkirmishTimeline } from "./fight.ts";

/** What a player takes home. The two lists begin with the most hits. */
export interface Scorecard {
  name: string;
  downs: number;
  falls: number;
  /** Opponents alone. */
  hit: [name: string, hits: number][];
  hitBy: [name: string, hits: number][];
}

export interface SkirmishReport {
  cards: Scorecard[];
}

/** Somebody with no team is a side of their own. */
export const sideOf = ({ name, team }: { name: string; team?: string }): string => team ?? name;

function sideAt({ participants }: SkirmishTimeline, name: string, moment: TimedEntry): string {
  const participant = participants.get(name);
  return sideOf({ name, team: participant && teamAt(participant, moment) });
}

const isOnOpponent = (timeline: SkirmishTimeline, hit: TimedEntry): boolean =>
  hit.by !== hit.to && !isFriendly(timeline, hit);

/** The side that earns the point for a fall. If nothing says who fired, it is the only other side. */
export function scorerOf(timeline: SkirmishTimeline, fall: TimedEntry): string | undefined {
  if (!isOnOpponent(timeline, fall)) return undefined;
  const known = fall.by === undefined ? teamFiring(timeline, fall) : sideAt(timeline, fall.by, fall);
  if (known !== undefined) return known;
  const others = new Set([...timeline.participants.keys()].map((name) => sideAt(timeline, name, fall)));
  others.delete(sideAt(timeline, fall.to ?? "", fall));
  return others.size === 1 ? [...others][0] : undefined;
}

function addOne(counts: Map<string, number>, name: string | undefined): void {
  if (name !== undefined) counts.set(name, (counts.get(name) ?? 0) + 1);
}

export function pointsAt(timeline: SkirmishTimeline, at: number): Points {
  const everyone = [...timeline.participants.values()];
  const sides = new Map(everyone.map((one) => [sideOf(one), 0]));
  const players = new Map(everyone.map(({ name }) => [name, 0]));
  for (const fall of everyone.flatMap(({ name }) => timeline.track(name).latest.after.falls)) {
    const side = fall.at <= at ? scorerOf(timeline, fall) : undefined;
    addOne(sides, side);
    if (side !== undefined) addOne(players, fall.by);
  }
  return { sides, players };
}

export function scorecards(timeline: SkirmishTimeline, at: number): Scorecard[] {
  const { players } = pointsAt(timeline, at);
  const names = [...players.keys()];
  const scored = names.flatMap((name) =>
    timeline.track(name).steps.flatMap(({ verdict, timed }) => (verdict === "scored" ? timed : [])),
  );
  const tally = (others: (string | undefined)[]): Scorecard["hit"] => {
    const counts = new Map<string, number>();
    for (const name of others) addOne(counts, name);
    return [...counts].sort(([, one], [, other]) => other - one);
  };
  return names.map((name) => ({
    name,
    downs: players.get(name) ?? 0,
    falls: timeline.track(name).latest.after.falls.length,
    hit: tally(scored.filter((hit) => hit.by === name && isOnOpponent(timeline, hit)).map(({ to }) => to)),
    hitBy: tally(scored.filter(({ to, by }) => to === name && by !== name).map(({ by }) => by)),
  }));
}
