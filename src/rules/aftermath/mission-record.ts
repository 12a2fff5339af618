import { foldMission, logTable, type MissionSteps } from "../campaign-log/fold.ts";
import type { Records } from "../records.ts";
import { type AftermathContext, type AftermathMission, ownedAt } from "./campaign.ts";
import type { Character, CharacterChange, Gear, GearChange } from "./rows.ts";
import { CHARACTERS, GEAR } from "./tables.ts";

/** The characters and items that a mission touched, folded from its own entries in the campaign's log. */
export interface MissionRecord {
  characters: Map<number, MissionSteps<Character, CharacterChange>>;
  gear: Map<number, MissionSteps<Gear, GearChange>>;
}

const folded = new WeakMap<AftermathMission, { lastEntry: number; record: MissionRecord }>();

export function recordOf(records: Records, mission: AftermathMission): MissionRecord {
  const where = { mission: mission.id };
  const [known, lastEntry] = [folded.get(mission), logTable(records).max("id", where)];
  if (known?.lastEntry === lastEntry) return known.record;
  const record = { characters: foldMission(records, CHARACTERS, where), gear: foldMission(records, GEAR, where) };
  folded.set(mission, { lastEntry, record });
  return record;
}

/** A row at a place in the journal, or else as the mission has left it. */
export function rowIn<Row>(
  steps: readonly { entry: { place: number }; after?: Row }[] | undefined,
  place = Number.POSITIVE_INFINITY,
): Row | undefined {
  return steps?.findLast(({ entry }) => entry.place <= place)?.after;
}

/** Puts a character and all that they own on the mission's record, as they were at its start, for their slip. */
export function putOnRecord({ records, log, mission }: AftermathContext, character: number, played?: true): void {
  const start = mission?.timeline.clock.start;
  if (!start) return;
  log.ofMission.snapshot(CHARACTERS, character, played);
  for (const { id, later } of ownedAt(records, character, start.id))
    if (!later) log.ofMission.snapshot(GEAR, id, played);
}
