import { orHigher } from "../../../rules/aftermath/cards.ts";
import type { Item, Skills } from "../../../rules/aftermath/catalogue.ts";
import { SKILL_NAMES, SKILLS } from "../../../rules/aftermath/catalogue.ts";
import { dayText } from "../../../rules/dates.ts";
import { counted, joined } from "../../../rules/words.ts";

export const characterPath = ({ id }: { id: number }): string => `/campaign/characters/${id}`;

export const dayOf = (date: string): string => dayText(date, "short");

export function skillsText({ skills }: { skills: Partial<Skills> }): string {
  return joined(...SKILLS.map((skill) => !!skills[skill] && `${SKILL_NAMES[skill]} ${skills[skill]}`));
}

/** What an item does in play. */
export function itemText(item: Item): string {
  if (item.kind === "armour")
    return joined(item.slot, `absorbs ${item.absorbs}`, `damaged on ${orHigher(item.damagedOn)}`);
  if (item.kind === "weapon") return joined(item.grade, `disabled on ${orHigher(item.disabledOn)}`);
  return joined(`${counted(item.cards, "more card")} for ${SKILL_NAMES[item.skill]}`, item.usedUp ? "one use" : "kept");
}
