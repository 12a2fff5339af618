import type { Archive } from "../referee/views/archive.ts";
import { type Catalogue, itemName } from "../rules/aftermath/catalogue.ts";
import type { CharacterPage } from "../rules/aftermath/character-page.ts";
import type { GearView } from "../rules/aftermath/views.ts";
import { counted } from "../rules/words.ts";
import type { Table } from "./export.ts";

type Piece = Pick<GearView, "item" | "condition" | "packs">;
type Sheet = Omit<CharacterPage, "id" | "game" | "gear" | "hitsTaken" | "worth" | "created" | Past> & { gear: Piece[] };
type Past = "missions" | "draws" | "history";

function sheetOf(page: CharacterPage): Sheet {
  const { name, player, status, hits, maxHits, skills, retired, died, fate, epitaph, biography } = page;
  const gear = page.gear.map(({ item, condition, packs }) => ({ item, condition, packs }));
  return { name, player, status, hits, maxHits, skills, gear, retired, died, fate, epitaph, biography };
}

function pieceText({ item, condition, packs = 1 }: Piece, catalogue: Catalogue): string {
  const name = itemName(catalogue, item);
  const notes = [...(condition === "broken" ? ["broken"] : []), ...(packs === 1 ? [] : [counted(packs, "pack")])];
  // A custom item name may contain the gear list's separators. Then use the item's id, which never does.
  const plain = /^\p{L}[^,;()\r\n]*$/u.test(name) && !/ [x×] ?\d+$/i.test(name) ? name : item;
  return notes.length > 0 ? `${plain} (${notes.join(", ")})` : plain;
}

/** The campaign's characters. Wounds from a mission appear only once that mission has ended. */
export function rosterTable(archive: Archive): Table<Sheet> {
  const { catalogue } = archive.state().aftermath;
  return {
    entries: (archive.query("aftermath", "characters") as CharacterPage[]).map(sheetOf),
    columns: {
      Name: (one) => one.name,
      Player: (one) => one.player,
      Hits: (one) => one.hits,
      "Max Hits": (one) => one.maxHits,
      Medical: (one) => one.skills.medical,
      "Weapon Repair": (one) => one.skills.weaponRepair,
      "Armour Repair": (one) => one.skills.armourRepair,
      Gear: (one) => one.gear.map((piece) => pieceText(piece, catalogue)).join(", "),
      Status: (one) => one.status,
      Retired: (one) => one.retired,
      Died: (one) => one.died,
      Fate: (one) => one.fate,
      Epitaph: (one) => one.epitaph,
      Biography: (one) => one.biography,
    },
  };
}
