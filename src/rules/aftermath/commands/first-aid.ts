import { field } from "../../fields.ts";
import { refuse } from "../../refusal.ts";
import { listed } from "../../words.ts";
import { type AftermathContext, type AftermathMission, requireMission } from "../campaign.ts";
import { command } from "./define.ts";

function startedMission(context: AftermathContext): AftermathMission {
  const mission = requireMission(context);
  return mission.phase === "setup" ? refuse("wrong-phase", `${mission.name} has not started.`) : mission;
}

const start = command({
  type: "aid.start",
  about: "A medic starts first aid.",
  hasPreview: true,
  anyMission: "correction",
  fields: { medic: field.name, patient: field.name, at: field.at },
  run(context, fields) {
    const mission = startedMission(context);
    const [medic, patient] = [mission.participant(fields.medic), mission.participant(fields.patient)];
    if (medic === patient) refuse("own-patient", `${medic.name} cannot give first aid to themselves.`);
    if (medic.loadout.skills.medical === 0) {
      const able = mission.participants.filter((one) => one.loadout.skills.medical > 0 && one !== patient);
      const names = able.slice(0, 8).map(({ name }) => name);
      const others = able.length === 0 ? "Nobody else here has it either." : `Ask ${listed(names, "or")}.`;
      refuse("no-skill", `${medic.name} cannot give first aid without the Medical skill. ${others}`);
    }
    const answer = context.record({ type: "aid.start", character: patient.name, other: medic.name }, fields.at);
    if (answer.held) return answer;
    const attempt = mission.play.attemptOf(answer.event ?? "");
    const why = attempt ? attempt.noEffect : "the mission had ended";
    return why
      ? { ...answer, warnings: [`This first aid is recorded, but has no effect as things stand: ${why}.`] }
      : answer;
  },
});

const stop = command({
  type: "aid.stop",
  about: "A medic leaves their patient.",
  hasPreview: true,
  anyMission: "correction",
  fields: { medic: field.name, at: field.at },
  run: (context, { medic, at }) =>
    context.record({ type: "aid.stop", other: startedMission(context).participant(medic).name }, at),
});

export const firstAidCommands = [start, stop] as const;
