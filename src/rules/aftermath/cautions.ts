import { counted, listed } from "../words.ts";
import { type AftermathContext, ownedBy, requireMission } from "./campaign.ts";
import { isUsable } from "./enlist.ts";
import { doneAt } from "./first-aid.ts";
import { lostItems } from "./lost-items.ts";

/** Somebody who had no weapon at check-in, and has been given one since, takes it at the start. */
export function cautionsAtStart(context: AftermathContext): string[] {
  const hasWeapon = (owner: number): boolean =>
    ownedBy(context.records, owner).some((piece) => piece.packs !== undefined && isUsable(piece));
  const unarmed = requireMission(context)
    .participants.filter(({ character, loadout: { carried, unarmed } }) => {
      return character !== undefined && carried.length === 0 && !(unarmed && hasWeapon(character));
    })
    .map(({ name }) => name);
  const sheets = requireMission(context).participants.map(({ name, character = 0 }) => ({
    name,
    gear: ownedBy(context.records, character),
  }));
  return [
    ...(unarmed.length > 0 ? [`${listed(unarmed)} ${unarmed.length > 1 ? "have" : "has"} no usable weapon.`] : []),
    ...lostItems(sheets, context.rulebook.catalogue).map(
      ({ item, owners }) => `${listed(owners)} cannot use ${item} until it is described under Settings.`,
    ),
  ];
}

export function cautionsAtEnd(context: AftermathContext): string[] {
  return requireMission(context).play.attempts.flatMap((attempt) => {
    const { broken, medic, patient } = attempt;
    if (broken?.by.entry.type !== "end") return [];
    const left = counted(Math.ceil((doneAt(attempt) - broken.by.at) / 1000), "second");
    return `The end comes ${left} before ${medic}'s first aid would save ${patient}.`;
  });
}
