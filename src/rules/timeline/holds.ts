import { traitsOf } from "../entry-kinds.ts";
import type { Entry } from "../journal.ts";
import { counts, isEcho, type TimedEntry } from "./timed-entry.ts";
import type { Timeline } from "./timeline.ts";

export const LATE_MS = 2000;
const NEAR_AN_ENTRY_MS = 15_000;

export type Held = Pick<Entry, "held" | "concerns">;

export function isLate({ device, arrived, time }: Entry): boolean {
  return device !== undefined && arrived - time > LATE_MS;
}

/** The hits on the same target that are near in time, the nearest first. */
function hitsNear(hit: TimedEntry, timeline: Timeline): TimedEntry[] {
  const apart = (other: TimedEntry): number => Math.abs(other.time - hit.time);
  const near = hit.to === undefined ? [] : timeline.track(hit.to).around(hit, NEAR_AN_ENTRY_MS);
  return near.filter(({ entry }) => entry.type === "hit").sort((one, other) => apart(one) - apart(other));
}

/** The reports that a hit which was entered by hand may be the same as. */
export const lateReportsNear = (byHand: TimedEntry, timeline: Timeline): TimedEntry[] =>
  timeline.hasReports ? hitsNear(byHand, timeline).filter(({ entry }) => isLate(entry)) : [];

/** Whether a referee could see a report on its player's tile, and so meant another hit by theirs. */
function wasOnTheBoard({ entry, to }: TimedEntry, byHand: TimedEntry, timeline: Timeline): boolean {
  if (entry.arrived > byHand.time) return false;
  const given = timeline.ofType("join", "rejoin", "assign");
  const known = given.filter((one) => one.to === to && one.id < byHand.id && one.time <= entry.time);
  return known.sort((one, other) => one.id - other.id).at(-1)?.entry.helmet === entry.helmet;
}

/**
 * Whether a helmet's report may be a hit that is on the record already. It gives no `held` for a mere echo, which
 * changes nothing. `sealed` says that cards depend on the outcome, and `wasHeld` that the report has not counted so far.
 */
export function heldAsDuplicate(
  entry: Entry,
  timeline: Timeline,
  { sealed, wasHeld }: { sealed: boolean; wasHeld: boolean },
): Held | undefined {
  if (entry.type !== "hit" || (!sealed && !isLate(entry) && !timeline.rulings.anyVoids)) return undefined;
  const report = timeline.place(entry);
  if (report.period !== "play" || report.to === undefined) return undefined;

  // The other sensors' reports of one shot share the fate of the one that came in first.
  const isFirstOfItsShot = ({ entry: other, id, echoOf }: TimedEntry): boolean =>
    other.type === "hit" && id < entry.id && (echoOf?.id ?? entry.id) === entry.id && other.held !== "echo-of-held";
  const first = timeline
    .track(report.to)
    .around(report, LATE_MS)
    .find((other) => isFirstOfItsShot(other) && isEcho(report, other, timeline.rules.echoMs));
  if (first) {
    const overtakesVoid = entry.time <= first.time && (timeline.rulings.voidOf(first.entry)?.id ?? entry.id) < entry.id;
    if (first.entry.held || overtakesVoid) return { held: "echo-of-held", concerns: first.entry.event };
    // An earlier one would take the place of a hit on which cards depend, so it must wait as any late hit does.
    return !sealed || first.time <= entry.time ? {} : undefined;
  }
  // These two wound nobody. If one were held, the entry could no longer hold the report that it does stand for.
  if (!isLate(entry) || report.ricochet || report.weight === 0) return undefined;
  const line = timeline.ofType("line").find(({ to, ruling }) => to === report.to && ruling === "stands");
  if (line && (wasHeld || line.id < entry.id)) return { held: "entered-by-hand", concerns: line.entry.event };
  // One entry holds one report at most.
  const isFree = ({ entry: { event } }: TimedEntry): boolean =>
    (timeline.holding.get(event) ?? entry.event) === entry.event;
  const byHand = hitsNear(report, timeline)
    .filter((one) => !one.entry.device && counts(one) && isFree(one))
    .filter((one) => wasHeld || !wasOnTheBoard(report, one, timeline));
  const holder = byHand.find((one) => timeline.holding.has(one.entry.event)) ?? byHand[0];
  return holder && { held: "entered-by-hand", concerns: holder.entry.event };
}

/** Whether an entry falls where its kind can change a wound, a check or the score. */
export function mayChangeOutcome(timed: TimedEntry, timeline: Timeline): boolean {
  const { entry, period, to, by } = timed;
  if (entry.type === "void") {
    const voided = timeline.find(entry.concerns ?? "");
    return voided !== undefined && mayChangeOutcome(voided, timeline);
  }
  const { counts: when } = traitsOf(entry);
  if (when === "never" || period === "after") return false;
  if (when === "until the end") return true;
  if (period === "before" || (period === "pause" && when === "running")) return false;
  return to !== undefined || by !== undefined || timeline.postOf(timed) !== undefined;
}
