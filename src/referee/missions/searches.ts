import type { Records, Table } from "../../rules/records.ts";
import type { Referee } from "../referee.ts";
import { fallOf } from "./head-count.ts";
import { stillMissing } from "./missing.ts";

/** Somebody has taken the alarm for a player, and is looking for them. */
export interface Search {
  name: string;
  author: string;
}

interface SearchRow extends Search {
  id: number;
  /** The one that the player has not come back from. */
  mission: number;
  /** The field time at which it was taken. */
  time: number;
}

export const searchTable = (records: Records): Table<SearchRow> => records.table<SearchRow>("searches");

/** A search is for one absence. It must not silence the alarm for a later fall, or a later mission. */
export function searches(referee: Referee): Search[] {
  const { mission: latest, store } = referee;
  const isCurrent = ({ name, mission, time }: SearchRow): boolean => {
    if (stillMissing(referee).some((row) => row.name === name && row.mission === mission)) return true;
    if (mission !== latest?.id || !latest.find(name) || latest.timeline.wearers.backSince(name)) return false;
    const fall = fallOf(latest, name);
    return !fall?.walking || fall.time <= time;
  };
  return searchTable(store)
    .all()
    .filter(isCurrent)
    .map(({ name, author }) => ({ name, author }));
}
