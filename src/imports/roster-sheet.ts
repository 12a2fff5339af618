import { CsvError, type Options, parse } from "csv-parse/sync";
import { unguardCell } from "../referee/ports/campaign-files.ts";
import { refuse } from "../rules/refusal.ts";
import { listed } from "../rules/words.ts";
import { lettersOf, meant } from "./spelling.ts";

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
  status: ["Status"],
  retired: ["Retired"],
  died: ["Died"],
  fate: ["Fate"],
  epitaph: ["Epitaph"],
  biography: ["Biography", "Bio"],
} as const;

export type Column = keyof typeof HEADINGS;

export interface SheetRow {
  /** As a spreadsheet numbers it. */
  row: number;
  /** Empty cells are absent. */
  cells: Partial<Record<Column, string>>;
  /** Why its cells cannot be matched with the headings. */
  fault?: string;
}

export const headingOf = (column: Column): string => HEADINGS[column][0];

const COLUMNS = Object.keys(HEADINGS) as Column[];
const BY_LETTERS = new Map(COLUMNS.flatMap((column) => HEADINGS[column].map((text) => [lettersOf(text), column])));
const DELIMITERS = [",", ";", "\t", "|"];
const MAX_TITLE_ROWS = 50;
const MAX_COLUMNS = 1024;
/** Shorter headings are not checked for typos, since one changed letter makes another real word: Game, Year, Date. */
const SHORTEST_MISSPELLING = 6;

/** Also recognises variants such as `Medical (0-3)`, `Medical skill` and `Gear 2`. */
function columnOf(heading: string): Column | undefined {
  const letters = lettersOf(heading.slice(0, 100).replace(/\(.*\)/, ""));
  return BY_LETTERS.get(letters) ?? BY_LETTERS.get(letters.replace(/(skill|level|\d+)$/, ""));
}

function records(text: string, delimiter: string, options: Options): string[][] {
  const lenient = { relax_quotes: true, relax_column_count: true, ltrim: true, record_delimiter: ["\r\n", "\n", "\r"] };
  const rows = parse(text, { ...lenient, delimiter, ignore_last_delimiters: MAX_COLUMNS, ...options }) as string[][];
  return rows.map((cells) => cells.map((cell) => cell.trim()));
}

/** Picks the delimiter and row with the most known headings, which must include Name. Rows above it are ignored. */
function findHeader(text: string, file: string): { delimiter: string; place: number } {
  const candidates = DELIMITERS.flatMap((delimiter) =>
    records(text, delimiter, { to: MAX_TITLE_ROWS + 1, skip_records_with_error: true }).map((cells, place) => {
      const columns = new Set(cells.flatMap((cell) => columnOf(cell) ?? []));
      return { delimiter, place, score: columns.has("name") ? columns.size : 0 };
    }),
  );
  const [best] = candidates.sort((one, other) => other.score - one.score);
  if (best?.score) return best;
  const usual = "Name, Player, Hits, Medical, Weapon Repair, Armour Repair, Gear";
  return refuse(
    "bad-roster",
    `${file} has no column headed Name. Put a row of headings above the characters: ${usual}.`,
  );
}

/** Warns about unknown headings. Refuses duplicate or misspelt ones, which would silently lose a column's data. */
function checkHeader(header: string[], place: string): string[] {
  const columns = header.map(columnOf);
  const twice = columns.find((column, at) => column && column !== "gear" && columns.indexOf(column) < at);
  if (twice) {
    const both = listed(header.filter((_, at) => columns[at] === twice).map((heading) => `"${heading}"`));
    refuse("bad-roster", `${place}: ${both} each mean ${headingOf(twice)}. Remove one, or give it another heading.`);
  }
  const strange = header.filter((heading, at) => heading && !columns[at]);
  const missing = COLUMNS.filter((column) => !columns.includes(column)).map(headingOf);
  for (const heading of strange.filter(({ length }) => length >= SHORTEST_MISSPELLING)) {
    const right = meant(heading, missing);
    if (right)
      refuse("bad-roster", `${place}: is the heading "${heading}" meant to be ${right}? Correct or remove it.`);
  }
  return strange.length > 0 ? [`Not read, since a roster has no such column: ${listed(strange)}.`] : [];
}

function rowOf(header: string[], delimiter: string): (texts: string[], row: number) => SheetRow {
  const columns = header.map(columnOf);
  const last = header.findLastIndex(Boolean);
  return (texts, row) => {
    const read: SheetRow = { row, cells: {} };
    for (const [at, text] of texts.entries()) {
      // A list of gear that was typed without quotes runs on past the last heading.
      const column = at > last && columns[last] === "gear" ? "gear" : columns[at];
      if (!text) continue;
      if (column) read.cells[column] = read.cells[column] ? `${read.cells[column]}\n${text}` : unguardCell(text);
      else if (at > last)
        read.fault = `it has more cells than headings. Put quotes around any cell with "${delimiter}" in it.`;
    }
    if ([read.cells.name, read.cells.player].some((text = "") => /[\r\n]/.test(text) && text.includes(delimiter))) {
      return { row, cells: {}, fault: "a name runs on into the next row. Close or remove its quotation mark." };
    }
    return read;
  };
}

function isTotals({ cells }: Pick<SheetRow, "cells"> = { cells: {} }): boolean {
  return (
    /^((grand )?totals?|sum):?$/i.test(cells.name ?? "") &&
    !cells.status &&
    !/\p{L}/u.test(`${cells.player ?? ""}${cells.gear ?? ""}`)
  );
}

/** Reads a roster as a spreadsheet or a person saved it. */
export function readSheet(text: string, file: string, maxRows: number): { rows: SheetRow[]; warnings: string[] } {
  try {
    const { delimiter, place } = findHeader(text, file);
    const all = records(text, delimiter, { to: maxRows + 1 });
    if (all.length > maxRows)
      refuse("too-large", `${file} has more than ${maxRows} rows. Delete the empty ones, or split it.`);
    const header = all[place] ?? [];
    const warnings = checkHeader(header, `${file}, row ${place + 1}`);
    const read = rowOf(header, delimiter);
    // Two sheets pasted together repeat the headings, and a table copied from a chat ends in a code fence.
    const isNotData = (texts: string[]): boolean =>
      (header.length > 1 && texts.join() === header.join()) || texts.join("") === "```";
    const rows = all
      .flatMap((texts, at) => (at <= place || isNotData(texts) ? [] : [read(texts, at + 1)]))
      .filter(({ cells, fault }) => fault || Object.keys(cells).length > 0);
    if (isTotals(rows.at(-1))) warnings.push(`Not read, since it holds totals: row ${rows.pop()?.row}.`);
    return { rows, warnings };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const row = Number(error.records) + 1;
    return refuse("bad-roster", `${file}, row ${row}: a quotation mark is never closed. Close it, or remove it.`);
  }
}
