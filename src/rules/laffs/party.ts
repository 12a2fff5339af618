import { z } from "zod";
import type { GameContext, MissionInPlay, Play } from "../game.ts";
import type { CommonRules } from "../house-rules.ts";
import type { Records, Table } from "../records.ts";
import { refuse } from "../refusal.ts";
import { nameKey } from "../words.ts";
import type { Shape } from "./checks.ts";
import type { Fighter } from "./dazes.ts";
import { type Attributes, STOCK_TABLES, type Tables } from "./tables.ts";
import type { Throw } from "./throws.ts";

export const houseRules = {
  dazeSeconds: z.number().min(0.001).max(3600).default(5),
  slumpSeconds: z.number().min(0.001).max(3600).default(30),
};

export interface LaffsRulebook {
  rules: CommonRules & z.output<z.ZodObject<typeof houseRules>>;
  tables: Tables;
}

export interface LaffsParts {
  rulebook: LaffsRulebook;
  kit: object;
  fighter: Fighter;
  play: Play;
}
export type LaffsContext = GameContext<LaffsParts>;
export type LaffsMission = MissionInPlay<LaffsParts>;

export interface Character extends Attributes, Shape {
  id: number;
  name: string;
  key: string;
  player?: string;
  /** The type of character, such as "pirate cook". */
  concept?: string;
  skill?: string;
  foibles: string[];
  equipment: string[];
  happyPoints: number;
  /** Temporary raises, which last until the next scene. */
  raises: Partial<Attributes>;
  foe: boolean;
  maxHitPoints?: number;
  /** How they went. Whoever has this is retired. */
  farewell?: string;
  created: string;
}

export interface Roll {
  id: number;
  /** What was asked, with the numbers of that moment, so that other dice can be tried against it. */
  asked: Throw;
  dice: number[];
  entered: boolean;
  secret: boolean;
  text: string;
  margin?: number;
  /** What it did to somebody at the table, or the entry that it made in a mission's journal. */
  blow?: { victim: number; before: Shape; after: Shape } | { mission: number; event: string };
  /** What it said before each overrule or re-roll. */
  overruled?: { dice: number[]; text: string; author: string; reason?: string }[];
  author: string;
  date: string;
}

/** The one row that holds what is on the BOSS's table. */
export interface Stage {
  id: number;
  /** Only those that the BOSS has changed. */
  tables: Partial<Tables>;
  /** Character ids, in the order in which they act. */
  lineup: number[];
  turn: number;
  acting?: number;
}

export const characters = (records: Records): Table<Character> => records.table("laffs_characters");
export const rolls = (records: Records): Table<Roll> => records.table("laffs_rolls");
const stages = (records: Records): Table<Stage> => records.table("laffs_stage");

export function stageOf(records: Records): Omit<Stage, "id"> {
  return stages(records).find() ?? { tables: {}, lineup: [], turn: 0 };
}

export function setStage(records: Records, changes: Partial<Stage>): void {
  const { id } = stages(records).find() ?? stages(records).add(stageOf(records));
  stages(records).update(id, changes);
}

export function tablesOf(records: Records): Tables {
  return { ...STOCK_TABLES, ...stageOf(records).tables };
}

export function characterCalled(context: LaffsContext, name: string): Character {
  return characters(context.records).find({ key: nameKey(name) }) ?? context.refuseStranger(name);
}

export function activeCharacter(context: LaffsContext, name: string): Character {
  const character = characterCalled(context, name);
  return character.farewell === undefined
    ? character
    : refuse("retired", `${character.name} has retired: ${character.farewell}`);
}

/** The mission that a character is playing in now. While it lasts, it says how they are doing. */
export function missionOf({ mission }: LaffsContext, { id, name }: Character): LaffsMission | undefined {
  const underWay = mission?.phase === "running" || mission?.phase === "paused";
  return underWay && mission.find(name)?.character === id ? mission : undefined;
}

export const shapeOf = ({ status, turns, hitPoints }: Shape): Shape => ({ status, turns, hitPoints });
