import { land, takeBack } from "./blows.ts";
import { Dice } from "./dice.ts";
import { type LaffsContext, type Roll, rolls, tablesOf } from "./party.ts";
import { resolve, type Throw } from "./throws.ts";

export type RollView = Omit<Roll, "blow">;

export function rollView({ blow: _blow, ...shown }: Roll): RollView {
  return shown;
}

export interface Logged {
  roll: RollView;
  warnings?: string[];
}

type Thrown = Pick<Roll, "dice" | "entered" | "text" | "margin" | "blow">;

/** With `harmless`, an attack that lands changes nothing. */
function play(context: LaffsContext, asked: Throw, dice: Dice, harmless: boolean, replaced?: Roll["blow"]): Thrown {
  const { text, margin, lands } = resolve(asked, tablesOf(context.records), dice);
  dice.requireAllUsed();
  const landed = lands && asked.kind === "attack" && !harmless ? land(context, asked, lands, replaced) : undefined;
  const told = landed ? `${text} ${landed.text}` : text;
  return { dice: dice.rolled, entered: dice.entered, text: told, margin, blow: landed?.blow };
}

export function throwDice(context: LaffsContext, asked: Throw, how: { rolls?: number[]; secret?: boolean }): Logged {
  const { records, author, date } = context;
  const secret = how.secret ?? false;
  // Everybody can see the sheets, so a secret roll must leave them as they are.
  const thrown = play(context, asked, new Dice(context.chance, how.rolls), secret);
  return { roll: rollView(rolls(records).add({ asked, ...thrown, secret, author, date })) };
}

export function note({ records, author, date }: LaffsContext, text: string, more: Partial<Roll> = {}): Logged {
  const line = { asked: { kind: "note", text } as const, dice: [], entered: false, secret: false, text, author, date };
  return { roll: rollView(rolls(records).add({ ...line, ...more })) };
}

export interface Overruling {
  rolls?: number[];
  /** Whether `rolls` all came from real dice. */
  entered?: boolean;
  text?: string;
  reason?: string;
}

/** Replaces a roll by other dice or by the BOSS's own words, and undoes what it did. */
export function overrule(context: LaffsContext, roll: Roll, by: Overruling): Logged {
  const stuck = takeBack(context, roll);
  const thrown: Thrown =
    by.text === undefined
      ? play(context, roll.asked, new Dice(context.chance, by.rolls), roll.secret || stuck !== undefined, roll.blow)
      : { text: by.text, dice: [], entered: false, margin: undefined, blow: undefined };
  const changes = {
    ...thrown,
    entered: by.entered ?? thrown.entered,
    blow: stuck ? roll.blow : thrown.blow,
    overruled: [
      ...(roll.overruled ?? []),
      { dice: roll.dice, text: roll.text, author: context.author, reason: by.reason },
    ],
  };
  rolls(context.records).update(roll.id, changes);
  return { roll: rollView({ ...roll, ...changes }), warnings: stuck ? [stuck] : undefined };
}
