import type { GameContext } from "../../rules/game.ts";
import type { Referee } from "../referee.ts";
import { type HitRow, hitRows } from "../views/hits.ts";
import { type MissionReport, reportOf } from "../views/report.ts";
import type { Mission } from "./mission.ts";

export interface ReportRow {
  id: number;
  mission: number;
  report: MissionReport;
}

/** Brings the campaign's tables into line with a mission that has ended. Gives what the referee should look at. */
export function settle(referee: Referee, author?: string): string[] {
  const { mission, store } = referee;
  if (!mission?.unsettled) return [];
  const { outcome, everyone, names } = mission.unsettled;
  mission.unsettled = undefined;
  referee.changes.everything = true;

  const warnings = (outcome && mission.game.settle?.(referee.context(mission.game, { author }))) || [];
  storeResults(referee, mission);
  const hits = store.table<HitRow & { id: number }>("hits");
  // Whether a hit was a foul depends on its shooter's wounds.
  const victims = [...names].flatMap((name) => [...mission.timeline.fires(name)].flatMap(({ to }) => to ?? []));
  for (const target of everyone ? [undefined] : new Set([...names, ...victims])) {
    hits.remove(target === undefined ? { mission: mission.id } : { mission: mission.id, target });
    for (const row of hitRows(mission, target)) hits.add(row);
  }
  if (mission.phase === "closed") {
    const reports = store.table<ReportRow>("reports");
    const [stored, report] = [reports.find({ mission: mission.id }), reportOf(referee, mission)];
    if (!stored) reports.add({ mission: mission.id, report });
    // The characters may have traded since the close, and that is no part of this mission.
    else reports.update(stored.id, { report: outcome ? report : { ...report, game: stored.report.game } });
  }
  return warnings;
}

/** Takes a mission's results out of the campaign again, because its end was a mistake. */
export function unsettle(referee: Referee, context: GameContext): void {
  const mission = referee.requireMission();
  mission.game.unsettle?.(context);
  referee.store.table<HitRow & { id: number }>("hits").remove({ mission: mission.id });
  for (const participant of mission.participants) {
    const none = { status: undefined, hits: undefined, hitsTaken: undefined };
    referee.participants.update(participant.id, none);
    Object.assign(participant, none);
  }
}

function storeResults({ participants }: Referee, mission: Mission): void {
  for (const participant of mission.participants) {
    const { status, hits, hitsTaken } = mission.play.standing(participant.name, mission.now);
    if (status === participant.status && hits === participant.hits && hitsTaken === participant.hitsTaken) continue;
    participants.update(participant.id, { status, hits, hitsTaken });
    Object.assign(participant, { status, hits, hitsTaken });
  }
}
