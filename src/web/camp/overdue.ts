import type { CampView } from "../../referee/views/camp.ts";

/** Those who should be back by now, and may be lost in the woods. The missing have an alarm of their own. */
export function overdueIn(camp: CampView | undefined): string[] {
  const walking = camp?.fallen.filter(({ overdue }) => overdue).map(({ name }) => name) ?? [];
  const all = new Set([...walking, ...(camp?.headCount?.overdue ? camp.headCount.missing : [])]);
  return [...all].filter((one) => !camp?.missing.some(({ name }) => name === one));
}

/** The overdue and the missing whose alarm nobody has taken. */
export function untakenIn(camp: CampView | undefined, takenHere: string[] = []): string[] {
  const taken = new Set([...takenHere, ...(camp?.searches ?? []).map(({ name }) => name)]);
  return [...overdueIn(camp), ...(camp?.missing ?? []).map(({ name }) => name)].filter((name) => !taken.has(name));
}
