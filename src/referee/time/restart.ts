import { traitsOf } from "../../rules/entry-kinds.ts";
import type { Draft } from "../../rules/journal.ts";
import { listed } from "../../rules/words.ts";
import type { Mission } from "../missions/mission.ts";

/**
 * What a restart of the Pi puts on a mission's record. `again` says that the last outage was never measured. Nobody can
 * then tell the two apart, so what was entered between them moves by the length of both.
 */
export function restartEntries({ entries }: Mission, again: boolean): Draft[] {
  const reboot: Draft = { type: "reboot", detail: { again } };
  if (!again) return [reboot];
  const between = entries
    .slice(entries.findLastIndex(({ type }) => type === "reboot"))
    .filter((entry) => entry.author !== undefined && entry.provisional && traitsOf(entry).counts !== "never");
  if (between.length === 0) return [reboot];
  const names = [...new Set(between.flatMap(({ character, other }) => character ?? other ?? []))];
  const what = names.length > 0 ? `What was entered for ${listed(names)}` : "What was entered";
  const text = `${what} between the Pi's two restarts is timed at the second, and may have been earlier. Check its time.`;
  return [reboot, { type: "note", text }];
}
