import { commandsIn } from "../../rules/command.ts";
import type { Phase, Scene } from "../../rules/game.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Mission } from "../missions/mission.ts";
import type { Referee } from "../referee.ts";

/** What the commands that every game shares work with. `scene` is that of the latest mission's game. */
export interface Desk {
  referee: Referee;
  scene: Scene;
}

export const command = commandsIn<Desk>();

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
