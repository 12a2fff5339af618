import { z } from "zod";
import { field } from "../../fields.ts";
import { refuse } from "../../refusal.ts";
import { counted, listed, nameKey } from "../../words.ts";
import { type AftermathContext, characterCalled, ownedBy, remember, requireMission } from "../campaign.ts";
import { itemName } from "../catalogue.ts";
import type { Character } from "../rows.ts";
import { characters, GEAR } from "../tables.ts";
import { aftermathField, command, requireAlive } from "./define.ts";

export const whom = {
  team: field.label.optional().describe("The living characters of this team in the latest mission."),
  characters: z.array(field.name).min(1).max(1000).optional(),
};

export function recipients(
  context: AftermathContext,
  { team, characters: names }: z.output<z.ZodObject<typeof whom>>,
): Character[] {
  if (names && team === undefined) {
    const named = names.map((name) => requireAlive(characterCalled(context, name)));
    return [...new Map(named.map((one) => [one.id, one])).values()];
  }
  if (names || team === undefined)
    refuse("bad-command", "Name either a team or some characters.", [], { fields: ["team", "characters"] });
  const mission = requireMission(context);
  const members = mission.participants
    .filter((one) => nameKey(one.team ?? "") === nameKey(team))
    .flatMap(({ character }) => characters(context.records).find({ id: character ?? 0 }) ?? [])
    .filter(({ status }) => status !== "dead");
  return members.length > 0 ? members : refuse("unknown-team", `No living character is on team ${team}.`);
}

const resupply = command({
  type: "resupply",
  about: "Gives packs to each weapon of a team, or of several characters.",
  fields: {
    ...whom,
    packs: aftermathField.packs.min(1).default(1),
    emptyOnly: z.boolean().optional().describe("Only to weapons that have no pack."),
  },
  run(context, { packs, emptyOnly, reason, ...fields }) {
    const supplied = recipients(context, fields).flatMap(({ id, name }) => {
      const weapons = ownedBy(context.records, id).filter((one) =>
        emptyOnly ? one.packs === 0 : one.packs !== undefined,
      );
      if (weapons.length === 0) return [];
      for (const weapon of weapons) context.log.add(GEAR, weapon.id, { type: "packs", more: packs });
      const names = listed(weapons.map(({ item }) => itemName(context.rulebook.catalogue, item)));
      remember(
        context,
        id,
        `Gained ${counted(packs, "pack")} ${weapons.length > 1 ? "each " : ""}for ${names}.`,
        reason,
      );
      return name;
    });
    if (supplied.length === 0) refuse("no-change", `None of them has ${emptyOnly ? "an empty" : "a"} weapon to load.`);
    return { supplied };
  },
});

export const resupplyCommands = [resupply] as const;
