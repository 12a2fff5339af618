import { type AftermathContext, playedUnder } from "./campaign.ts";
import { weaponName } from "./catalogue.ts";
import { type CarriedWeapon, type Firing, firing, mayOweCheck } from "./firing.ts";
import { recordOf, rowIn } from "./mission-record.ts";

export interface WeaponView extends CarriedWeapon {
  name: string;
  /** At the end of the mission. It tells two weapons alike apart, and is given only for those. */
  packs?: number;
}

export interface ArmedView extends Firing {
  character: string;
  carried: WeaponView[];
}

/** From the end on, each participant's weapons that could owe a check. */
export function weaponViews(context: AftermathContext, participants = context.mission?.participants): ArmedView[] {
  const [{ records, mission }, { catalogue }] = [context, playedUnder(context)];
  const end = mission?.timeline.clock.end;
  if (!end || !participants) return [];
  return participants.flatMap((participant) => {
    const { carried: all, ...rest } = firing(records, mission, participant);
    const carried = all
      .filter(({ gear }) => mayOweCheck(records, mission, gear, participant.character))
      .map((weapon) => {
        const { item, gear } = weapon;
        const hasTwin = all.some((other) => other !== weapon && other.item === item);
        const packs = hasTwin ? rowIn(recordOf(records, mission).gear.get(gear), end.id)?.packs : undefined;
        return { ...weapon, name: weaponName(catalogue, all, item, gear), packs };
      });
    return carried.length > 0 ? [{ character: participant.name, carried, ...rest }] : [];
  });
}
