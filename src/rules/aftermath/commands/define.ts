import { z } from "zod";
import { commandsIn } from "../../command.ts";
import { field } from "../../fields.ts";
import { refuse } from "../../refusal.ts";
import { type AftermathContext, type AftermathMission, type Character, type Gear, ownedBy } from "../campaign.ts";
import { type Card, FULL_DECK } from "../cards.ts";
import type { Item } from "../catalogue.ts";

export const command = commandsIn<AftermathContext>();

const level = z.int().min(0).max(3);

export const aftermathField = {
  item: field.label,
  /** Picks one of several items alike, by its `id` in the state. */
  gear: field.row.optional(),
  level,
  skills: z.strictObject({ medical: level, weaponRepair: level, armourRepair: level }).partial(),
  packs: z.int().min(0).max(1000),
  cards: z
    .array(
      z
        .string()
        .trim()
        .toUpperCase()
        .pipe(z.enum(FULL_DECK as [Card, ...Card[]], "a card is its rank and then its suit, such as 10D or QS")),
    )
    .max(52),
};

export function requireMission({ mission }: AftermathContext): AftermathMission {
  return mission ?? refuse("no-mission", "The latest mission is not an Aftermath mission. Create one first.");
}

export function isInTheField({ mission }: AftermathContext): boolean {
  return mission?.phase === "running" || mission?.phase === "paused";
}

/** A mission plays a character as they checked in, so the sheet must hold still until it ends. */
export function requireOffDuty({ mission }: AftermathContext, { name }: Character): void {
  if (!mission?.timeline.participants.has(name) || mission.timeline.clock.end) return;
  const remedy = mission.phase === "setup" ? "Check them out first." : "Wait for its end.";
  refuse("on-duty", `${name} is checked in to ${mission.name}. ${remedy}`);
}

export function requireAlive(character: Character): Character {
  return character.status === "dead" ? refuse("dead", `${character.name} is dead.`) : character;
}

export function copiesOf(context: AftermathContext, owner: Character, item: Item, id?: number): [Gear, ...Gear[]] {
  const [first, ...more] = ownedBy(context.records, owner.id).filter(
    (one) => one.item === item.id && (id ?? one.id) === one.id,
  );
  return first ? [first, ...more] : refuse("not-owned", `${owner.name} has no ${item.name}.`);
}
