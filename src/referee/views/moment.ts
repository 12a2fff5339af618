import { clockText } from "../../rules/words.ts";
import type { Referee } from "../referee.ts";

/** The present in words, by the mission clock if that is going, since a Pi's date is often wrong. */
export function momentOf({ mission, calendar }: Referee): string {
  const date = calendar.date().replace("T", " ");
  return mission?.underWay ? `${date}, ${clockText(mission.now)} into ${mission.name}` : date;
}
