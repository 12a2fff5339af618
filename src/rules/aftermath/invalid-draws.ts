import { firstId } from "../campaign-log/fold.ts";
import type { Step } from "../campaign-log/folded-table.ts";
import { type AftermathContext, type AftermathMission, playedUnder, requireMission } from "./campaign.ts";
import { checksDue } from "./checks-owed.ts";
import { drawTitle } from "./draw-effects.ts";
import { recordOf } from "./mission-record.ts";
import type { Health, Wear } from "./outcomes.ts";
import type { Character, CharacterChange, Drawn, Gear, GearChange } from "./rows.ts";
import { type Draw, draws } from "./tables.ts";

/** Why a healing or a repair had nothing to work on. */
function whyNeedless({ kind, subject }: Drawn, before: Health | Wear | undefined): string | undefined {
  if (kind === "repair") return (before as Wear).condition === "broken" ? undefined : "the item was not broken";
  if (kind !== "heal") return undefined;
  const { status, hits, maxHits } = before as Health;
  if (status === "dead") return `${subject} was already dead`;
  return hits < maxHits ? undefined : `${subject} was not wounded`;
}

const warningOf = (context: AftermathContext, draw: Drawn, why: string): string =>
  `Draw ${draw.id} (${drawTitle(draw, playedUnder(context).catalogue)}: ${draw.cards.join(" ")}) was not needed: ${why}. It still counts.`;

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
      return due.has(`${draw.kind} ${draw.gear}`) ? undefined : "no such check was owed";
    return drawerWasUp(draw) ? whyNeedless(draw, draw.before) : `${draw.drawer} was not up`;
  };
  return new Map(all.flatMap((draw) => [fault(draw)].flatMap((why) => (why ? [[draw.id, why] as const] : []))));
}

export function invalidDrawWarnings(context: AftermathContext): string[] {
  return [...invalidDraws(context, requireMission(context))].map(([id, why]) =>
    warningOf(context, draws(context.records).find({ id }) as Draw, why),
  );
}

/** The same for one row's draws outside the mission. */
export function needlessDraws(
  context: AftermathContext,
  steps: Step<Character, CharacterChange>[] | Step<Gear, GearChange>[],
): string[] {
  return steps.flatMap(({ entry: { change }, before }) => {
    if (change.type !== "draw" || change.draw.struck || (change.draw.mission ?? 0) === context.mission?.id) return [];
    const why = before && whyNeedless(change.draw, before);
    return why ? warningOf(context, change.draw, why) : [];
  });
}
