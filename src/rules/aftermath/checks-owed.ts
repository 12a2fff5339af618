import type { Records } from "../records.ts";
import type { AftermathMission } from "./campaign.ts";
import { firing, ownedAtEnd, stillExists } from "./firing.ts";
import { recordOf } from "./mission-record.ts";
import { CHECK_KINDS, type CheckKind } from "./outcomes.ts";
import { draws } from "./tables.ts";

export interface Check {
  kind: CheckKind;
  character: string;
  characterId: number;
  item: string;
  gear: number;
}

/** Every check that the mission gave rise to, drawn or not, in the order in which they are drawn in bulk. */
export function checksDue(records: Records, mission: AftermathMission): Check[] {
  if (!mission.timeline.clock.end) return [];
  const record = recordOf(records, mission);
  const checks = mission.participants.flatMap((participant) => {
    const { name, character, loadout } = participant;
    if (character === undefined) return [];
    const fired = firing(records, mission, participant).carried.filter((weapon) => weapon.fired);
    const items = {
      ammo: fired,
      weapon: fired,
      armour: mission.timeline.track(name).latest.hitsTaken > 0 ? loadout.worn : [],
    };
    return CHECK_KINDS.flatMap((kind) =>
      items[kind]
        .filter(({ gear }) => ownedAtEnd(record, mission, gear, character))
        .map(({ gear, item }): Check => ({ kind, character: name, characterId: character, item, gear })),
    );
  });
  return checks.sort((one, other) => CHECK_KINDS.indexOf(one.kind) - CHECK_KINDS.indexOf(other.kind));
}

export function checksOwed(records: Records, mission: AftermathMission | undefined): Check[] {
  if (!mission?.timeline.clock.end) return [];
  const drawn = new Set(
    draws(records)
      .all({ mission: mission.id, struck: false })
      .map((draw) => `${draw.kind} ${draw.gear}`),
  );
  const record = recordOf(records, mission);
  return checksDue(records, mission).filter(
    ({ kind, gear }) => !drawn.has(`${kind} ${gear}`) && stillExists(record, gear),
  );
}
