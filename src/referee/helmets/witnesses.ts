import type { Referee } from "../referee.ts";
import { AGREE_MS } from "./segment.ts";
import { earlierSegments } from "./timing.ts";

/** Every helmet in range has had three beats' time to speak. */
const HEARING_MS = 15_000;
const WORTH_A_CHANGE_MS = 250;
/** Two helmets' clocks drift apart while the Pi is off. */
const WITNESSES_AGREE_MS = 3000;

/** How long the Pi was off, by each helmet that was heard before and after it. One message alone has no say. */
function testimony(referee: Referee): number[] {
  const { clock, helmets } = referee;
  const { outage } = clock;
  if (!outage) return [];
  const trustedSince = clock.unknownBreakBefore(outage.era) ?? -1;
  const said = helmets.boots.flatMap((boot) =>
    boot.segments.flatMap((segment) => {
      const { era, firstUptime } = segment.row;
      const before =
        era === clock.era
          ? earlierSegments(referee, { boot, segment }).findLast(({ earlier }) => earlier.row.era < era)
          : undefined;
      if (!before || before.earlier.row.first <= trustedSince) return [];
      const gap = before.earlier.timeOf(firstUptime) - segment.timeOf(firstUptime) + outage.gap;
      const confirmed = segment.row.confirmed && before.earlier.row.confirmed;
      return gap < -AGREE_MS ? [] : [{ helmet: boot.row.helmet, confirmed, gap: Math.max(0, gap) }];
    }),
  );
  const isSeconded = (one: (typeof said)[number]): boolean =>
    said.some((other) => other.helmet !== one.helmet && Math.abs(other.gap - one.gap) <= WITNESSES_AGREE_MS);
  // A message that was held up makes the gap look shorter, so each helmet's longest counts.
  const longest = new Map<string, number>();
  const sure = said.filter(({ confirmed }) => confirmed);
  for (const { helmet, gap } of sure.length > 0 ? sure : said.filter(isSeconded))
    longest.set(helmet, Math.max(gap, longest.get(helmet) ?? 0));
  return [...longest.values()].sort((one, other) => one - other);
}

/** After a reboot, moves the field clock to the median of what the helmets say. Says whether it did. */
export function measureGap(referee: Referee): boolean {
  const { outage } = referee.clock;
  if (!outage || outage.source === "overruled") return false;
  if (outage.measured !== undefined && referee.clock.now() - outage.gap - outage.measured > HEARING_MS) return false;
  const gaps = testimony(referee);
  const gap = gaps[gaps.length >> 1];
  if (gap === undefined || (outage.source === "helmets" && Math.abs(gap - outage.gap) < WORTH_A_CHANGE_MS))
    return false;
  referee.setGap(gap);
  return true;
}
