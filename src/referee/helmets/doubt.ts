import type { Hold } from "../../rules/journal.ts";
import type { Mission } from "../missions/mission.ts";
import type { Referee } from "../referee.ts";

/** Why an event's time cannot be relied on, and between which field times it may have happened. */
export interface Doubt {
  hold: Hold;
  from: number;
  to: number;
}

/** The earlier mission that was in play at a field time, or else the latest. */
export function missionAt(referee: Referee, time: number): Mission | undefined {
  const { mission, missions } = referee;
  if (!mission || time >= (mission.timeline.clock.start?.time ?? Number.POSITIVE_INFINITY)) return mission;
  if (time > missions.max("ended")) return mission;
  const then = missions.all().find(({ started = time + 1, ended = 0 }) => started <= time && time <= ended);
  return then ? referee.missionNumbered(then.id) : mission;
}

export function isInPlay(referee: Referee, time: number): boolean {
  return missionAt(referee, time)?.timeline.clock.period({ time, id: Number.POSITIVE_INFINITY }) === "play";
}

/** The latest time between two at which a mission was in play: with this helmet worn, or if `helmet` is absent, at all. */
function lastChance({ timeline }: Mission, { from, to }: Doubt, helmet?: string): number | undefined {
  const { clock, wearers } = timeline;
  const spans =
    helmet === undefined
      ? [{ from: clock.start, to: undefined }]
      : wearers.loans.filter((loan) => loan.helmet === helmet);
  const times = spans.flatMap((span) => {
    const time = clock.lastInPlay(Math.min(to, (span.to?.time ?? Number.POSITIVE_INFINITY) - 1));
    return time >= Math.max(from, clock.start?.time ?? Number.POSITIVE_INFINITY, span.from?.time ?? 0) ? time : [];
  });
  return times.length > 0 ? Math.max(...times) : undefined;
}

/**
 * Where a doubtful event must wait: in the latest mission in which it could have counted, at a time at which accepting
 * it would make it count. Gives nothing if it was surely outside play.
 */
export function whereItCouldCount(
  referee: Referee,
  helmet: string,
  doubt: Doubt,
): { mission: Mission; time: number } | undefined {
  const { mission: latest, missions } = referee;
  const placeIn = (mission: Mission | undefined, worn?: string): ReturnType<typeof whereItCouldCount> => {
    const time = mission && lastChance(mission, doubt, worn);
    return mission && time !== undefined ? { mission, time } : undefined;
  };
  const before = (): Mission | undefined => {
    const row = missions.latest(2)[1];
    return row && (row.ended ?? 0) >= doubt.from ? referee.missionNumbered(row.id) : undefined;
  };
  // On a helmet that nobody wore it holds nothing up, but it is still held in case a correction gives it a wearer.
  return placeIn(latest, helmet) ?? placeIn(before(), helmet) ?? placeIn(latest);
}
