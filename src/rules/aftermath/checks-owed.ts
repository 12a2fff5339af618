import type { Records } from "../records.ts";
import type { Participant } from "../timeline/roster.ts";
import type { AftermathMission } from "./campaign.ts";
import { recordOf, rowIn } from "./mission-record.ts";
import { CHECK_KINDS, type CheckKind, isGone } from "./outcomes.ts";
import { draws } from "./tables.ts";
import type { Loadout } from "./wounds.ts";

export interface Check {
  kind: CheckKind;
  character: string;
  characterId: number;
  item: string;
  gear: number;
}

export interface Firing {
  fired: Loadout["carried"];
  /** They fired with several weapons to hand, and nobody has said which. */
  unclear: boolean;
  /** The marshal's word on it, which can be voided. */
  declared: { event: string; weapon?: string }[];
}

export function firing({ timeline }: AftermathMission, { name, loadout }: Participant<Loadout>): Firing {
  const declarations = timeline.ofType("fired").filter(({ to, ruling }) => to === name && ruling === "stands");
  const declared = declarations.map(({ entry }) => ({ event: entry.event, weapon: entry.detail?.weapon }));
  const shots = [...timeline.fires(name)].map(({ entry }) =>
    entry.type === "shot" ? entry.detail?.weapon : undefined,
  );
  const named = new Set([...shots, ...declared.map(({ weapon }) => weapon)]);
  if (loadout.carried.length === 1) return { fired: named.size > 0 ? loadout.carried : [], unclear: false, declared };
  // Of two weapons alike, the second was fired only if the marshal says so a second time.
  const fired = loadout.carried.filter(({ item }, place) => {
    const twinsBefore = loadout.carried.slice(0, place).filter((other) => other.item === item).length;
    return twinsBefore === 0 ? named.has(item) : declared.filter(({ weapon }) => weapon === item).length > twinsBefore;
  });
  return { fired, unclear: loadout.carried.length > 1 && named.size > 0 && fired.length === 0, declared };
}

/** Every check that the mission gave rise to, drawn or not, in the order in which they are drawn in bulk. */
export function checksDue(records: Records, mission: AftermathMission): Check[] {
  const { end } = mission.timeline.clock;
  if (!end) return [];
  const record = recordOf(records, mission);
  const checks = mission.participants.flatMap((participant) => {
    const { name, character, loadout } = participant;
    if (character === undefined) return [];
    const { fired } = firing(mission, participant);
    const items = {
      ammo: fired,
      weapon: fired,
      armour: mission.timeline.track(name).latest.hitsTaken > 0 ? loadout.worn : [],
    };
    // An item can change hands before the end only if an earlier end was voided. It is then no longer theirs to break.
    const stillTheirs = ({ gear }: { gear: number }): boolean =>
      rowIn(record.gear.get(gear), end.id)?.owner === character;
    return CHECK_KINDS.flatMap((kind) =>
      items[kind]
        .filter(stillTheirs)
        .map(({ gear, item }): Check => ({ kind, character: name, characterId: character, item, gear })),
    );
  });
  return checks.sort((one, other) => CHECK_KINDS.indexOf(one.kind) - CHECK_KINDS.indexOf(other.kind));
}

export function checksOwed(records: Records, mission: AftermathMission | undefined): Check[] {
  if (!mission?.timeline.clock.end) return [];
  const { gear } = recordOf(records, mission);
  const drawn = new Set(
    draws(records)
      .all({ mission: mission.id, struck: false })
      .map((draw) => `${draw.kind} ${draw.gear}`),
  );
  return checksDue(records, mission).filter((check) => {
    if (drawn.has(`${check.kind} ${check.gear}`)) return false;
    const item = rowIn(gear.get(check.gear));
    return item !== undefined && !isGone(item);
  });
}

export function unclearFiring(mission: AftermathMission): string[] {
  return mission.participants.filter((one) => firing(mission, one).unclear).map(({ name }) => name);
}
