import { inOrder, isBefore, type Moment } from "../journal.ts";
import type { Participant } from "../timeline/roster.ts";
import type { TimedEntry } from "../timeline/timed-entry.ts";
import type { Timeline } from "../timeline/timeline.ts";
import type { Fighter, Loadout } from "./wounds.ts";

export type Piece = Loadout["carried"][number];

/** A weapon that somebody took in the field. Without `from`, they found it. */
export interface Taking {
  timed: TimedEntry;
  piece: Piece;
  to: Participant<Loadout>;
  from?: Participant<Loadout>;
}

type Mission = Timeline<Loadout, Fighter>;

/** A taking rebuilds the timeline, so each timeline's are worked out once. */
const known = new WeakMap<Mission, Taking[]>();

function follow(timeline: Mission): Taking[] {
  const holders = new Map<number, Participant<Loadout>>();
  for (const one of timeline.participants.values()) for (const { gear } of one.loadout.carried) holders.set(gear, one);
  return timeline
    .ofType("taken")
    .sort(inOrder)
    .flatMap((timed) => {
      const { found = false, ...piece } = timed.entry.detail;
      const [to, from] = [timeline.participants.get(timed.to ?? ""), holders.get(piece.gear)];
      const counts = timed.ruling === "stands" && (timed.period === "play" || timed.period === "pause");
      if (!counts || timed.absent || to?.character === undefined || to === from || (!from && !found)) return [];
      holders.set(piece.gear, to);
      return { timed, piece, to, from };
    });
}

/** Those that count, in order. One of a weapon that nobody carried after all does not. */
export function takingsIn(timeline: Mission): Taking[] {
  const takings = known.get(timeline) ?? follow(timeline);
  known.set(timeline, takings);
  return takings;
}

/** The weapons in somebody's hands just before a moment, or else after all. */
export function carriedAt(timeline: Mission, participant: Participant<Loadout>, moment?: Moment): Piece[] {
  let { carried } = participant.loadout;
  for (const { timed, piece, to, from } of takingsIn(timeline)) {
    if (moment && !isBefore(timed, moment)) break;
    if (to === participant) carried = [...carried, piece];
    if (from === participant) carried = carried.filter(({ gear }) => gear !== piece.gear);
  }
  return carried;
}

export function everCarried(timeline: Mission, participant: Participant<Loadout>): Piece[] {
  const taken = takingsIn(timeline).flatMap(({ to, piece }) => (to === participant ? piece : []));
  return [...new Map([...participant.loadout.carried, ...taken].map((piece) => [piece.gear, piece])).values()];
}
