import { field } from "../../rules/fields.ts";
import { refuse } from "../../rules/refusal.ts";
import { reportAheadOf } from "../../rules/timeline/holds.ts";
import type { TimedEntry } from "../../rules/timeline/timed-entry.ts";
import type { Mission } from "../missions/mission.ts";
import { unsettle } from "../missions/results.ts";
import { isVoidable, lineOf } from "../views/lines.ts";
import { command, missionIn } from "./define.ts";
import { holdInHindsight } from "./hindsight.ts";

const hit = command({
  type: "hit",
  about: "A hit that the referee saw.",
  role: "referee",
  hasPreview: true,
  fields: { target: field.name, shooter: field.name.optional(), at: field.at },
  run({ referee, context }, { target, shooter, at }) {
    const mission = referee.requireMission();
    const other = shooter === undefined ? undefined : mission.participant(shooter).name;
    const answer = context.record({ type: "hit", character: mission.participant(target).name, other }, at);
    const entered = answer.held ? undefined : mission.timeline.find(answer.event ?? "");
    if (!entered) return answer;
    if (entered.period !== "play")
      return { ...answer, warnings: [`The hit is logged, and is ${lineOf(mission, entered).effect}.`] };
    const report = reportAheadOf(entered, mission.timeline);
    return report ? { ...answer, warnings: [holdInHindsight(referee, report, entered)] } : answer;
  },
});

const shot = command({
  type: "shot",
  about: "A character fired. After the end, it is how a marshal says that a weapon was fired.",
  role: "marshal",
  hasPreview: true,
  fields: { character: field.name, weapon: field.label.optional(), at: field.at },
  run({ referee, context }, { character, at, ...fields }) {
    const mission = referee.requireMission();
    const participant = mission.participant(character);
    const weapon =
      fields.weapon === undefined ? undefined : mission.game.weaponFor?.(context, participant, fields.weapon);
    const { end } = mission.timeline.clock;
    const vouched = end !== undefined && referee.timeOf(at) >= end.time;
    if (!vouched) return context.record({ type: "shot", character: participant.name, detail: { weapon } }, at);
    missionIn(referee, ["aftermath"], "say what was fired");
    return context.record({ type: "fired", character: participant.name, detail: { weapon } });
  },
});

const note = command({
  type: "note",
  about: "A line for the mission's record.",
  role: "marshal",
  fields: { text: field.line.min(1), at: field.at },
  run({ referee, context }, { text, at }) {
    referee.requireMission();
    return context.record({ type: "note", text }, at);
  },
});

function eventCalled(mission: Mission, event: string): TimedEntry {
  return mission.timeline.find(event) ?? refuse("unknown-event", `${mission.name} has no event ${event}.`);
}

const voiding = command({
  type: "void",
  about:
    "Makes an event as if it had never been: a pause too, and until the first card the end. Voiding a void puts back any other event.",
  role: "referee",
  hasPreview: true,
  fields: { event: field.event },
  run({ referee, context }, { event }) {
    const mission = referee.requireMission();
    const timed = eventCalled(mission, event);
    if (timed.ruling === "voided") refuse("already-void", `Event ${event} is void already.`);
    if (timed.ruling !== "stands")
      refuse("held", `Event ${event} is ${timed.ruling}, and counts for nothing as it is.`);
    if (!isVoidable(mission, timed)) refuse("not-voidable", `"${lineOf(mission, timed).text}" cannot be taken back.`);
    const answer = context.record({ type: "void", concerns: event });
    const { end, pauses } = mission.timeline.clock;
    if (end) return answer;
    if (mission.phase === "aftermath") unsettle(referee, context);
    referee.updateMission({ phase: pauses.some(({ to }) => !to) ? "paused" : "running", ended: undefined });
    return answer;
  },
});

function heldEvent(mission: Mission, event: string, changingMind: boolean): TimedEntry {
  const timed = eventCalled(mission, event);
  const { entry, ruling } = timed;
  if (entry.held === "echo-of-held")
    refuse("not-held", `Event ${event} is an echo of ${entry.concerns}, and goes with it.`);
  if (ruling === "held" || (changingMind && ruling === "dismissed")) return timed;
  return refuse("not-held", entry.held ? `Event ${event} has been decided already.` : `Event ${event} is not held.`);
}

const accept = command({
  type: "held.accept",
  about: "Lets a held event count, even one dismissed earlier. `at` says when it happened, where the helmet could not.",
  role: "referee",
  hasPreview: true,
  fields: { event: field.event, at: field.at },
  run({ referee, context }, { event, at }) {
    if (heldEvent(referee.requireMission(), event, true).entry.held === "earlier-mission") {
      refuse(
        "closed",
        "That hit belongs to an earlier mission, which is closed. Adjust the character if it matters, then dismiss it.",
      );
    }
    return context.record({
      type: "accept",
      concerns: event,
      detail: at === undefined ? undefined : { time: referee.timeOf(at) },
    });
  },
});

const dismiss = command({
  type: "held.dismiss",
  about: "Decides that a held event does not count. It stays on the record.",
  role: "referee",
  hasPreview: true,
  fields: { event: field.event },
  run({ referee, context }, { event }) {
    heldEvent(referee.requireMission(), event, false);
    return context.record({ type: "dismiss", concerns: event });
  },
});

export const eventCommands = [hit, shot, note, voiding, accept, dismiss] as const;
