import { z } from "zod";
import { field } from "../../fields.ts";
import { refuse } from "../../refusal.ts";
import { counted } from "../../words.ts";
import { scoreOf } from "../checks.ts";
import { Dice } from "../dice.ts";
import { type Logged, note, overrule } from "../log.ts";
import { activeCharacter, type LaffsContext, stageOf } from "../party.ts";
import { CHARACTERS, type Character } from "../rows.ts";
import { ATTRIBUTE_NAMES, type Attribute } from "../tables.ts";
import { command, laffsField } from "./define.ts";
import { lineToOverrule } from "./overrules.ts";

const award = command({
  type: "laffs.award",
  about: "Gives Happy Points.",
  fields: { character: field.name, points: z.int().min(1).max(100).default(1) },
  run(context, { points, reason, ...fields }) {
    const { id, name, happyPoints } = activeCharacter(context, fields.character);
    context.log.set(CHARACTERS, id, { happyPoints: happyPoints + points });
    return note(context, `${name} earns ${counted(points, "Happy Point")}${reason ? `: ${reason}` : "."}`);
  },
});

/** In an opposed check, a Happy Point buys a new die for its spender alone. */
function rollAgain(context: LaffsContext, name: string, line: number, rolls: number[] | undefined): Logged {
  const roll = lineToOverrule(context, line, true);
  const { asked, dice: before } = roll;
  const reason = `${name} spends a Happy Point`;
  const own = asked.kind === "opposed" ? [asked.side.name, asked.other.name].indexOf(name) : -1;
  if (own < 0 || before.length === 0) return overrule(context, roll, { rolls, reason });
  const dice = new Dice(context.chance, rolls);
  const after = before.with(own, dice.roll(`${name}'s check`));
  dice.requireAllUsed();
  return overrule(context, roll, { rolls: after, entered: dice.entered, reason });
}

function raise(context: LaffsContext, character: Character, attribute: Attribute, lasting: boolean): Logged {
  const { id, name, raises } = character;
  if ((lasting ? character[attribute] : scoreOf(character, attribute)) >= 10)
    refuse("at-the-top", `${name}'s ${ATTRIBUTE_NAMES[attribute]} is 10 already.`);
  context.log.set(
    CHARACTERS,
    id,
    lasting
      ? { [attribute]: character[attribute] + 1 }
      : { raises: { ...raises, [attribute]: (raises[attribute] ?? 0) + 1 } },
  );
  const until = lasting
    ? "for good"
    : stageOf(context.records).lineup.length > 0
      ? "for this scene"
      : "for the next scene";
  return note(context, `${name} spends a Happy Point on 1 more ${ATTRIBUTE_NAMES[attribute]}, ${until}.`);
}

const spend = command({
  type: "laffs.spend",
  about: "Spends a Happy Point on a re-roll (`roll`), a raise (`attribute`) or a favour (`reason`).",
  fields: {
    character: field.name,
    on: z.enum(["re-roll", "temporary-raise", "permanent-raise", "favour"]),
    attribute: laffsField.attribute.optional(),
    roll: field.row.optional(),
    rolls: laffsField.rolls,
  },
  run(context, { on, reason, attribute, roll, ...fields }) {
    const character = activeCharacter(context, fields.character);
    const { id, name, happyPoints } = character;
    if (happyPoints === 0) refuse("no-happy-points", `${name} has no Happy Point to spend.`);
    context.log.set(CHARACTERS, id, { happyPoints: happyPoints - 1 });
    if (on === "favour")
      return note(context, `${name} spends a Happy Point on a favour${reason ? `: ${reason}` : "."}`);
    if (on === "re-roll")
      return rollAgain(context, name, roll ?? refuse("bad-command", "Say which roll to roll again."), fields.rolls);
    const raised = attribute ?? refuse("bad-command", "Say which attribute to raise.");
    return raise(context, character, raised, on === "permanent-raise");
  },
});

export const happyCommands = [award, spend] as const;
