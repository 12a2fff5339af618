import type { CommandInput } from "../../../referee/commands/commands.ts";
import { send } from "../../shell/commands.tsx";
import { allFor, diceFor, type Wanted } from "../dice.tsx";

type Rolled = Extract<CommandInput, { type: `laffs.${string}`; rolls?: number[] }>;

/** Asks for real dice if need be, and says whether the command went through. The screen shows what came of it. */
export async function roll(command: Rolled, label: string, wanted: Wanted): Promise<boolean> {
  const dice = await diceFor(wanted);
  return dice !== undefined && (await send({ ...command, ...dice }, { label, quiet: true })) !== undefined;
}

export const stumble = (character: string, secret = false): Promise<boolean> =>
  roll(
    { type: "laffs.stumble", character, secret },
    `${character}'s stumble`,
    allFor({ kind: "stumble", name: character }),
  );

export const misfire = (character: string, times = 1, secret = false): Promise<boolean> =>
  roll(
    { type: "laffs.misfire", character, times, secret },
    `${character}'s misfire`,
    allFor({ kind: "misfire", name: character, times }),
  );
