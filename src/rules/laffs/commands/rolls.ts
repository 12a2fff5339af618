import { z } from "zod";
import { field } from "../../fields.ts";
import { refuse } from "../../refusal.ts";
import { counted } from "../../words.ts";
import { modifierFor, scoreOf } from "../checks.ts";
import { note, throwDice } from "../log.ts";
import { activeCharacter, type LaffsContext, missionOf } from "../party.ts";
import { ATTRIBUTE_NAMES, type Attribute } from "../tables.ts";
import type { Side } from "../throws.ts";
import { command, laffsField } from "./define.ts";

const { attribute } = laffsField;
const thrown = { rolls: laffsField.rolls, secret: laffsField.secret };
const modifiers = {
  modifier: z.int().min(-10).max(10).optional(),
  chance: z
    .int()
    .min(0)
    .max(100)
    .optional()
    .describe("An average person's chance in per cent, which gives a modifier."),
  skill: z.boolean().optional().describe("The character's skill applies, and adds 1."),
};
const opponent = z.strictObject({ character: field.name, attribute, ...modifiers });

type Trying = { character: string; attribute: Attribute; modifier?: number; chance?: number; skill?: boolean };

function sideOf(context: LaffsContext, { attribute, modifier = 0, chance = 50, skill, ...trying }: Trying): Side {
  const character = activeCharacter(context, trying.character);
  if (skill && !character.skill) refuse("no-skill", `${character.name} has no skill to apply.`);
  const score = scoreOf(character, attribute) + (skill ? 1 : 0);
  return { name: character.name, attribute, score, modifier: modifier + modifierFor(chance) };
}

const roll = command({
  type: "laffs.roll",
  about: "Rolls the die for anything at all.",
  fields: { count: z.int().min(1).max(20).optional(), ...thrown },
  run: (context, fields) =>
    throwDice(
      context,
      { kind: "die", count: fields.count ?? fields.rolls?.length ?? 1, purpose: fields.reason },
      fields,
    ),
});

const check = command({
  type: "laffs.check",
  about: "A check on an attribute. With `against`, two characters' rolls are opposed.",
  fields: { character: field.name, attribute, ...modifiers, against: opponent.optional(), ...thrown },
  run(context, { against, reason: purpose, ...fields }) {
    const side = sideOf(context, fields);
    return throwDice(
      context,
      against ? { kind: "opposed", side, other: sideOf(context, against), purpose } : { kind: "check", side, purpose },
      fields,
    );
  },
});

const compare = command({
  type: "laffs.compare",
  about: "Compares two characters' attributes, with no roll.",
  fields: { character: field.name, attribute, ...modifiers, against: opponent, secret: thrown.secret },
  run(context, fields) {
    const [one, other] = [sideOf(context, fields), sideOf(context, fields.against)];
    const total = (side: Side): number => side.score + side.modifier;
    const shown = (side: Side): string => `${side.name}'s ${ATTRIBUTE_NAMES[side.attribute]} ${total(side)}`;
    const margin = total(one) - total(other);
    const winner = margin === 0 ? "a tie" : `${(margin > 0 ? one : other).name} wins by ${Math.abs(margin)}`;
    return note(context, `${shown(one)} against ${shown(other)}: ${winner}.`, {
      margin,
      secret: fields.secret ?? false,
    });
  },
});

const attack = command({
  type: "laffs.attack",
  about:
    "A Moves check that dazes, slumps or wounds its target, or takes a foe's hit points. A secret one changes no sheet.",
  fields: { character: field.name, target: field.name, wounding: z.boolean().optional(), ...modifiers, ...thrown },
  run(context, fields) {
    const [side, victim] = [
      sideOf(context, { ...fields, attribute: "moves" }),
      activeCharacter(context, fields.target),
    ];
    const [{ wounding }, { id: attackerId }] = [fields, activeCharacter(context, fields.character)];
    if (!fields.secret && missionOf(context, victim)?.phase === "paused")
      refuse("wrong-phase", `Nobody attacks ${victim.name} during a safety pause.`);
    return throwDice(
      context,
      { kind: "attack", side, attackerId, victim: victim.name, victimId: victim.id, wounding },
      fields,
    );
  },
});

const stumble = command({
  type: "laffs.stumble",
  about: "Rolls on the stumble table.",
  fields: { character: field.name, ...thrown },
  run(context, fields) {
    const { id, name } = activeCharacter(context, fields.character);
    return throwDice(context, { kind: "stumble", name, character: id }, fields);
  },
});

const misfire = command({
  type: "laffs.misfire",
  about: "Rolls on the misfire table. A trip takes one more die, for its stumble.",
  fields: {
    character: field.name,
    times: z.int().min(1).max(10).default(1),
    waive: z.boolean().optional().describe("Lets them off that many, with no roll."),
    ...thrown,
  },
  run(context, { times, waive, ...fields }) {
    const { id, name } = activeCharacter(context, fields.character);
    const asked = { kind: "misfire", name, character: id, times } as const;
    if (!waive) return throwDice(context, asked, fields);
    if (fields.rolls) refuse("bad-command", "Give dice or let them off, not both.", [], { fields: ["rolls", "waive"] });
    return note(context, `${name} is let off ${counted(times, "misfire")}.`, { asked, secret: fields.secret ?? false });
  },
});

export const rollCommands = [roll, check, compare, attack, stumble, misfire] as const;
