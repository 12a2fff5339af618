import { isSnapshot } from "../campaign-log/campaign-log.ts";
import { entriesOf, firstId, stepsOf } from "../campaign-log/fold.ts";
import type { LogEntry } from "../campaign-log/folded-table.ts";
import { counted, listed } from "../words.ts";
import { type AftermathContext, playedUnder } from "./campaign.ts";
import { itemName } from "./catalogue.ts";
import { CHARACTERS, characters, GEAR, gear } from "./tables.ts";

// Warnings about what has happened since the thing that a correction changes.

/** Says so if something later than a changed entry has fixed a character's wounds, so that the change does not show. */
export function sheetStands(
  { records, mission }: AftermathContext,
  character: number,
  changed: Pick<LogEntry, "id" | "replaces" | "place">,
): string[] {
  const later = stepsOf(records, CHARACTERS, character).filter(
    ({ entry }) => (entry.place - changed.place || firstId(entry) - firstId(changed)) > 0,
  );
  const played = later.some(({ entry }) => isSnapshot(entry) && entry.change.played);
  const adjusted = later.some(({ entry: { change } }) => change.type === "adjusted" && "hits" in change.health);
  const { name, status, hits = 0, maxHits = 0 } = later.at(-1)?.after ?? {};
  const stands = `so today's sheet stands: ${status === "up" ? `${hits} of ${counted(maxHits, "hit")}` : status}`;
  if (played) return [`${name} has played since ${mission?.name}, ${stands}. Only that mission's record changes.`];
  return adjusted ? [`${name} has been adjusted by hand since, ${stands}. A referee can adjust it again.`] : [];
}

/** The same for an item, and a change at a place in the journal or else at the mission's end. */
export function gearStands(
  context: AftermathContext,
  piece: number,
  place = context.mission?.timeline.clock.end?.id ?? 0,
): string[] {
  const later = stepsOf(context.records, GEAR, piece).filter(({ entry }) => entry.place > place);
  if (!later.some(({ entry }) => isSnapshot(entry) && entry.change.played)) return [];
  const { owner = 0, item = "" } = later.at(-1)?.after ?? {};
  const name = characters(context.records).find({ id: owner })?.name;
  return [
    `${name} has played since, so today's sheet stands for the ${itemName(playedUnder(context).catalogue, item)}.`,
  ];
}

/** Names what has left a character's hands since a place in the journal, which no correction brings back. */
export function handedOver(context: AftermathContext, character: number, place: number): string[] {
  const { records } = context;
  const nameOf = (id: number): string | undefined => characters(records).find({ id })?.name;
  const gone = entriesOf(records, GEAR, { character, type: "handed" })
    .filter((entry) => entry.place > place)
    .flatMap(({ row }) => gear(records).find({ id: row }) ?? [])
    .filter(({ owner }) => owner !== character)
    .map(({ owner, item }) => `${nameOf(owner)} has the ${itemName(playedUnder(context).catalogue, item)}`);
  if (gone.length === 0) return [];
  const what = listed([...new Set(gone)]);
  return [
    `${nameOf(character)}'s gear has been looted or handed over since: ${what}. Hand it back if that is now wrong.`,
  ];
}
