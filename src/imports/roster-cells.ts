import { type Catalogue, itemCalled, LEVEL_NAMES, SKILLS, type Skill } from "../rules/aftermath/catalogue.ts";
import { MAX_GEAR } from "../rules/aftermath/commands/gear.ts";
import type { Health } from "../rules/aftermath/outcomes.ts";
import { Refusal, refuse } from "../rules/refusal.ts";
import { nameKey } from "../rules/words.ts";
import { type Column, headingOf, type SheetRow } from "./roster-sheet.ts";
import { lettersOf, meant } from "./spelling.ts";

interface Piece {
  item: string;
  condition?: "ok" | "broken";
  packs?: number;
}

/** The fields of `character.create` for one row, with every fault in its cells. */
export interface Reading {
  fields: { gear?: unknown[] };
  faults: string[];
}

const NOTHING = /^(|[-–—]+|none|no|nil|n\/?a)$/i;
const MEDICS: Record<string, number> = { firstaider: 1, nurse: 2, paramedic: 2, doctor: 3 };
const STATUSES: Record<string, Health["status"]> = { up: "up", wounded: "up", stable: "stable", dead: "dead" };
const YES = /^(yes|y|true|1|x)$/i;
const NO = /^(n|false|0)$/i;
const MAX_GEAR_TEXT = 20_000;

export const quoted = (text: string): string => `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;

function wrong(column: Column, text: string, remedy: string): never {
  return refuse("bad-roster", `${headingOf(column)} is ${quoted(text)}. ${remedy}`);
}

/** A spreadsheet may save 3 as `3.00` or `3,00`. Three zeros could as well be a thousands mark, so are not read. */
function wholeNumber(text: string): number | undefined {
  const digits = /^(\d{1,6})(?:[.,]0{1,2})?(?:E\+0+)?$/i.exec(text.normalize("NFKC").trim())?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** `2`, `Level 2`, `practitioner`, or both as in `2 (practitioner)`. */
function levelOf(skill: Skill, text: string): number {
  if (NOTHING.test(text)) return 0;
  const names = new Map<string, number>(LEVEL_NAMES.map((name, level) => [name, level]));
  if (skill === "medical") for (const [name, level] of Object.entries(MEDICS)) names.set(name, level);
  const parts = text.replace(/^(level|lvl)\s*/i, "").split(/[()]/);
  const [level, ...more] = parts.filter(Boolean).map((part) => wholeNumber(part) ?? names.get(lettersOf(part)));
  if (level !== undefined && level <= 3 && more.every((other) => other === level)) return level;
  return wrong(skill, text, "Write a level from 0 to 3, or novice, trainee, practitioner or master.");
}

function hitsOf(column: Column, text: string, least: number, most: number): number {
  const hits = wholeNumber(text) ?? -1;
  return hits >= least && hits <= most ? hits : wrong(column, text, `Write a whole number from ${least} to ${most}.`);
}

function withNotes(piece: Piece, notes: string, typed: string): Piece {
  for (const note of notes.split(/[,;]/).map(nameKey).filter(Boolean)) {
    const packs = /^(\d{1,4}|no) ?packs?$/.exec(note)?.[1];
    if (packs) piece.packs = Number(packs) || 0;
    else if (note === "broken" || note === "ok") piece.condition = note;
    else refuse("bad-roster", `${quoted(typed)} has a note that is not known. Write one such as (broken, 2 packs).`);
  }
  return piece;
}

/** `Revolver`, `Revolver (broken, 2 packs)`, `2 x First aid kit` or `First aid kit x2`. */
function piecesOf(typed: string, catalogue: Catalogue): Piece[] {
  const whole = itemCalled(catalogue, typed);
  if (whole) return [{ item: whole.id }];
  const form = /^(?:([1-9]\d?) ?[x×]? )?(.*?)(?: [x×] ?([1-9]\d?))? ?(?:\((.*)\))?$/is;
  const [, before, name = "", after, notes = ""] = form.exec(typed) ?? [];
  const item = itemCalled(catalogue, name) ?? itemCalled(catalogue, name.replace(/s$/i, ""));
  if (item) return Array(Number(before ?? after ?? 1)).fill(withNotes({ item: item.id }, notes, typed));
  const guess = meant(
    name,
    catalogue.items.map((one) => one.name),
  );
  const remedy = guess ? `If it is ${guess}, correct the spelling; if not,` : "Check the spelling, or";
  return refuse("bad-roster", `there is no item ${quoted(name)}. ${remedy} add it under catalogue: in the config.`);
}

function gearList(text: string): string[] {
  if (text.length > MAX_GEAR_TEXT) wrong("gear", text, `It may be ${MAX_GEAR_TEXT} characters long at most.`);
  const parts = text.match(/(?:\([^()]{0,100}\)|[^,;\r\n])+/g) ?? [];
  const list = parts.map((part) => part.trim().replace(/\s+/g, " ")).filter((part) => !NOTHING.test(part));
  return list.length > MAX_GEAR ? wrong("gear", text, `A character may own ${MAX_GEAR} items at most.`) : list;
}

/** A row with any of the columns that an export adds is imported as a veteran, with its wounds and status. */
function healthOf(cells: SheetRow["cells"], startingHits: number): object {
  const given = (text = ""): string | undefined => (NOTHING.test(text) ? undefined : text);
  const [, left = given(cells.hits), outOf = given(cells.maxHits)] =
    /^(\d+) ?(?:\/|of) ?(\d+)$/i.exec(cells.hits ?? "") ?? [];
  const { status: said = "", retired: mark = "", died, fate, epitaph } = cells;
  if (!YES.test(mark) && !NO.test(mark) && given(mark)) wrong("retired", mark, "Write yes or no.");
  const retired = YES.test(mark) || nameKey(said) === "retired";
  const open = !given(said) || /^(alive|active|retired)$/i.test(said);
  if (!open && !Object.hasOwn(STATUSES, nameKey(said))) wrong("status", said, "Write up, stable, dead or retired.");
  const status = open ? undefined : STATUSES[nameKey(said)];
  if (status !== "dead" && given(died)) wrong("died", died ?? "", "Set Status to dead, or empty that cell.");
  if (!outOf && !retired && (status ?? "up") === "up") return { hits: left && hitsOf("hits", left, 1, 1000) };

  const down = status === "dead" || status === "stable";
  const stated = left ? hitsOf("hits", left, 0, 10_000) : undefined;
  const maxHits = outOf ? hitsOf("maxHits", outOf, 1, 10_000) : stated || startingHits;
  const hits = down && !outOf ? 0 : (stated ?? (down ? 0 : maxHits));
  const past = { died: given(died), fate, epitaph };
  return { veteran: { status: status ?? (hits > 0 ? "up" : "stable"), hits, maxHits, retired, ...past } };
}

export function characterOf({ cells, fault }: SheetRow, catalogue: Catalogue, startingHits: number): Reading {
  if (fault) return { fields: {}, faults: [fault] };
  const faults = cells.name ? [] : ["it has no name. Give it one, or delete the row."];
  const noting = <Value>(read: () => Value): Value | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(error.message);
      return undefined;
    }
  };
  const fields = {
    name: cells.name,
    player: cells.player,
    biography: cells.biography,
    ...noting(() => healthOf(cells, startingHits)),
    skills: Object.fromEntries(SKILLS.map((skill) => [skill, noting(() => levelOf(skill, cells[skill] ?? ""))])),
    gear: noting(() => gearList(cells.gear ?? ""))?.flatMap((typed) => noting(() => piecesOf(typed, catalogue)) ?? []),
  };
  return { fields, faults };
}
