import { z } from "zod";
import { field } from "../../rules/fields.ts";
import { GAMES } from "../../rules/games.ts";
import { refuse } from "../../rules/refusal.ts";
import { entryThatHolds, mayBeHeld } from "../../rules/timeline/holds.ts";
import type { Mission } from "../missions/mission.ts";
import type { Referee } from "../referee.ts";
import { command, missionIn } from "./define.ts";
import { holdInHindsight } from "./hindsight.ts";

const MAX_PARTICIPANTS = 1000;
const items = z.array(field.label).max(50).optional();

function checkOut(referee: Referee, mission: Mission, name: string): void {
  const { id } = mission.participant(name);
  referee.participants.remove({ id });
  mission.participants = mission.participants.filter((one) => one.id !== id);
}

/** Whoever else would lose this helmet's hits. */
function rival(mission: Mission, helmet: string | undefined, name: string): string | undefined {
  const wearer = helmet === undefined ? undefined : mission.wearerOf(helmet);
  return wearer === undefined || wearer === name || mission.play.standing(wearer, mission.now).signal === "out"
    ? undefined
    : wearer;
}

const join = command({
  type: "mission.join",
  about:
    "Checks a character in, or with `crew` a raider who respawns and never enters the campaign. `replace` changes a check-in.",
  role: "marshal",
  fields: {
    character: field.name,
    team: field.label.optional(),
    helmet: field.helmet.optional(),
    gun: field.gun.optional(),
    wear: items,
    carry: items,
    crew: z.boolean().optional(),
    hits: field.hits.optional(),
    replace: z.boolean().optional(),
  },
  run({ referee, context }, { team, helmet, gun, replace, ...joining }) {
    const mission = missionIn(
      referee,
      replace ? ["setup"] : ["setup", "running", "paused"],
      replace ? "change a check-in" : "check in",
    );
    const already = mission.find(joining.character);
    if (already && !replace) refuse("already-joined", `${already.name} is already checked in.`);
    if (!already && mission.participants.length >= MAX_PARTICIPANTS)
      refuse("mission-full", `A mission takes ${MAX_PARTICIPANTS} players at most.`);
    if (joining.crew && GAMES.some((game) => game.knows(referee.store, joining.character))) {
      refuse("name-taken", `${joining.character} is a campaign character. Give crew a name of their own.`);
    }
    const { reminders, ...enlisted } = mission.game.enlist(context, joining);
    const wearer = rival(mission, helmet, enlisted.name);
    if (wearer && mission.underWay) refuse("helmet-in-use", `${wearer} is wearing helmet ${helmet}.`);

    if (already) checkOut(referee, mission, already.name);
    mission.participants.push(
      referee.participants.add({ ...enlisted, mission: mission.id, ruleset: mission.game.id, team }),
    );
    const answer = context.record({ type: "assign", character: enlisted.name, helmet, detail: { gun, joins: true } });
    return { ...answer, reminders, warnings: wearer ? [`Helmet ${helmet} is given to ${wearer} too.`] : [] };
  },
});

const leave = command({
  type: "mission.leave",
  about: "Takes a check-in back, before the start.",
  role: "marshal",
  fields: { character: field.name },
  run({ referee }, { character }) {
    const mission = missionIn(referee, ["setup"], "check out");
    checkOut(referee, mission, character);
    mission.rebuild();
  },
});

const swap = command({
  type: "helmet.swap",
  about: "Gives a participant a helmet, or none, from `at` on. Its hits since then follow it.",
  role: "marshal",
  hasPreview: true,
  fields: { character: field.name, helmet: field.helmet.optional(), gun: field.gun.optional(), at: field.at },
  run({ referee, context }, { helmet, at, ...fields }) {
    const mission = referee.requireMission();
    const { name } = mission.participant(fields.character);
    const wearer = rival(mission, helmet, name);
    const gun = fields.gun ?? mission.timeline.wearers.givenTo(name).gun;
    const hadAlready = new Set(mission.timeline.track(name).entries.map(({ id }) => id));
    const answer = context.record({ type: "assign", character: name, helmet, detail: { gun } }, at);
    const warnings = wearer ? [`${wearer} had helmet ${helmet}, and needs another.`] : [];
    // The referee may have entered by hand what the helmet has now brought with it.
    for (const report of mission.timeline.track(name).entries) {
      const byHand = !hadAlready.has(report.id) && mayBeHeld(report) && entryThatHolds(report, mission.timeline);
      if (byHand) warnings.push(holdInHindsight(referee, report, byHand));
    }
    return { warnings, ...answer };
  },
});

const arrive = command({
  type: "camp.arrive",
  about: "A player is back at base camp and has handed in their helmet.",
  role: "marshal",
  fields: { character: field.name },
  run({ referee, context }, { character }) {
    const mission = missionIn(referee, ["running", "paused", "aftermath", "closed"], "check anyone in at base camp");
    const { name } = mission.participant(character);
    if (mission.timeline.wearers.backSince(name)) refuse("already-back", `${name} is already back at base camp.`);
    return context.record({ type: "arrive", character: name });
  },
});

export const checkInCommands = [join, leave, swap, arrive] as const;
