import { type Answer, commandsIn } from "../../rules/command.ts";
import type { GameContext, Phase } from "../../rules/game.ts";
import type { Draft } from "../../rules/journal.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Mission } from "../missions/mission.ts";
import type { Referee } from "../referee.ts";

/** What the commands that every game shares work with. */
export interface CommandContext {
  referee: Referee;
  /** The mission that the command names, or else the latest. */
  mission?: Mission;
  /** That of the mission's game. */
  context: GameContext;
  /** The field time at which the command was tapped, if it says. */
  tapped?: number;
  /** The field time that `at` stands for, or without it the tap. */
  timeOf(at?: number): number;
  /** As the context's, but at a field time. */
  recordAt(time: number, draft: Draft): Answer;
}

export const command = commandsIn<CommandContext>();

const IS: Record<Phase, string> = {
  setup: "has not started",
  running: "is running",
  paused: "is paused",
  aftermath: "has ended",
  closed: "is closed",
};

export const missionOf = ({ mission, referee }: CommandContext): Mission => mission ?? referee.requireMission();

/** `doing` completes "Cannot …". */
export function missionIn(given: CommandContext, phases: Phase[], doing: string): Mission {
  const mission = missionOf(given);
  return phases.includes(mission.phase)
    ? mission
    : refuse("wrong-phase", `Cannot ${doing}: ${mission.name} ${IS[mission.phase]}.`);
}
