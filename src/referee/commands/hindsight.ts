import type { TimedEntry } from "../../rules/timeline/timed-entry.ts";
import { clockText } from "../../rules/words.ts";
import type { Referee } from "../referee.ts";

/** Holds a late report that was scored before it was known that a referee had entered a hit like it. */
export function holdInHindsight(referee: Referee, report: TimedEntry, byHand: TimedEntry): string {
  referee.record({ type: "hold", concerns: report.entry.event, detail: { heldBy: byHand.entry.event } });
  return `${report.to}'s helmet delivered a hit at ${clockText(report.at)} that may be the one entered by hand. It is held until a referee decides.`;
}
