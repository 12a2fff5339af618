import type { Answer } from "../../rules/command.ts";
import { refuse } from "../../rules/refusal.ts";
import { counted } from "../../rules/words.ts";
import { Changes, type Mission } from "../missions/mission.ts";
import type { Referee } from "../referee.ts";
import { rolledBack } from "./dry-run.ts";
import { type Actor, commandFor, execute } from "./execute.ts";

export interface Consequence {
  character: string;
  /** Their status before and after. */
  from: string;
  to: string;
  text: string;
}

export interface Preview extends Answer {
  consequences: Consequence[];
}

/** What a command would do, found by doing it to a copy of the mission and rolling the store back. */
export function preview(referee: Referee, input: unknown, actor: Actor): Preview {
  const { command } = commandFor(input, actor);
  if (!command.hasPreview) refuse("not-foreseeable", `${command.type} has no preview.`);
  const { changes, lastEntry, mission } = referee;
  const { campaign } = referee.store.writes;
  const copy = mission?.fork();
  Object.assign(referee, { mission: copy, changes: new Changes() });
  try {
    return rolledBack(referee.store, () => {
      const answer = execute(referee, input, actor);
      // What is held would change nothing yet, so the question is what accepting it would do.
      const accepted = answer.held
        ? execute(referee, { type: "held.accept", event: answer.event }, { ...actor, role: "referee" })
        : {};
      const warnings = [...(answer.warnings ?? []), ...(accepted.warnings ?? [])];
      return {
        ...answer,
        event: undefined,
        warnings,
        consequences: mission && copy ? consequences(mission, copy) : [],
      };
    });
  } finally {
    Object.assign(referee, { mission, changes, lastEntry });
    // Left counted, what was rolled back would send every screen the state, and this one would ask again.
    referee.store.writes.campaign = campaign;
  }
}

function consequences(before: Mission, after: Mission): Consequence[] {
  return before.participants.flatMap(({ name }): Consequence[] => {
    const [was, is] = [before.play.standing(name, before.now), after.play.standing(name, after.now)];
    const counts = `${is.hits} of ${counted(is.maxHits, "hit")}${is.maxArmour > 0 ? ` and ${is.armour} armour` : ""}`;
    const said = (text: string): Consequence[] => [{ character: name, from: was.status, to: is.status, text }];
    const now = `${is.status}${is.hits > 0 ? `, on ${counts}` : ""}`;
    if (is.signal === "out" && was.signal !== "out") return said(`${name} dies`);
    if (was.signal === "out" && is.signal !== "out") return said(`${name} lives: ${now}`);
    if (was.status !== is.status) return said(`${name} is ${now}`);
    if (was.hits !== is.hits || was.armour !== is.armour) return said(`${name} is on ${counts}`);
    if (was.tendedBy === is.tendedBy) return [];
    return said(is.tendedBy ? `${name} is getting first aid from ${is.tendedBy}` : `${name} is left without a medic`);
  });
}
