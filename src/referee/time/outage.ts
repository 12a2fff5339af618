import { refuse } from "../../rules/refusal.ts";
import { placementTable } from "../doubts/placements.ts";
import { earlierSegments } from "../helmets/timing.ts";
import type { Acting } from "../missions/context.ts";
import type { Mission } from "../missions/mission.ts";
import type { Referee } from "../referee.ts";
import type { Outage } from "./field-clock.ts";
import { AGREE_MS, type RunRow } from "./runs.ts";

/** Every helmet in range has had three beats' time to speak. */
const MEASURING_MS = 15_000;
const WORTH_A_CHANGE_MS = 250;
/** Two helmets' clocks drift apart while the Pi is off. */
const HELMETS_AGREE_MS = 3000;

/** For how long one helmet says that the Pi was off between the run `since` and this one. */
interface Estimate {
  helmet: string;
  since: number;
  gap: number;
  confirmed: boolean;
}

function gapEstimates({ clock: { runs, run }, helmets }: Referee, outage: Outage): Estimate[] {
  return helmets.boots.flatMap((boot) =>
    boot.segments.flatMap((segment) => {
      const { firstUptime: uptime } = segment.row;
      const earlier = segment.row.run === run ? earlierSegments(runs, { boot, segment }).map((one) => one.earlier) : [];
      const during = earlier.filter(({ row }) => row.run > outage.run && row.run < run);
      const before = earlier.findLast(({ row }) => row.run <= outage.run && runs.areJoined(row.run, outage.run));
      return [...(before ? [before] : []), ...during].flatMap((other) => {
        const since = Math.max(other.row.run, outage.run);
        const gap = other.timeOf(uptime) - runs.shiftOf(since) - segment.readingOf(uptime).time;
        const confirmed = segment.row.confirmed && other.row.confirmed;
        return gap < -AGREE_MS ? [] : { helmet: boot.row.helmet, since, confirmed, gap: Math.max(0, gap) };
      });
    }),
  );
}

/** The median of the helmets' estimates. One message alone has no say. */
function agreedGap(estimates: Estimate[]): number | undefined {
  const isSeconded = (one: Estimate): boolean =>
    estimates.some((other) => other.helmet !== one.helmet && Math.abs(other.gap - one.gap) <= HELMETS_AGREE_MS);
  const sure = estimates.filter(({ confirmed }) => confirmed);
  // A message that was held up makes the gap look shorter, so each helmet's longest counts.
  const longest = new Map<string, number>();
  for (const { helmet, gap } of sure.length > 0 ? sure : estimates.filter(isSeconded))
    longest.set(helmet, Math.max(gap, longest.get(helmet) ?? 0));
  return [...longest.values()].sort((one, other) => one - other)[longest.size >> 1];
}

/** The missions with an entry that was made after an outage for a time before it, and so moves with its length. */
function missionsReachedAcross({ clock, missions, journal, store }: Referee, outage: Outage): Set<number> {
  const isAfter = (time: number): boolean => clock.timeOf({ time }) > outage.since;
  const cameAfter = (id: number): boolean => isAfter(journal.max("arrived", { id }));
  const placed = placementTable(store).all();
  const reached = new Set(placed.filter(({ entry }) => cameAfter(entry)).map(({ mission }) => mission));
  for (const { id: mission } of missions.table.all()) {
    if (!cameAfter(journal.max("id", { mission }))) continue;
    for (const { run = 0, time } of journal.each({ mission }))
      if (run > outage.run && !isAfter(time)) reached.add(mission);
  }
  return reached;
}

/** Notes a fact about a run, and reads again the latest mission and each one whose times it may change. */
function learn(referee: Referee, outage: Outage, run: number, facts: Partial<RunRow>): void {
  const { clock, missions, changes } = referee;
  clock.learn(run, facts);
  for (const id of missionsReachedAcross(referee, outage))
    if (missions.has(id)) missions.toWrite(id).needsSettling().everyone = true;
  for (const mission of missions.loaded) mission.reload(changes);
  missions.latest?.unreviewed.push("everything");
}

