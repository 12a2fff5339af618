import { traitsOf } from "../../rules/entry-kinds.ts";
import { type Entry, type Hold, isCheckIn } from "../../rules/journal.ts";
import { mayChangeOutcome } from "../../rules/timeline/holds.ts";
import { hasRight } from "../rights.ts";
import type { Acting } from "./context.ts";
import type { Mission } from "./mission.ts";

/** Each wounded participant's hits and how they stand. `withdrawing` is somebody whose status may change. */
function wounds(mission: Mission, withdrawing?: string): string {
  const wounded = mission.participants.flatMap(({ name }) => {
    const { status, hits } = mission.play.statusOf(name, mission.now);
    const scored = mission.timeline.track(name).steps.filter(({ verdict }) => verdict === "scored");
    return scored.length === 0
      ? []
      : [[name, name !== withdrawing && status, hits, scored.map(({ timed }) => timed.id)]];
  });
  return JSON.stringify(wounded.sort());
}

/** Whether an entry would change anybody's past wounds, or would stop the hits on somebody who is still in play. */
function needsReferee(mission: Mission, entry: Entry): boolean {
  // Whatever a closed report would show is an amendment.
  if (mission.phase === "closed") return mission.bearsOnResults(entry);
  if (traitsOf(entry).byMarshal) return false;
  const timed = mission.timeline.place(entry);
  if (entry.type === "arrive") {
    if (!mission.underWay || timed.to === undefined) return false;
    const { signal, since } = mission.statusOf(timed.to);
    // Whoever was out by the time of the tap had nothing left to lose by handing in their helmet.
    return signal !== "out" || since > timed.at || (since === timed.at && entry.time < entry.arrived);
  }
  // Whatever its own time, a check-in takes over what was entered under its name, or replaces an earlier check-in.
  const reachesBack = entry.time < entry.arrived || isCheckIn(entry) || mission.paper;
  if (!reachesBack || mission.phase === "setup" || !mayChangeOutcome(timed, mission.timeline)) return false;
  // Anybody may get an injured player off the field alive. After the end, that would undo a death.
  const withdrawing = entry.type === "withdraw" && mission.underWay ? timed.to : undefined;
  return wounds(mission, withdrawing) !== wounds(mission.fork(entry), withdrawing);
}

/** The two holds that depend on when a person's entry arrived and on who sent it, so that no later evidence ends them. */
export function holdOnArrival(mission: Mission, entry: Entry, { role, amending, late }: Acting): Hold | undefined {
  if (role === undefined || amending) return undefined;
  const { timeline } = mission;
  const changes = (): boolean =>
    late ? mission.bearsOnResults(entry) : mayChangeOutcome(timeline.place(entry), timeline);
  if (timeline.clock.sealed && changes()) return "after-first-card";
  return !hasRight(role, "power", "change past wounds") && needsReferee(mission, entry) ? "needs-referee" : undefined;
}
