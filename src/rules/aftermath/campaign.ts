import type { GameContext, MissionInPlay } from "../game.ts";
import type { Records, Table } from "../records.ts";
import { refuse } from "../refusal.ts";
import { nameKey } from "../words.ts";
import type { Card } from "./cards.ts";
import { type Catalogue, type Item, itemById, itemCalled, type Skills } from "./catalogue.ts";
import { type CheckKind, type Health, isGone, type Outcome, type Wear } from "./outcomes.ts";
import type { AftermathPlay } from "./play.ts";
import type { AftermathRulebook } from "./settings.ts";
import type { Fighter, Loadout } from "./wounds.ts";

export interface AftermathParts {
  rulebook: AftermathRulebook;
  kit: Loadout;
  fighter: Fighter;
  play: AftermathPlay;
}
export type AftermathContext = GameContext<AftermathParts>;
export type AftermathMission = MissionInPlay<AftermathParts>;

export interface Player {
  id: number;
  name: string;
  key: string;
}

export interface Character extends Health, Skills {
  id: number;
  name: string;
  key: string;
  player?: number;
  biography?: string;
  retired: boolean;
  created: string;
  /** How and when they died. */
  fate?: string;
  died?: string;
  epitaph?: string;
}

export interface Gear extends Wear {
  id: number;
  owner: number;
  item: string;
}

export interface Draw extends Omit<Outcome<unknown>, "after"> {
  id: number;
  /** Absent for a draw between missions. */
  mission?: number;
  kind: CheckKind | "heal" | "repair" | "skill";
  /** Who drew, and for whom: the patient or the item's owner. */
  drawer: string;
  drawerId: number;
  subject: string;
  subjectId: number;
  /** An item's id, or a skill. */
  item?: string;
  gear?: number;
  kit?: string;
  kitGear?: number;
  cards: Card[];
  /** Absent when the cards were entered from a real deck. */
  deck?: number;
  before?: Health | Wear;
  after?: Health | Wear;
  /** Taken back by the referee. */
  struck: boolean;
  corrections?: { was: Card[]; author: string; date: string; reason?: string }[];
  author: string;
  date: string;
}

export interface Deck {
  id: number;
  mission?: number;
  cards: Card[];
  salt: string;
  hash: string;
  dealt: number;
  revealed: boolean;
}

export interface HistoryLine {
  id: number;
  character: number;
  date: string;
  author: string;
  text: string;
  reason?: string;
  /** Set on a referee's adjustment to a mission that was still open. */
  mission?: number;
}

export const players = (records: Records): Table<Player> => records.table("players");
export const characters = (records: Records): Table<Character> => records.table("characters");
export const gear = (records: Records): Table<Gear> => records.table("gear");
export const draws = (records: Records): Table<Draw> => records.table("draws");
export const decks = (records: Records): Table<Deck> => records.table("decks");
export const history = (records: Records): Table<HistoryLine> => records.table("history");

export const healthOf = ({ status, hits, maxHits }: Health): Health => ({ status, hits, maxHits });
export const wearOf = ({ condition, packs }: Wear): Wear => ({ condition, packs });
export const skillsOf = ({ medical, weaponRepair, armourRepair }: Skills): Skills => ({
  medical,
  weaponRepair,
  armourRepair,
});

export function characterCalled(context: AftermathContext, name: string): Character {
  return characters(context.records).find({ key: nameKey(name) }) ?? context.refuseStranger(name);
}

export function ownedBy(records: Records, owner: number): Gear[] {
  return gear(records)
    .all({ owner })
    .filter((one) => !isGone(one));
}

/** The rules for what happens now: an open mission's own, with any item that the config has gained since. */
export function rulebookOf({ mission, rulebook }: AftermathContext): AftermathRulebook {
  return mission && mission.phase !== "closed" ? withNewItems(mission.rulebook, rulebook.catalogue) : rulebook;
}

export function withNewItems({ rules, catalogue }: AftermathRulebook, today: Catalogue): AftermathRulebook {
  const added = today.items.filter((item) => !itemById(catalogue, item.id));
  return { rules, catalogue: { ...catalogue, items: [...catalogue.items, ...added] } };
}

export function requireItem(catalogue: Catalogue, typed: string): Item {
  return (
    itemCalled(catalogue, typed) ??
    refuse("unknown-item", `There is no item "${typed}". Check the spelling, or add it under catalogue: in the config.`)
  );
}

export function remember(
  context: AftermathContext,
  character: number,
  text: string,
  reason?: string,
  mission?: number,
): void {
  history(context.records).add({ character, date: context.date, author: context.author, text, reason, mission });
}

export function setHealth(context: AftermathContext, character: Character, health: Health, fate?: string): void {
  const dead = health.status === "dead";
  characters(context.records).update(character.id, {
    ...healthOf(health),
    fate: dead ? (fate ?? character.fate) : undefined,
    died: dead ? (character.died ?? context.date) : undefined,
  });
}