/** After a reboot, learns from the helmets that stayed on where the Pi's latest runs lie. */
export function measureOutage(referee: Referee): void {
  const { clock } = referee;
  const { outage } = clock;
  if (!outage || clock.read() - (outage.measured ?? Number.POSITIVE_INFINITY) > MEASURING_MS) return;
  const estimates = gapEstimates(referee, outage);
  for (const since of new Set(estimates.map((one) => one.since))) {
    const gap = agreedGap(estimates.filter((one) => one.since === since));
    if (gap === undefined) continue;
    if (since !== outage.run) {
      if (clock.runs.isMeasuredAgainstLatest(since)) continue;
      learn(referee, outage, since, { nextRun: clock.run, nextGap: gap });
    } else if (
      outage.measured === undefined ||
      (outage.source === "helmets" && Math.abs(gap - outage.gap) >= WORTH_A_CHANGE_MS)
    )
      setGap(referee, gap);
  }
}

/** Takes the power to have been off for `gap` milliseconds, on a referee's word or else the helmets'. */
export function setGap(
  referee: Referee,
  gap: number,
  { author, tapped }: Pick<Acting, "author" | "tapped"> = {},
): void {
  const { clock, mission } = referee;
  const outage =
    clock.outage ??
    refuse(
      "no-outage",
      "The Pi has not been off since the mission's start or its first card, so there is no gap to set.",
    );
  if (tapped && clock.readingAt(clock.timeOf(tapped)).run !== clock.run)
    refuse("too-early", "That answer was given before the Pi last restarted. Say again for how long it was off.");
  const measured = outage.measured ?? (author === undefined ? clock.read() : undefined);
  const source = author === undefined ? "helmets" : measured === undefined ? "referee" : "overruled";
  learn(referee, outage, clock.run, { sinceRun: outage.run, gap, source, measured });
  if (mission?.clock === clock) referee.record({ type: "gap", author, detail: { ms: gap - outage.gap } });
}

/** The outage that can still change a mission's times, if there is one. */
export const outageIn = ({ clock, mission: latest }: Referee, mission: Mission): Outage | undefined =>
  mission.id === latest?.id && mission.clock === clock ? clock.outage : undefined;

export const reasonsAgainstEnd = (referee: Referee, mission: Mission): string[] =>
  outageIn(referee, mission)?.awaitingAnswer
    ? ["The Pi restarted, and nobody has said for how long it was off, so the mission clock is behind."]
    : [];

/** Nothing may move once cards depend on it. An outage after the end that is still to be measured moves nothing. */
export function fixTimesOf(referee: Referee, mission: Mission): void {
  const outage = referee.isCopy ? undefined : outageIn(referee, mission);
  if (outage && (outage.source !== "nobody" || (mission.timeline.clock.end?.time ?? 0) >= outage.since))
    referee.clock.endOutage();
}

export interface OutageNews {
  /** The Pi restarted at this time on the mission clock, and no helmet has told for how long it was off. */
  outage?: { at: number; asking: boolean };
  /** The latest restart while `mission.gap` can still set its length: what that is taken to be, and on whose word. */
  restart?: { at: number; seconds: number } & Pick<Outage, "source" | "restarts">;
}

export function outageNews(referee: Referee, mission: Mission): OutageNews {
  const [outage, tapWaits] = [outageIn(referee, mission), referee.tapWaitsIn === mission.id];
  if (!outage) return { outage: undefined, restart: undefined };
  const { clock, held } = mission.timeline;
  const at = clock.at(outage.since) / 1000;
  // Where the clock was not running, the gap matters only if a tap or a hit depends on it.
  const needed = outage.awaitingAnswer || tapWaits || held.some(({ entry }) => entry.held === "gap-unknown");
  const asking = outage.source === "nobody" && (mission.phase === "setup" ? tapWaits : needed);
  return {
    outage: outage.measured === undefined && (mission.underWay || asking) ? { at, asking } : undefined,
    restart: { at, seconds: outage.gap / 1000, source: outage.source, restarts: outage.restarts },
  };
}
