import type { Slip } from "./report.ts";

/** Somebody long dead gets a slip too when their gear is repaired, but is not among that mission's dead. */
export function diedNow({ after, tookPart, draws }: Slip): boolean {
  return after.status === "dead" && (tookPart || draws.some(({ kind }) => kind === "heal"));
}
