import { z } from "zod";
import { rowAt } from "../campaign-log/fold.ts";
import { field } from "../fields.ts";
import type { Enlisted, Joining } from "../game.ts";
import { refuse } from "../refusal.ts";
import type { Participant } from "../timeline/roster.ts";
import {
  type AftermathContext,
  type AftermathParts,
  characterCalled,
  ownedAt,
  playedUnder,
  requireItem,
  skillsOf,
} from "./campaign.ts";
import { type Armour, type Catalogue, type Item, itemById, SLOTS } from "./catalogue.ts";
import type { Character, Gear } from "./rows.ts";
import { CHARACTERS } from "./tables.ts";
import { clash } from "./wearing.ts";
import type { Loadout } from "./wounds.ts";

const items = z.array(field.label).max(50).optional();

export const checkInChoices = { wear: items, carry: items, hits: field.hits.optional() };
export type CheckInChoices = z.output<z.ZodObject<typeof checkInChoices>>;

const NO_SKILLS = { medical: 0, weaponRepair: 0, armourRepair: 0 };

/** A check-in takes the sheet as it is now or, once the mission has ended, as it was then. */
export function sheetForCheckIn(
  { records, mission }: AftermathContext,
  id: number,
): { character: Character; owned: ReturnType<typeof ownedAt> } {
  const place = mission?.timeline.clock.end?.id ?? Number.POSITIVE_INFINITY;
  const character = rowAt(records, CHARACTERS, id, place) ?? refuse("unknown-character", "That character is deleted.");
  return { character, owned: ownedAt(records, id, place) };
}

function requireFit({ name, status, retired, hits }: Character): void {
  if (status === "dead") refuse("dead", `${name} is dead, and cannot join a mission.`);
  if (retired) refuse("retired", `${name} has retired, and cannot join a mission.`);
  if (hits === 0) refuse("no-hits", `${name} is on 0 hits, and sits out until healed in an aftermath.`);
}

export function enlist(
  context: AftermathContext,
  joining: Joining & CheckInChoices,
  was?: Participant<Loadout>,
): Enlisted<AftermathParts> {
  const { catalogue, rules } = playedUnder(context);
  if (joining.crew) {
    const name = was?.name ?? joining.character;
    const hits = joining.hits ?? was?.loadout.hits ?? rules.startingHits;
    const wear = joining.wear ?? was?.loadout.worn.map(({ item }) => item) ?? [];
    const lent = wear.map((item) => ({ id: 0, item: requireKind(catalogue, item, "armour").id }));
    const { worn, reminders } = dress(name, lent, catalogue);
    return { name, loadout: { hits, maxHits: hits, skills: NO_SKILLS, worn, carried: [], crew: true }, reminders };
  }

  const { character, owned } = sheetForCheckIn(
    context,
    was?.character ?? characterCalled(context, joining.character).id,
  );
  const name = was?.name ?? character.name;
  // Once the mission has started, a correction changes the gear and leaves the hits and skills that they set out with.
  const setOutWith = context.mission?.phase === "setup" ? undefined : was?.loadout;
  const { hits, maxHits, skills } = setOutWith ?? { ...character, skills: skillsOf(character) };
  if (joining.hits !== undefined) refuse("not-crew", `Only crew are given hits at check-in. ${name} has ${hits}.`);
  if (!setOutWith) requireFit(character);

  const chosen = (kind: "armour" | "weapon", wanted?: string[], had?: { gear: number; item: string }[]): Piece[] => {
    if (wanted) return pick(name, owned, kind, wanted, catalogue);
    if (had && setOutWith) return had.map(({ gear, item }) => ({ id: gear, item }));
    const usable = owned.filter((one) => itemById(catalogue, one.item)?.kind === kind && isUsable(one) && !one.later);
    return had ? had.flatMap(({ gear }) => usable.find(({ id }) => id === gear) ?? []) : usable;
  };
  const { worn, reminders } = dress(name, chosen("armour", joining.wear, was?.loadout.worn), catalogue);
  const carried = chosen("weapon", joining.carry, was?.loadout.carried).map(({ id, item }) => ({ gear: id, item }));
  return { name, character: character.id, loadout: { hits, maxHits, skills, worn, carried }, reminders };
}

type Piece = Pick<Gear, "id" | "item">;

function requireKind(catalogue: Catalogue, typed: string, kind: "armour" | "weapon"): Item {
  const item = requireItem(catalogue, typed);
  return item.kind === kind
    ? item
    : refuse("wrong-item", `${item.name} is not ${kind === "armour" ? "armour" : "a weapon"}.`);
}

const isUsable = (one: Gear): boolean => one.condition === "ok" && one.packs !== 0;

function pick(name: string, owned: Gear[], kind: "armour" | "weapon", wanted: string[], catalogue: Catalogue): Gear[] {
  const picked: Gear[] = [];
  for (const typed of wanted) {
    const item = requireKind(catalogue, typed, kind);
    const copies = owned.filter((one) => one.item === item.id && !picked.includes(one));
    const usable = copies.find(isUsable);
    if (copies.length === 0)
      refuse("not-owned", `${name} has no ${item.name} to ${kind === "armour" ? "wear" : "carry"}.`);
    if (!usable) {
      refuse(
        "unusable",
        `${name}'s ${item.name} ${copies[0]?.condition === "ok" ? "has no ammunition pack" : "is broken"}.`,
      );
    }
    picked.push(usable);
  }
  return picked;
}

function dress(name: string, pieces: Piece[], catalogue: Catalogue): Pick<Loadout, "worn"> & { reminders: string[] } {
  const armour = pieces
    .map(({ id, item }) => ({ ...(itemById(catalogue, item) as Armour), gear: id }))
    .sort((one, other) => SLOTS.indexOf(one.slot) - SLOTS.indexOf(other.slot));
  const why = clash(armour);
  if (why) refuse("armour-clash", `${name} cannot wear all of that: ${why}. Choose what to wear.`);
  return {
    worn: armour.map(({ gear, id, absorbs, regenerates }) => ({ gear, item: id, absorbs, regenerates })),
    reminders: armour.flatMap((item) => (item.needs ? [`${item.name} needs ${item.needs}.`] : [])),
  };
}
