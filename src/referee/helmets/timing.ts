import type { Hold } from "../../rules/journal.ts";
import type { Referee } from "../referee.ts";
import { type Doubt, isInPlay } from "./doubt.ts";
import type { Source } from "./helmets.ts";
import { AGREE_MS, type Segment } from "./segment.ts";

export interface Timing {
  /** The best estimate, on the field clock. */
  time: number;
  /** The segment that it is taken to have come from. */
  segment?: Segment;
  /** It was timed on the field clock as that has run since the Pi last started. */
  sinceRestart?: boolean;
  doubt?: Doubt;
}

/** An event that a clock puts further than this into the future was not timed by that clock. */
const MAX_AHEAD_MS = 10_000;

export const unknownTime = (arrived: number): Timing => ({
  time: arrived,
  doubt: { hold: "time-unknown", from: Number.NEGATIVE_INFINITY, to: arrived },
});

/** The segments of a boot that led up to this one, oldest first, each with the field time until which it holds. */
export function earlierSegments({ clock }: Referee, { boot, segment }: Source): { earlier: Segment; until: number }[] {
  return boot.segments.slice(0, boot.segments.indexOf(segment)).flatMap((earlier) => {
    const { era, confirmed, last } = earlier.row;
    const sameEra = era === segment.row.era;
    if (!clock.isTrusted(era) || boot.isStray(earlier) || (sameEra && (!confirmed || last > segment.row.first)))
      return [];
    const until = sameEra ? segment.row.first : (clock.endOfEra(era) ?? last);
    // A helmet that restarted under the same boot number has a lower uptime than its old clock would give it.
    return earlier.timeOf(segment.row.firstUptime) >= until - AGREE_MS ? [{ earlier, until }] : [];
  });
}

/** Times an uptime by a segment's clock, or by an earlier one of the same boot if it falls in that one's time. */
export function timeBy(referee: Referee, source: Source, uptime: number, arrived: number): Timing {
  const { clock, helmets } = referee;
  let by = source.segment;
  let notBefore = Number.NEGATIVE_INFINITY;
  for (const { earlier, until } of earlierSegments(referee, source)) {
    if (earlier.timeOf(uptime) <= until) {
      by = earlier;
      break;
    }
    notBefore = until;
  }
  const { era, confirmed, first } = by.row;
  if (!clock.isTrusted(era)) return unknownTime(arrived);
  const estimate = Math.max(by.timeOf(uptime), notBefore);
  const timing: Timing = {
    time: Math.min(estimate, arrived),
    segment: source.segment,
    sinceRestart: era === clock.era,
  };
  const doubted = (hold: Hold, from: number, to: number): Timing => ({ ...timing, doubt: { hold, from, to } });

  // Across a break of unknown length, a later clock puts an event too early, and an earlier one too late.
  const unmeasured = clock.outage?.source === "nobody" ? clock.outage.since : undefined;
  if (unmeasured !== undefined && era < clock.era && estimate > unmeasured)
    return doubted("gap-unknown", unmeasured, unmeasured);
  const gap = clock.unknownBreakBefore(era);
  if (gap !== undefined && estimate <= gap && first > gap) {
    // A boot that was first heard after the break began after its helmet's other boots had ended.
    const began = notBefore > Number.NEGATIVE_INFINITY ? notBefore : helmets.lastHeardBefore(source.boot, gap) + uptime;
    const from = Math.min(Math.max(estimate, began), gap);
    return { ...doubted(gap === unmeasured ? "gap-unknown" : "time-unknown", from, gap), time: from };
  }
  if (estimate > arrived + MAX_AHEAD_MS) return unknownTime(arrived);
  // One message's word that an event is old is enough to score it, but not to call it a test shot.
  const sure = confirmed || arrived - estimate <= AGREE_MS || isInPlay(referee, estimate);
  return sure ? timing : doubted("clock-unsure", estimate, arrived);
}

/** The segment of the same boot number and era that an unconfirmed one contradicts. */
export function rivalOf({ helmets }: Referee, { boot, segment }: Source): Source | undefined {
  if (segment.row.confirmed) return undefined;
  const others = helmets
    .numbered(boot.row.helmet, boot.row.boot)
    .flatMap((one) => one.segments.map((other) => ({ boot: one, segment: other })))
    .filter((other) => other.segment !== segment && other.segment.row.era === segment.row.era)
    .sort((one, other) => one.segment.row.last - other.segment.row.last);
  return others.findLast((other) => other.segment.row.confirmed) ?? others.at(-1);
}

/** Times an event whose message says when it was sent. Where that message is at odds with its clock, both are weighed. */
export function timeEvent(
  referee: Referee,
  source: Source,
  { seq, t, now }: { seq: number; t: number; now: number },
  arrived: number,
): Timing {
  const own = timeBy(referee, source, t, arrived);
  const rival = rivalOf(referee, source);
  if (!rival) return own;
  const other = rival.segment.timeOf(t);
  const unsure = (from: number): Timing => ({ ...own, doubt: { hold: "clock-unsure", from, to: arrived } });
  // An uptime that leaps forward is wild, and would hide an echo. One that falls back is a restart.
  if (other > arrived + AGREE_MS) return own.doubt ? own : unsure(Math.min(own.time, arrived - (now - t)));
  if (rival.segment.contradicts(seq, t) || Math.abs(other - own.time) <= AGREE_MS) return own;

  // A message that comes in its turn may simply have been held up, or have only its `now` wrong.
  const byRival = timeBy(referee, rival, t, arrived);
  if (now >= rival.segment.row.uptime && isInPlay(referee, byRival.time)) return byRival;
  return unsure(Math.min(other, own.time));
}
