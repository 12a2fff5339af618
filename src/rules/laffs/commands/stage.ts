import { z } from "zod";
import { field } from "../../fields.ts";
import { refuse } from "../../refusal.ts";
import { CONDITIONS, missTurn, shapeAfterScene, TURN_SECONDS } from "../checks.ts";
import { BY_HAND } from "../dazes.ts";
import { Dice } from "../dice.ts";
import { note } from "../log.ts";
import {
  activeCharacter,
  characters,
  type LaffsContext,
  missionOf,
  setStage,
  shapeOf,
  stageOf,
  tablesOf,
} from "../party.ts";
import { ATTRIBUTES, DIE } from "../tables.ts";
import { shapeText } from "../throws.ts";
import { command, laffsField } from "./define.ts";

const condition = command({
  type: "laffs.condition",
  about: "Dazes, slumps, wounds or revives by hand: for `turns`, for `seconds` in a mission, or until the BOSS says.",
  role: "referee",
  fields: {
    character: field.name,
    status: z.enum(CONDITIONS),
    turns: z.int().min(1).max(1000).optional(),
    seconds: z.number().positive().max(86_400).optional(),
    at: field.at,
    rolls: laffsField.rolls,
  },
  run(context, { status, ...fields }) {
    const { mission } = context;
    const dice = new Dice(context.chance, fields.rolls);
    const inPlay = mission?.phase === "running" || mission?.phase === "paused";
    if (mission && (fields.at === undefined ? inPlay && mission.find(fields.character) : mission.phase !== "setup")) {
      const { name } = mission.participant(fields.character);
      if (status === "out") refuse("wrong-phase", "Nobody is out cold in a mission. Slump them instead.");
      const seconds = fields.seconds ?? (fields.turns && fields.turns * TURN_SECONDS);
      const die = status === "dazed" || status === "wounded" ? dice.roll("the stumble") : undefined;
      dice.requireAllUsed();
      const ms = status === "up" || !seconds ? undefined : seconds * 1000;
      return context.record({ type: BY_HAND, character: name, detail: { status, ms, die } }, fields.at);
    }
    if (fields.at !== undefined) refuse("wrong-phase", "`at` is a time in a L.A.F.F.S. mission, and none has started.");
    dice.requireAllUsed();
    const character = activeCharacter(context, fields.character);
    const lasts = fields.turns ?? (fields.seconds && Math.ceil(fields.seconds / TURN_SECONDS));
    const after = {
      status,
      turns: status === "up" || status === "out" ? undefined : lasts,
      // Whoever is brought round has a hit point to lose.
      hitPoints: character.hitPoints === 0 && status !== "out" ? 1 : character.hitPoints,
    };
    characters(context.records).update(character.id, after);
    const blow = { victim: character.id, before: shapeOf(character), after };
    return note(context, shapeText(character.name, after), { blow });
  },
});

/** Passes to the next who can act, in this turn or the next. Those skipped on the way each miss a turn. */
function passTurn(context: LaffsContext): { skipped: string[] } {
  const { records } = context;
  const { lineup, acting, turn } = stageOf(records);
  const waiting = acting === undefined ? [] : lineup.slice(lineup.indexOf(acting) + 1);
  const skipped = new Set<string>();
  for (const [place, id] of [...waiting, ...lineup].entries()) {
    const character = characters(records).find({ id });
    if (!character || character.farewell !== undefined) continue;
    const mission = missionOf(context, character);
    if ((mission?.play.standing(character.name, mission.now) ?? character).status === "up") {
      setStage(records, { acting: id, turn: place < waiting.length ? turn : turn + 1 });
      return { skipped: [...skipped] };
    }
    skipped.add(character.name);
    characters(records).update(id, missTurn(shapeOf(character)));
  }
  setStage(records, { acting: undefined, turn: turn + 1 });
  return { skipped: [...skipped] };
}

const newScene = command({
  type: "laffs.scene",
  about:
    "Starts a scene with these characters, who act in this order. Dazes and temporary raises end. `keep` only changes the order, and an empty list ends the scene.",
  role: "referee",
  fields: { characters: z.array(field.name).max(200).optional(), keep: z.boolean().optional() },
  run(context, { characters: names, keep }) {
    const { records } = context;
    const everyone = characters(records).all({ farewell: undefined });
    const playersFirst = everyone
      .filter(({ hitPoints }) => hitPoints !== 0)
      .toSorted((one, other) => Number(one.foe) - Number(other.foe));
    const lineup = [
      ...new Set((names?.map((name) => activeCharacter(context, name)) ?? playersFirst).map(({ id }) => id)),
    ];
    const { acting, lineup: before } = stageOf(records);
    if (keep && before.length > 0) {
      if (acting === undefined || lineup.includes(acting)) return setStage(records, { lineup });
      // Whoever was acting has left, so the turn goes on from the last who stays and acted before them.
      const last = before.slice(0, before.indexOf(acting)).findLast((id) => lineup.includes(id));
      setStage(records, { lineup, acting: last, turn: stageOf(records).turn - (last === undefined ? 1 : 0) });
    } else {
      for (const one of keep ? [] : everyone)
        characters(records).update(one.id, { ...shapeAfterScene(shapeOf(one)), raises: {} });
      setStage(records, { lineup, acting: undefined, turn: 0 });
    }
    if (lineup.length > 0) passTurn(context);
  },
});

const nextTurn = command({
  type: "laffs.turn",
  about: "Passes to the next character who can act.",
  role: "referee",
  fields: {},
  run: (context) =>
    stageOf(context.records).lineup.length > 0 ? passTurn(context) : refuse("no-scene", "Start a scene first."),
});

const faces = <Row extends z.ZodType>(row: Row): z.ZodOptional<z.ZodArray<Row>> =>
  z.array(row).length(DIE, `a table has one row for each of the die's ${DIE} faces`).optional();

const editTables = command({
  type: "laffs.tables",
  about: "Replaces any of the tables. `reset` first puts them all back as the rulebook has them.",
  role: "referee",
  fields: {
    attributes: faces(z.enum([...ATTRIBUTES, "even"])),
    foibleCounts: faces(z.int().min(0).max(3)),
    foibles: faces(field.name),
    stumbles: faces(field.name),
    misfires: faces(field.name),
    reset: z.boolean().optional(),
  },
  run({ records, mission }, { type: _type, id: _id, reason: _reason, reset, ...tables }) {
    setStage(records, { tables: { ...(reset ? {} : stageOf(records).tables), ...tables } });
    const underWay = mission?.phase === "running" || mission?.phase === "paused";
    const differs = underWay && `${mission.rulebook.tables.stumbles}` !== `${tablesOf(records).stumbles}`;
    return { warnings: differs ? [`${mission.name} keeps the stumble table that it started with.`] : [] };
  },
});

export const stageCommands = [condition, newScene, nextTurn, editTables] as const;
