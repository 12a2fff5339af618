import { type AftermathContext, type AftermathMission, playedUnder, remember } from "./campaign.ts";
import { itemName } from "./catalogue.ts";
import { recordOf } from "./mission-record.ts";
import type { GearChange } from "./rows.ts";
import { gearStands } from "./since.ts";
import { GEAR } from "./tables.ts";
import { takingsIn } from "./takings.ts";

type Taken = Extract<GearChange, { type: "taken" }>;

/** By item, who set out with it and who ended with it, where those differ. */
function changesOfOwner({ timeline }: AftermathMission): Map<number, Taken> {
  const changes = new Map<number, Taken>();
  for (const { piece, to, from } of timeline.clock.end ? takingsIn(timeline) : []) {
    const first = changes.get(piece.gear) ?? { from: from?.character };
    changes.set(piece.gear, { type: "taken", to: to.character as number, from: first.from });
  }
  return new Map([...changes].filter(([, { to, from }]) => to !== from));
}

function tell(context: AftermathContext, mission: AftermathMission, item: string, { to, from }: Taken): void {
  const what = itemName(playedUnder(context).catalogue, item);
  const nameOf = (id: number): string | undefined => mission.playing(id)?.name;
  remember(context, to, `${from ? `Took ${what} from ${nameOf(from)}` : `Found ${what}`} in ${mission.name}.`);
  if (from) remember(context, from, `${nameOf(to)} took ${what} in ${mission.name}.`);
}

/** From the end on, gives each weapon that changed hands in the field to whoever ended with it. */
export function settleTakings(context: AftermathContext, mission: AftermathMission): string[] {
  if (mission.timeline.countOf("taken") === 0) return [];
  const [log, wanted] = [context.log.ofMission, changesOfOwner(mission)];
  return [...recordOf(context.records, mission).gear].flatMap(([row, steps]) => {
    const [change, item] = [wanted.get(row), steps[0].after?.item ?? ""];
    const entry = steps.find((step) => step.entry.type === "taken")?.entry;
    const was = entry?.change as Taken | undefined;
    if (was?.to === change?.to && was?.from === change?.from) return [];
    const place = entry?.place ?? mission.timeline.clock.end?.id;
    if (entry) log.replace(GEAR, entry.id, change ?? { type: "retracted" });
    else if (change) log.add(GEAR, row, change, { place, character: change.from });
    const name = itemName(playedUnder(context).catalogue, item);
    for (const id of [was?.to ?? [], was?.from ?? []].flat())
      remember(context, id, `Corrected: what became of ${name} in ${mission.name} is taken back.`);
    if (change) tell(context, mission, item, change);
    return gearStands(context, row, place);
  });
}
