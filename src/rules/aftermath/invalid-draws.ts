import { firstId } from "../campaign-log/fold.ts";
import { type AftermathContext, type AftermathMission, playedUnder, requireMission } from "./campaign.ts";
import { checksDue } from "./checks-owed.ts";
import { drawTitle } from "./draw-effects.ts";
import { recordOf } from "./mission-record.ts";
import type { Health, Wear } from "./outcomes.ts";
import { type Draw, draws } from "./tables.ts";

/** The draws that would not have been made had all that is known now been known then, each with why. */
export function invalidDraws({ records }: AftermathContext, mission: AftermathMission): Map<number, string> {
  const all = draws(records).all({ mission: mission.id, struck: false });
  if (all.length === 0) return new Map();
  const due = new Set(checksDue(records, mission).map(({ kind, gear }) => `${kind} ${gear}`));
  const { characters } = recordOf(records, mission);
  const drawerWasUp = (draw: Draw): boolean => {
    const steps = characters.get(draw.drawerId) ?? [];
    // An outcome comes before every draw, even if it was written after them.
    const before = steps.findLast(
      ({ entry }) => entry.type === "snapshot" || entry.type === "outcome" || firstId(entry) < draw.entry,
    );
    return before?.after?.status === "up";
  };
  const fault = (draw: Draw): string | undefined => {
    if (draw.kind === "skill") return undefined;
    if (draw.kind !== "heal" && draw.kind !== "repair")
      return due.has(`${draw.kind} ${draw.gear}`) ? undefined : "it was not owed";
    if (!drawerWasUp(draw)) return `${draw.drawer} was not up`;
    if (draw.kind === "repair")
      return (draw.before as Wear).condition === "broken" ? undefined : "the item was not broken";
    const { status, hits, maxHits } = draw.before as Health;
    if (status === "dead") return `${draw.subject} was already dead`;
    return hits < maxHits ? undefined : `${draw.subject} was not wounded`;
  };
  return new Map(all.flatMap((draw) => [fault(draw)].flatMap((why) => (why ? [[draw.id, why] as const] : []))));
}

export function invalidDrawWarnings(context: AftermathContext): string[] {
  return [...invalidDraws(context, requireMission(context))].map(([id, why]) => {
    const draw = draws(context.records).find({ id }) as Draw;
    const title = drawTitle(draw, playedUnder(context).catalogue);
    return `Draw ${id} (${title}: ${draw.cards.join(" ")}) stands, but no longer fits: ${why}.`;
  });
}
