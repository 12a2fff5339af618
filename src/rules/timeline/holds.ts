import { traitsOf } from "../entry-kinds.ts";
import type { Entry } from "../journal.ts";
import { counts, isEcho, type TimedEntry } from "./timed-entry.ts";
import type { Timeline } from "./timeline.ts";

const LATE_MS = 2000;
const NEAR_AN_ENTRY_MS = 15_000;

type Held = Pick<Entry, "held" | "concerns">;

/**
 * Decides, as an entry arrives, whether it must wait for the referee. `sealed` says that cards depend on the
 * outcome, so that whatever could change it is held.
 */
export function holdFor(entry: Entry, timeline: Timeline, sealed: boolean): Held | undefined {
  if (!sealed && !isLate(entry) && !timeline.rulings.anyVoids) return undefined;

  const timed = timeline.place(entry);
  if (entry.type === "hit" && entry.device && timed.period === "play" && timed.to !== undefined) {
    // The other sensors' reports of one shot share its fate, whichever of them comes in first.
    const first = timeline
      .track(timed.to)
      .around(timed, LATE_MS)
      .find((other) => isFirstOfItsShot(other) && isEcho(timed, other, timeline.rules.echoMs));
    const overtakesVoid = first?.ruling === "voided" && entry.time <= first.time;
    if (first && (first.entry.held || overtakesVoid)) return { held: "echo-of-held", concerns: first.entry.event };
    if (first && (!sealed || first.time <= entry.time)) return undefined;
    const byHand = mayBeEnteredToo(timed) ? entryThatHolds(timed, timeline) : undefined;
    if (byHand) return { held: "entered-by-hand", concerns: byHand.entry.event };
  }
  return sealed && mayChangeOutcome(timed, timeline)
    ? { held: "after-first-card", concerns: entry.concerns }
    : undefined;
}

export function isLate({ device, arrived, time }: Entry): boolean {
  return device !== undefined && arrived - time > LATE_MS;
}

/** A ricochet wounds nobody. If it were held, the entry could no longer hold the report that it does stand for. */
const mayBeEnteredToo = ({ entry, ricochet }: TimedEntry): boolean => isLate(entry) && !ricochet;

function isFirstOfItsShot({ entry, echoOf }: TimedEntry): boolean {
  return entry.type === "hit" && !echoOf && entry.held !== "echo-of-held";
}

function nearestTo(hit: TimedEntry, timeline: Timeline, fits: (other: TimedEntry) => boolean): TimedEntry | undefined {
  const apart = (other: TimedEntry): number => Math.abs(other.time - hit.time);
  const near = hit.to !== undefined && counts(hit) ? timeline.track(hit.to).around(hit, NEAR_AN_ENTRY_MS) : [];
  return near
    .filter((other) => other.entry.type === "hit" && counts(other) && fits(other))
    .sort((one, other) => apart(one) - apart(other))[0];
}

/** The referee's entry that a late report may be the same hit as. One entry holds one report at most. */
export function entryThatHolds(report: TimedEntry, timeline: Timeline): TimedEntry | undefined {
  return nearestTo(report, timeline, ({ entry }) => !entry.device && !timeline.holding.has(entry.event));
}

export function mayBeHeld(report: TimedEntry): boolean {
  return mayBeEnteredToo(report) && isFirstOfItsShot(report) && !report.entry.held;
}

/**
 * The report that a referee's hit would have held, had it not come in first. After an outage the helmet's resend and
 * the phone's retry race each other.
 */
export function reportAheadOf(byHand: TimedEntry, timeline: Timeline): TimedEntry | undefined {
  return nearestTo(byHand, timeline, (report) => mayBeHeld(report) && report.entry.arrived > byHand.time);
}

/** Whether an entry falls where its kind can change a wound or a check. */
export function mayChangeOutcome({ entry, period, to, by }: TimedEntry, timeline: Timeline): boolean {
  if (entry.type === "void") {
    const voided = timeline.find(entry.concerns ?? "");
    return voided !== undefined && mayChangeOutcome(voided, timeline);
  }
  const { counts: when } = traitsOf(entry);
  if (when === "never" || period === "after") return false;
  if (when === "until the end") return true;
  if (period === "before" || (period === "pause" && when === "running")) return false;
  return to !== undefined || by !== undefined;
}
