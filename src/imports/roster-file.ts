import { z } from "zod";
import type { RosterFile } from "../referee/ports/campaign-files.ts";
import type { AftermathRulebook } from "../rules/aftermath/settings.ts";
import { refuse } from "../rules/refusal.ts";
import { characterOf, type Reading } from "./roster-cells.ts";
import { readSheet } from "./roster-sheet.ts";
import { utf8 } from "./text.ts";

const LIMITS = { rows: 25_000, characters: 10_000, items: 50_000 };

export interface Recruit extends Reading {
  /** Where in the file, for a person to find it. */
  place: string;
  name?: string;
}

/** A roster file, read but not yet checked against the campaign. */
export interface Roster {
  file: string;
  recruits: Recruit[];
  warnings: string[];
}

const exported = z.array(z.looseObject({ name: z.string(), gear: z.array(z.unknown()).optional() }));

function fromJson(text: string, file: string): Recruit[] {
  let entries: z.output<typeof exported>;
  try {
    entries = exported.parse(JSON.parse(text));
  } catch {
    refuse("bad-roster", `${file} is not a roster as "aftermath export roster --json" writes it.`);
  }
  return entries.map(({ status, hits, maxHits, retired, died, fate, epitaph, ...rest }, at) => {
    const fields = { ...rest, veteran: { status, hits, maxHits, retired, died, fate, epitaph } };
    return { place: `entry ${at + 1}`, name: rest.name, fields, faults: [] };
  });
}

export function readRoster({ name: file, bytes }: RosterFile, { catalogue, rules }: AftermathRulebook): Roster {
  const requireWithin = (count: number, unit: keyof typeof LIMITS): void => {
    if (count > LIMITS[unit])
      refuse("too-large", `${file} has more than ${LIMITS[unit]} ${unit}. Split it into smaller files.`);
  };
  let items = 0;
  const counted = (recruit: Recruit): Recruit => {
    items += recruit.fields.gear?.length ?? 0;
    requireWithin(items, "items");
    return recruit;
  };
  if (/\.json$/i.test(file)) {
    const recruits = fromJson(utf8(bytes, file), file);
    requireWithin(recruits.length, "characters");
    return { file, recruits: recruits.map(counted), warnings: [] };
  }
  const { rows, warnings } = readSheet(utf8(bytes, file, "sheet"), file, LIMITS.rows);
  requireWithin(rows.length, "characters");
  const recruits = rows.map((row) =>
    counted({ place: `row ${row.row}`, name: row.cells.name, ...characterOf(row, catalogue, rules.startingHits) }),
  );
  return { file, recruits, warnings };
}
