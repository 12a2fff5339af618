import type { Answer } from "../../rules/command.ts";
import { entryThatHolds, mayBeHeld } from "../../rules/timeline/holds.ts";
import type { TimedEntry } from "../../rules/timeline/timed-entry.ts";
import { clockText } from "../../rules/words.ts";
import { type CommandContext, missionOf } from "./define.ts";

/** Holds a late report that was scored before it was known that a referee had entered a hit like it. */
export function holdInHindsight(given: CommandContext, report: TimedEntry, byHand: TimedEntry): string {
  const draft = { type: "hold", concerns: report.entry.event, detail: { heldBy: byHand.entry.event } } as const;
  given.referee.record(draft, { mission: missionOf(given) });
  return `${report.to}'s helmet delivered a hit at ${clockText(report.at)} that may be the one entered by hand. It is held until a referee decides.`;
}

/**
 * Makes a correction, and sees to what follows from it: a helmet's reports that it brings to somebody whose hits were
 * entered by hand, and a player whom it brings back after they handed their helmet in.
 */
export function correcting(given: CommandContext, correct: () => Answer): Answer {
  const mission = missionOf(given);
  const reports = (): TimedEntry[] => mission.timeline.ofType("hit").filter(({ to, entry }) => to && entry.device);
  const whose = new Map(reports().map(({ id, to = "" }) => [id, mission.participant(to).checkIn.event]));
  const needing = (): string[] =>
    mission.participants.flatMap(({ name }) => (mission.helmetNeededBack(name) ? name : []));
  const neededBefore = needing();

  const answer = correct();
  const warnings = [...(answer.warnings ?? [])];
  for (const report of reports()) {
    const moved = whose.get(report.id) !== mission.participant(report.to ?? "").checkIn.event;
    const byHand = moved && mayBeHeld(report) && entryThatHolds(report, mission.timeline);
    if (byHand) warnings.push(holdInHindsight(given, report, byHand));
  }
  for (const name of needing().filter((one) => !neededBefore.includes(one)))
    warnings.push(`${name} is in play, but has handed in helmet ${mission.helmetNeededBack(name)} and needs it back.`);
  return { ...answer, warnings };
}
