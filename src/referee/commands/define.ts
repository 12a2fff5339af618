import { commandsIn } from "../../rules/command.ts";
import type { GameContext, Phase } from "../../rules/game.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Mission } from "../missions/mission.ts";
import type { Referee } from "../referee.ts";

/** What the commands that every game shares work with. `context` is that of the latest mission's game. */
export interface CommandContext {
  referee: Referee;
  context: GameContext;
}

export const command = commandsIn<CommandContext>();

const IS: Record<Phase, string> = {
  setup: "has not started",
  running: "is running",
  paused: "is paused",
  aftermath: "has ended",
  closed: "is closed",
};

export function missionIn(referee: Referee, phases: Phase[], deed: string): Mission {
  const mission = referee.requireMission();
  return phases.includes(mission.phase)
    ? mission
    : refuse("wrong-phase", `Cannot ${deed}: ${mission.name} ${IS[mission.phase]}.`);
}
