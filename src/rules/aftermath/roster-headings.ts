import { lettersOf } from "../words.ts";

/** Each column's standard heading, followed by its accepted aliases. */
const HEADINGS = {
  name: ["Name", "Character", "Character name"],
  player: ["Player", "Player name", "Played by"],
  hits: ["Hits", "Body hits", "Hit points", "HP"],
  maxHits: ["Max Hits", "Maximum hits"],
  medical: ["Medical", "Medic", "Medicine"],
  weaponRepair: ["Weapon Repair", "Weapons repair", "Gun repair"],
  armourRepair: ["Armour Repair", "Armor repair"],
  gear: ["Gear", "Equipment", "Items", "Item", "Weapon", "Weapons", "Armour", "Armor", "Kit", "Kits"],
  goods: ["Goods"],
  status: ["Status"],
  retired: ["Retired"],
  died: ["Died"],
  fate: ["Fate"],
  epitaph: ["Epitaph"],
  biography: ["Biography", "Bio"],
} as const;

/** A column that every club's roster has. */
export type Column = keyof typeof HEADINGS;

export const STANDARD_COLUMNS = Object.keys(HEADINGS) as Column[];

export const headingOf = (column: Column): string => HEADINGS[column][0];

const BY_LETTERS = new Map(
  STANDARD_COLUMNS.flatMap((column) => HEADINGS[column].map((text) => [lettersOf(text), column])),
);

/** Also recognises variants such as `Medical (0-3)`, `Medical skill` and `Gear 2`. */
export function columnOf(heading: string): Column | undefined {
  const letters = lettersOf(heading.slice(0, 100).replace(/\(.*\)/, ""));
  return BY_LETTERS.get(letters) ?? BY_LETTERS.get(letters.replace(/(skill|level|\d+)$/, ""));
}
