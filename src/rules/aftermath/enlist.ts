import type { Game, Joining } from "../game.ts";
import { refuse } from "../refusal.ts";
import {
  type AftermathContext,
  type AftermathParts,
  characterCalled,
  type Gear,
  ownedBy,
  requireItem,
  rulebookOf,
  skillsOf,
} from "./campaign.ts";
import { type Armour, type Catalogue, type Item, itemById, SLOTS } from "./catalogue.ts";
import { clash } from "./wearing.ts";
import type { Loadout } from "./wounds.ts";

type Enlisted = ReturnType<Game<AftermathParts>["enlist"]>;

const NO_SKILLS = { medical: 0, weaponRepair: 0, armourRepair: 0 };

export function enlist(context: AftermathContext, joining: Joining): Enlisted {
  const { catalogue, rules } = rulebookOf(context);
  if (joining.crew) {
    const hits = joining.hits ?? rules.startingHits;
    const lent = (joining.wear ?? []).map((item) => ({ id: 0, item: requireKind(catalogue, item, "armour").id }));
    const { worn, reminders } = dress(joining.character, lent, catalogue);
    const kit: Loadout = { hits, maxHits: hits, skills: NO_SKILLS, worn, carried: [], owned: [], crew: true };
    return { name: joining.character, kit, reminders };
  }

  const character = characterCalled(context, joining.character);
  const { name, hits, maxHits } = character;
  if (joining.hits !== undefined) refuse("not-crew", `Only crew are given hits at check-in. ${name} has ${hits}.`);
  if (character.status === "dead") refuse("dead", `${name} is dead, and cannot join a mission.`);
  if (character.retired) refuse("retired", `${name} has retired, and cannot join a mission.`);
  if (hits === 0) refuse("no-hits", `${name} is on 0 hits, and sits out until healed in an aftermath.`);

  const owned = ownedBy(context.records, character.id);
  const { worn, reminders } = dress(name, pick(name, owned, "armour", joining.wear, catalogue), catalogue);
  const carried = pick(name, owned, "weapon", joining.carry, catalogue).map(({ id, item }) => ({ gear: id, item }));
  const kit: Loadout = {
    hits,
    maxHits,
    skills: skillsOf(character),
    worn,
    carried,
    owned: owned.map(({ id, item, condition, packs }) => ({ gear: id, item, condition, packs })),
  };
  return { name, character: character.id, kit, reminders };
}

function requireKind(catalogue: Catalogue, typed: string, kind: "armour" | "weapon"): Item {
  const item = requireItem(catalogue, typed);
  return item.kind === kind
    ? item
    : refuse("wrong-item", `${item.name} is not ${kind === "armour" ? "armour" : "a weapon"}.`);
}

const isUsable = (one: Gear): boolean => one.condition === "ok" && one.packs !== 0;

function pick(
  name: string,
  owned: Gear[],
  kind: "armour" | "weapon",
  wanted: string[] | undefined,
  catalogue: Catalogue,
): Gear[] {
  if (!wanted) return owned.filter((one) => itemById(catalogue, one.item)?.kind === kind && isUsable(one));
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

function dress(
  name: string,
  pieces: Pick<Gear, "id" | "item">[],
  catalogue: Catalogue,
): Pick<Loadout, "worn"> & { reminders: string[] } {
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
