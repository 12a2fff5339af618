import type { CharacterView } from "../game.ts";
import {
  type AftermathContext,
  type AftermathMission,
  type Character,
  characters,
  type Draw,
  decks,
  draws,
  type Gear,
  gear,
  healthOf,
  players,
  rulebookOf,
  skillsOf,
  withNewItems,
} from "./campaign.ts";
import { type Card, FULL_DECK } from "./cards.ts";
import { type Armour, type Catalogue, itemById, pointsOf, type Skills, type Weapon } from "./catalogue.ts";
import { type Check, checksOwed, type Firing, firing } from "./checks-owed.ts";
import { deckOnTable } from "./deck.ts";
import { unseenAfter } from "./odds.ts";
import { checkRule, type Health, isGone } from "./outcomes.ts";
import type { Status } from "./play.ts";
import { drawTitle, invalidDraws, wasDamaged } from "./recompute.ts";
import type { AftermathRulebook } from "./settings.ts";

export interface GearView {
  id: number;
  item: string;
  condition: "ok" | "broken";
  packs?: number;
  /** What a worn item can still absorb while the mission runs. */
  points?: number;
}

export interface AftermathCharacter extends CharacterView {
  game: "aftermath";
  player?: string;
  status: Status;
  hits: number;
  maxHits: number;
  hitsTaken: number;
  skills: Skills;
  gear: GearView[];
  /** What their skills and gear would cost a new character. */
  worth: number;
  retired: boolean;
  fate?: string;
  died?: string;
  epitaph?: string;
}

export interface DrawView extends Omit<Draw, "before" | "after" | "kitGear" | "deck"> {
  title: string;
  /** The cards came from a real deck. */
  entered: boolean;
  /** Why it would not have been drawn, had a later correction been known. */
  misfit?: string;
}

export interface TableView {
  /** Of the deck in use and any that ran out before it. The order itself is in the report, after the close. */
  hashes: string[];
  /** The cards not yet seen, in suit order: of the program's deck, and of a real one. */
  unseen: { program: Card[]; real: Card[] };
  checks: (Check & { rule: string })[];
  /** The open mission's draws, or between missions the latest. */
  draws: DrawView[];
  weapons: (Omit<Firing, "fired"> & { character: string; carried: { gear: number; item: string; fired: boolean }[] })[];
  /** The wounded, with whether they lost a body hit in this mission and who has treated them. */
  patients: (Health & { name: string; damaged: boolean; treatedBy: string[] })[];
}

export interface AftermathView {
  characters: AftermathCharacter[];
  aftermath: AftermathRulebook & {
    players: string[];
    /** What each participant wears and carries. */
    loadouts: { character: string; wear: string[]; carry: string[] }[];
    table: TableView;
  };
}

export function drawView(draw: Draw, catalogue: Catalogue, misfit?: string): DrawView {
  const { before: _before, after: _after, kitGear: _kitGear, deck, ...shown } = draw;
  return { ...shown, title: drawTitle(draw, catalogue), entered: deck === undefined, misfit };
}

export function characterViews({ records, rulebook }: AftermathContext): AftermathCharacter[] {
  const playerNames = new Map(
    players(records)
      .all()
      .map(({ id, name }) => [id, name]),
  );
  const owned = new Map<number, Gear[]>();
  for (const piece of gear(records).all()) {
    if (!isGone(piece)) owned.set(piece.owner, [...(owned.get(piece.owner) ?? []), piece]);
  }
  const view = (character: Character): AftermathCharacter => {
    const { id, name, retired, fate, died, epitaph } = character;
    const pieces = owned.get(id) ?? [];
    return {
      name,
      game: "aftermath",
      id,
      player: playerNames.get(character.player ?? 0),
      ...healthOf(character),
      hitsTaken: 0,
      skills: skillsOf(character),
      gear: pieces.map(({ id, item, condition, packs }) => ({
        id,
        item,
        condition: condition as GearView["condition"],
        packs,
      })),
      worth: pointsOf(
        rulebook.catalogue,
        character,
        pieces.map(({ item }) => item),
      ),
      retired,
      fate,
      died,
      epitaph,
    };
  };
  return characters(records).all().map(view);
}

