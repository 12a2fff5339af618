import { z } from "zod";
import { contextFor } from "../referee/missions/context.ts";
import { MAX_ROSTER_BYTES, type RosterFile, type RosterOutcome } from "../referee/ports/campaign-files.ts";
import { dryRun } from "../referee/queue/dry-run.ts";
import { type Actor, execute } from "../referee/queue/execute.ts";
import type { Referee } from "../referee/referee.ts";
import { aftermath } from "../rules/aftermath/game.ts";
import type { AftermathRulebook } from "../rules/aftermath/settings.ts";
import type { AftermathCharacter } from "../rules/aftermath/views.ts";
import { GAMES } from "../rules/games.ts";
import { Refusal, refuse } from "../rules/refusal.ts";
import { nameKey } from "../rules/words.ts";
import { characterOf, quoted, type Reading } from "./roster-cells.ts";
import { readSheet } from "./roster-sheet.ts";
import { utf8 } from "./text.ts";

/** An import blocks the processing of hits, so the limits are lower during a mission. */
const LIMITS = {
  usual: {
    bytes: MAX_ROSTER_BYTES,
    rows: 25_000,
    characters: 10_000,
    items: 50_000,
    remedy: "Split it into smaller files.",
  },
  underWay: {
    bytes: 100_000,
    rows: 2500,
    characters: 500,
    items: 2500,
    remedy: "Import it once the mission has ended.",
  },
};
const MAX_FAULTS = 200;

interface Recruit {
  /** Where in the file, for a person to find it. */
  place: string;
  name?: string;
  read(): Reading;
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
    return { place: `entry ${at + 1}`, name: rest.name, read: () => ({ fields, faults: [] }) };
  });
}

function recruitsIn(
  { name, bytes }: RosterFile,
  book: AftermathRulebook,
  maxRows: number,
): { recruits: Recruit[]; warnings: string[] } {
  if (/\.json$/i.test(name)) return { recruits: fromJson(utf8(bytes, name), name), warnings: [] };
  const { rows, warnings } = readSheet(utf8(bytes, name, "sheet"), name, maxRows);
  const recruits = rows.map((row) => ({
    place: `row ${row.row}`,
    name: row.cells.name,
    read: () => characterOf(row, book.catalogue, book.rules.startingHits),
  }));
  return { recruits, warnings };
}

function create(referee: Referee, fields: object, actor: Actor): string[] {
  try {
    referee.store.atomically(() => execute(referee, { ...fields, type: "character.create", id: undefined }, actor));
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.reasons.length > 0 ? error.reasons : [error.message];
  }
}

function addAll(referee: Referee, file: RosterFile, actor: Actor): RosterOutcome {
  const [game] = GAMES;
  const context = contextFor(referee, game);
  const limits = referee.mission?.underWay ? LIMITS.underWay : LIMITS.usual;
  const requireWithin = (count: number, unit: "bytes" | "characters" | "items"): void => {
    if (count > limits[unit])
      refuse("too-large", `${file.name} has more than ${limits[unit]} ${unit}. ${limits.remedy}`);
  };
  requireWithin(file.bytes.length, "bytes");
  const { recruits, warnings } = recruitsIn(file, aftermath.rulebook(referee.settings, referee.store), limits.rows);
  requireWithin(recruits.length, "characters");

  const before = new Map(game.characters(context).map(({ name }) => [nameKey(name), name]));
  const seen = new Map<string, { place: string; fields: string }>();
  const [already, faults]: [string[], string[]] = [[], []];
  let items = 0;
  for (const { place, name = "", read } of recruits) {
    if (faults.length >= MAX_FAULTS) break;
    const { fields, faults: own } = read();
    items += fields.gear?.length ?? 0;
    requireWithin(items, "items");
    const [key, rest] = [nameKey(name), JSON.stringify({ ...fields, name: undefined })];
    const [twin, known] = [key ? seen.get(key) : undefined, before.get(key)];
    const where = `${place}${name ? ` (${quoted(name)})` : ""}`;
    if (!twin) seen.set(key, { place, fields: rest });
    if (twin?.fields === rest) warnings.push(`Read once: ${where} repeats ${twin.place}.`);
    else if (twin) own.push(`${twin.place} has the same name. Rename one, or delete one.`);
    else if (known) already.push(known);
    else if (own.length === 0) own.push(...create(referee, fields, actor));
    faults.push(...own.map((fault) => `In ${where}: ${fault}`));
  }
  if (faults.length > 0) {
    const more = faults.length >= MAX_FAULTS ? ["There may be more further down."] : [];
    const reasons = [...faults.slice(0, MAX_FAULTS), ...more];
    refuse("bad-roster", `Nothing was added from ${file.name}. Put this right, and import it again.`, reasons);
  }
  const added = game.characters(context).filter(({ name }) => !before.has(nameKey(name))) as AftermathCharacter[];
  return { added, already, warnings };
}

/** Adds a roster's characters. If any row is bad, it throws with all the faults and the caller must roll back. */
export function importRoster(referee: Referee, file: RosterFile, actor: Actor, preview: boolean): RosterOutcome {
  return preview ? dryRun(referee, () => addAll(referee, file, actor)) : addAll(referee, file, actor);
}
