import { field } from "../../rules/fields.ts";
import { refuse } from "../../rules/refusal.ts";
import { reportAheadOf } from "../../rules/timeline/holds.ts";
import type { TimedEntry } from "../../rules/timeline/timed-entry.ts";
import type { Mission } from "../missions/mission.ts";
import { eventText, isVoidable, lineOf } from "../views/lines.ts";
import { command, missionIn, missionOf } from "./define.ts";
import { correcting, holdInHindsight } from "./hindsight.ts";

const hit = command({
  type: "hit",
  about: "A hit that the referee saw.",
  hasPreview: true,
  anyMission: "correction",
  fields: { target: field.name, shooter: field.name.optional(), at: field.at },
  run(given, { target, shooter, at }) {
    const [{ context }, mission] = [given, missionOf(given)];
    const other = shooter === undefined ? undefined : mission.participant(shooter).name;
    const answer = context.record({ type: "hit", character: mission.participant(target).name, other }, at);
    const entered = answer.held ? undefined : mission.timeline.find(answer.event ?? "");
    if (!entered) return answer;
    if (entered.period !== "play" || entered.absent)
      return { ...answer, warnings: [`The hit is logged, and is ${lineOf(mission, entered).effect}.`] };
    const report = reportAheadOf(entered, mission.timeline);
    return report ? { ...answer, warnings: [holdInHindsight(given, report, entered)] } : answer;
  },
});

const shot = command({
  type: "shot",
  about: "A character fired. After the end, it is how a marshal says that a weapon was fired.",
  hasPreview: true,
  anyMission: "correction",
  fields: { character: field.name, weapon: field.label.optional(), at: field.at },
  run(given, { character, at, ...fields }) {
    const [{ context }, mission] = [given, missionOf(given)];
    const participant = mission.participant(character);
    const { end } = mission.timeline.clock;
    const afterEnd = end !== undefined && given.timeOf(at) >= end.time;
    if (afterEnd && fields.mission === undefined) missionIn(given, ["aftermath"], "say what was fired");
    const draft = mission.game.shot?.(context, participant, { weapon: fields.weapon, afterEnd });
    return context.record(draft ?? { type: "shot", character: participant.name }, afterEnd ? undefined : at);
  },
});

const note = command({
  type: "note",
  about: "A line for the mission's record.",
  anyMission: "correction",
  fields: { text: field.line.min(1), at: field.at },
  run: ({ context }, { text, at }) => context.record({ type: "note", text }, at),
});

export function eventCalled(mission: Mission, event: string): TimedEntry {
  return mission.timeline.find(event) ?? refuse("unknown-event", `${mission.name} has no such event.`, [], { event });
}

/** `problem` completes a sentence that begins with the event. */
export function refuseEvent(code: string, mission: Mission, timed: TimedEntry, problem: string): never {
  return refuse(code, `${eventText(mission, timed)} ${problem}.`, [], { event: timed.entry.event });
}

const voiding = command({
  type: "void",
  about:
    "Makes an event as if it had never been: a check-in or a pause too, and until the first card the start or the end. Voiding a void puts the event back, unless it is a pause or the end.",
  hasPreview: true,
  anyMission: "correction",
  fields: { event: field.event },
  run(given, { event }) {
    const [{ context }, mission] = [given, missionOf(given)];
    const timed = eventCalled(mission, event);
    if (timed.ruling === "voided") refuseEvent("already-void", mission, timed, "is void already");
    if (timed.ruling !== "stands")
      refuseEvent("held", mission, timed, `is ${timed.ruling}, and counts for nothing as it is`);
    if (!isVoidable(mission, timed)) refuseEvent("not-voidable", mission, timed, "cannot be taken back");
    return correcting(given, () => context.record({ type: "void", concerns: event }));
  },
});

export const eventCommands = [hit, shot, note, voiding] as const;
