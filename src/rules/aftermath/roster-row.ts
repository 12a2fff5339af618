import { counted } from "../words.ts";
import { type Catalogue, itemName } from "./catalogue.ts";
import type { CharacterPage } from "./character-page.ts";
import type { Goods } from "./goods.ts";
import type { Column } from "./roster-headings.ts";
import type { GearView } from "./views.ts";

export function pieceText({ item, condition, packs = 1 }: Omit<GearView, "id">, catalogue: Catalogue): string {
  const name = itemName(catalogue, item);
  const notes = [...(condition === "broken" ? ["broken"] : []), ...(packs === 1 ? [] : [counted(packs, "pack")])];
  // A custom item name may contain the gear list's separators. Then use the item's id, which never does.
  const plain = /^\p{L}[^,;()\r\n]*$/u.test(name) && !/ [x×] ?\d+$/i.test(name) ? name : item;
  return notes.length > 0 ? `${plain} (${notes.join(", ")})` : plain;
}

const goodsText = ({ name, count }: Goods): string =>
  `${count} x ${/[,;"\r\n]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name}`;

/** A character's cells in a roster, in a form that an import reads back. */
export function rosterRow(
  one: Omit<CharacterPage, "missions" | "draws" | "history">,
  catalogue: Catalogue,
): Record<Column, string | number | boolean | undefined> {
  const { name, player, hits, maxHits, skills, status, retired, died, fate, epitaph, biography } = one;
  const gear = one.gear.map((piece) => pieceText(piece, catalogue)).join(", ");
  const goods = one.goods.map(goodsText).join(", ");
  return { name, player, hits, maxHits, ...skills, gear, goods, status, retired, died, fate, epitaph, biography };
}
