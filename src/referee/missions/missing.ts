import type { Records, Table } from "../../rules/records.ts";
import type { Participant } from "../../rules/timeline/roster.ts";
import { nameKey } from "../../rules/words.ts";
import type { Referee } from "../referee.ts";
import { missingFrom } from "./head-count.ts";
import type { Mission } from "./mission.ts";

/** A player who is missing from a closed mission, copied from its journal so that it need not stay loaded. */
export interface MissingRow {
  id: number;
  mission: number;
  missionName: string;
  date: string;
  ruleset: string;
  name: string;
  character?: number;
}

export const missingTable = (records: Records): Table<MissingRow> => records.table<MissingRow>("missing");

export function storeMissing(referee: Referee, mission: Mission): void {
  const table = missingTable(referee.store);
  const [was, now] = [table.all({ mission: mission.id }), missingFrom(mission)];
  if (was.length === now.length && was.every(({ name }, place) => name === now[place]?.name)) return;
  table.remove({ mission: mission.id });
  for (const { name, character } of now) {
    const { id, name: missionName, date, game } = mission;
    table.add({ mission: id, missionName, date, ruleset: game.id, name, character });
  }
  referee.missing = table.all();
}

/** The same player's check-in to the mission that is open now, if it shows that they were seen. Crew are known only by their names. */
function checkedInAgain({ mission }: Referee, { name, character, ruleset }: MissingRow): Participant | undefined {
  if (!mission || mission.phase === "closed") return undefined;
  const isCrewCalled = (one: Participant): boolean =>
    one.character === undefined && nameKey(one.name) === nameKey(name);
  const again = character === undefined ? mission.participants.find(isCrewCalled) : mission.playing(character);
  const seen = !mission.paper && !again?.checkIn.detail.copied;
  return seen && (character === undefined || mission.game.id === ruleset) ? again : undefined;
}

export function stillMissing(referee: Referee): MissingRow[] {
  return referee.missing.filter((row) => !checkedInAgain(referee, row));
}

/** It goes in the journal of the mission that they are missing from, as an arrival, which changes none of its results. */
export function recordFound(referee: Referee, row: MissingRow, author?: string, text?: string): void {
  const mission = referee.missionNumbered(row.mission);
  referee.record({ type: "arrive", character: row.name, author, text, detail: { found: true } }, { mission });
  storeMissing(referee, mission);
}

/**
 * To be called as the open mission closes or is cancelled. Until then a check-in only hides the alarm, so that it
 * comes back if the wrong character was checked in.
 */
export function recordCheckInsAsFound(referee: Referee): void {
  for (const row of referee.missing) {
    const again = checkedInAgain(referee, row);
    if (again) recordFound(referee, row, again.checkIn.author, `Checked in for ${referee.mission?.name}`);
  }
}
