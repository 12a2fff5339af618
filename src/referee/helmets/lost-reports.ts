import type { Mission } from "../missions/mission.ts";
import { type Boot, backlogOf } from "./boot.ts";

export interface Undelivered {
  backlog: number;
  /** Those of them that it had numbered before the game was carried on from the stick. The dead Pi may have had them. */
  lost: number;
}

/** The events of a mission that a helmet has numbered and the Pi lacks, but for those that a referee has given up on. */
export function undeliveredBy(mission: Mission | undefined, helmet: string, boots: Boot[]): Undelivered {
  const backlog = backlogOf(boots);
  const last = mission?.timeline
    .ofType("carried-on", "given-up")
    .filter(({ entry, ruling }) => ruling === "stands" && (entry.helmet ?? helmet) === helmet)
    .sort((one, other) => one.id - other.id)
    .at(-1);
  const lost = last && backlog > 0 ? boots.reduce((sum, boot) => sum + boot.lost, 0) : 0;
  return last?.entry.type === "given-up" ? { backlog: backlog - lost, lost: 0 } : { backlog, lost };
}
