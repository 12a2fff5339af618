import { z } from "zod";
import { ownFields } from "../../command.ts";
import { field } from "../../fields.ts";
import { refuse } from "../../refusal.ts";
import { listed, nameKey } from "../../words.ts";
import { Dice } from "../dice.ts";
import { note, throwDice } from "../log.ts";
import { attributesFor, movePoint, REPEATS, rollFoibles } from "../making.ts";
import { activeCharacter, characterCalled, type LaffsContext, setStage, stageOf, tablesOf } from "../party.ts";
import { CHARACTERS, type Character } from "../rows.ts";
import { type Attributes, rowFor } from "../tables.ts";
import { command, laffsField } from "./define.ts";
import { passTurnOfLeaver } from "./scenes.ts";

const { attribute, score } = laffsField;
const phrases = z.array(field.name).max(50);
const hitPoints = z.int().min(1).max(10_000);
const blank = field.nameOrNone.optional();
const sheet = { player: blank, concept: blank, skill: blank, equipment: phrases.optional() };
const scores = { moves: score.optional(), brains: score.optional(), personality: score.optional() };

function add(context: LaffsContext, made: Attributes & Partial<Character> & { name: string }): Character {
  context.requireFreeName(made.name);
  const { equipment = [], foibles = [], foe = false } = made;
  const fresh = { status: "up" as const, happyPoints: 0, raises: {}, created: context.date };
  return context.log.create(CHARACTERS, { ...made, ...fresh, key: nameKey(made.name), equipment, foibles, foe });
}

const create = command({
  type: "laffs.create",
  about: "Rolls up a L.A.F.F.S. character. `rolls` are for attributes, the number of foibles, then each foible.",
  fields: {
    name: field.name,
    rolls: laffsField.rolls,
    five: attribute.optional(),
    move: z.strictObject({ from: attribute, to: attribute }).optional(),
    repeats: z.array(z.enum(REPEATS)).max(50).default([]).describe("The BOSS's choice for each repeated foible."),
    ...sheet,
  },
  run(context, { name, five, move, player, concept, skill, equipment, ...fields }) {
    const [tables, dice] = [tablesOf(context.records), new Dice(context.chance, fields.rolls)];
    const die = dice.roll("the attributes");
    const rolled = attributesFor(tables, die, five ?? "personality");
    const attributes = move ? movePoint(rolled, move) : rolled;
    const foibles = rollFoibles(tables, dice, fields.repeats);
    dice.requireAllUsed();
    add(context, {
      name,
      ...attributes,
      foibles,
      equipment,
      player: player || undefined,
      concept: concept || undefined,
      skill: skill || undefined,
    });
    const { moves, brains, personality } = attributes;
    const text = `${name} is rolled up: Moves ${moves}, Brains ${brains}, Personality ${personality}; ${listed(foibles) || "no foibles"}.`;
    const unchosen = !five && rowFor(tables.attributes, die) === "even";
    const warnings = unchosen
      ? [`${name}'s player may choose which attribute is 5. It is Personality for now.`]
      : undefined;
    return { ...note(context, text, { dice: dice.rolled, entered: dice.entered }), warnings };
  },
});

const die = command({
  type: "laffs.die",
  about: "Rolls one die in the open, for a character who is being made step by step. `reason` says what for.",
  fields: {},
  run: (context, { reason }) => throwDice(context, { kind: "die", count: 1, purpose: reason }, {}),
});

const foe = command({
  type: "laffs.foe",
  about:
    "Makes a foe for the BOSS to play, with hit points if it is to be worn down. It joins the scene, and acts last.",
  fields: { name: field.name, concept: sheet.concept, ...scores, hitPoints: hitPoints.optional() },
  run(context, { name, concept, moves = 5, brains = 5, personality = 5, hitPoints }) {
    const { id } = add(context, {
      name,
      concept: concept || undefined,
      moves,
      brains,
      personality,
      hitPoints,
      maxHitPoints: hitPoints,
      foe: true,
    });
    const { lineup } = stageOf(context.records);
    if (lineup.length > 0) setStage(context, { lineup: [...lineup, id] });
  },
});

/** A mission knows its participants by name. */
function requireAtHome({ mission }: LaffsContext, { id, name }: Character, deed: string): void {
  if (mission && mission.phase !== "closed" && mission.playing(id))
    refuse("in-a-mission", `${name} is checked in to ${mission.name}. Close that before you ${deed} them.`);
}

const edit = command({
  type: "laffs.edit",
  about: "The BOSS changes a sheet: new equipment, say, or a weakening foe's attributes. Empty text removes a field.",
  fields: {
    character: field.name,
    name: field.name.optional(),
    ...sheet,
    ...scores,
    happyPoints: z.int().min(0).max(10_000).optional(),
    foibles: phrases.optional(),
    hitPoints: z.int().min(0).max(10_000).nullish().describe("With `null`, the foe has none, and blows daze it."),
  },
  run(context, fields) {
    const { character: name, ...given } = ownFields(fields);
    const character = characterCalled(context, name);
    const changes: Partial<Character> = Object.fromEntries(
      Object.entries(given).flatMap(([key, typed]) => {
        const value = typed === "" || typed === null ? undefined : typed;
        const isSame = JSON.stringify(value) === JSON.stringify(character[key as keyof Character]);
        return typed === undefined || isSame ? [] : [[key, value]];
      }),
    );
    if (Object.keys(changes).length === 0) return { unchanged: true };
    if (given.name !== undefined && given.name !== character.name) {
      requireAtHome(context, character, "rename");
      changes.key = nameKey(given.name);
      if (changes.key !== character.key) context.requireFreeName(given.name);
    }
    if ("hitPoints" in changes) {
      const { hitPoints: left } = changes;
      if (!character.foe)
        refuse("not-a-foe", `Only a foe has hit points, and ${character.name} is a player's character.`);
      changes.maxHitPoints = left === undefined ? undefined : Math.max(character.maxHitPoints ?? 0, left);
      if (left === 0) Object.assign(changes, { status: "out", turns: undefined });
      else if (character.status === "out") changes.status = "up";
    }
    context.log.set(CHARACTERS, character.id, changes);
    return {};
  },
});

const retire = command({
  type: "laffs.retire",
  about: "The BOSS retires a character or a foe, with a line about how they went.",
  fields: { character: field.name, farewell: field.line.min(1) },
  run(context, { farewell, ...fields }) {
    const { id, name } = activeCharacter(context, fields.character);
    context.log.set(CHARACTERS, id, { farewell });
    passTurnOfLeaver(context);
    return note(context, `${name} retires: ${farewell}`);
  },
});

const comeback = command({
  type: "laffs.comeback",
  about: "Brings a retired character back.",
  fields: { character: field.name },
  run(context, fields) {
    const { id, name, farewell } = characterCalled(context, fields.character);
    if (farewell === undefined) refuse("not-retired", `${name} has not retired.`);
    context.log.set(CHARACTERS, id, { farewell: undefined });
    return note(context, `${name} makes a comeback.`);
  },
});

const dismiss = command({
  type: "laffs.dismiss",
  about: "Removes a foe for good, and frees its name.",
  fields: { character: field.name },
  run(context, fields) {
    const character = characterCalled(context, fields.character);
    if (!character.foe) refuse("not-a-foe", `${character.name} is a player's character. Retire them instead.`);
    requireAtHome(context, character, "dismiss");
    context.log.add(CHARACTERS, character.id, { type: "deleted" });
    passTurnOfLeaver(context);
  },
});

export const characterCommands = [create, die, foe, edit, retire, comeback, dismiss] as const;