/** Until the end the journal knows more than the tables; from then on the tables hold the healing too. */
export function live(character: AftermathCharacter, mission: AftermathMission, name: string): AftermathCharacter {
  const { status, hits, hitsTaken } = mission.play.standing(name, mission.now);
  if (mission.phase !== "running" && mission.phase !== "paused") return { ...character, hitsTaken };
  const { loadout, points } = mission.timeline.track(name).fighterAt(mission.now);
  const withPoints = (piece: GearView): GearView => ({
    ...piece,
    points: points[loadout.worn.findIndex((worn) => worn.gear === piece.id)],
  });
  return { ...character, status, hits, hitsTaken, gear: character.gear.map(withPoints) };
}

const RECENT_DRAWS = 20;

function tableView(context: AftermathContext, everyone: AftermathCharacter[]): TableView {
  const { records, mission } = context;
  const { catalogue, rules } = rulebookOf(context);
  const playedWith = withNewItems((mission ?? context).rulebook, catalogue).catalogue;
  const open = mission && mission.phase !== "setup" && mission.phase !== "closed" ? mission : undefined;
  const atTable = mission?.phase === "aftermath" ? mission : undefined;
  const drawn = open ? draws(records).all({ mission: open.id }) : draws(records).latest(RECENT_DRAWS).reverse();
  const unfit = atTable ? invalidDraws(context, atTable) : new Map<number, string>();
  const deck = deckOnTable(records);
  const seen = deck?.cards.slice(0, deck.dealt) ?? [];
  const entered = atTable ? drawn.filter((draw) => draw.deck === undefined) : [];
  const treatedBy = (patient: number): string[] =>
    drawn
      .filter((draw) => draw.kind === "heal" && draw.subjectId === patient && !draw.struck)
      .map(({ drawer }) => drawer);

  return {
    hashes: decks(records)
      .all({ revealed: false })
      .map(({ hash }) => hash),
    unseen: {
      program: FULL_DECK.filter((card) => !seen.includes(card)),
      real: unseenAfter(entered.map(({ cards }) => cards)),
    },
    checks: checksOwed(records, mission).map((check) => ({
      ...check,
      rule: checkRule(check.kind, itemById(playedWith, check.item) as Armour | Weapon, rules),
    })),
    draws: drawn.map((draw) => drawView(draw, catalogue, unfit.get(draw.id))),
    weapons: atTable ? weaponsView(atTable) : [],
    patients: (atTable ? everyone : [])
      .filter(({ status, hits, maxHits }) => status !== "dead" && hits < maxHits)
      .map((one) => ({
        name: one.name,
        ...healthOf(one as Health),
        damaged: wasDamaged(mission, one.id),
        treatedBy: treatedBy(one.id),
      })),
  };
}

function weaponsView(mission: AftermathMission): TableView["weapons"] {
  return [...mission.timeline.participants.values()]
    .filter(({ kit }) => kit.carried.length > 0)
    .map((participant) => {
      const { fired, ...rest } = firing(mission, participant);
      const carried = participant.kit.carried.map((weapon) => ({ ...weapon, fired: fired.includes(weapon) }));
      return { character: participant.name, carried, ...rest };
    });
}

export function view(context: AftermathContext, everyone: AftermathCharacter[]): AftermathView {
  const ids = (pieces: { item: string }[]): string[] => pieces.map(({ item }) => item);
  const participants = [...(context.mission?.timeline.participants.values() ?? [])];
  return {
    characters: everyone,
    aftermath: {
      ...rulebookOf(context),
      players: players(context.records)
        .all()
        .map(({ name }) => name),
      loadouts: participants.map(({ name, kit }) => ({
        character: name,
        wear: ids(kit.worn),
        carry: ids(kit.carried),
      })),
      table: tableView(context, everyone),
    },
  };
}
