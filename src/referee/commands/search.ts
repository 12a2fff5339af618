import { z } from "zod";
import { field } from "../../rules/fields.ts";
import { refuse } from "../../rules/refusal.ts";
import { listed, nameKey } from "../../rules/words.ts";
import { notCounted } from "../missions/head-count.ts";
import { stillMissing } from "../missions/missing.ts";
import { searchTable } from "../missions/searches.ts";
import { command } from "./define.ts";

export const search = command({
  type: "camp.search",
  about: "Takes the alarm for overdue or missing players: the sender is looking for them, so it stops repeating.",
  fields: {
    characters: z.array(field.name).min(1).max(1000),
    stop: z.boolean().optional().describe("Nobody is looking any more, so the alarm repeats again."),
  },
  run({ referee, mission, context }, { characters, stop }) {
    const keys = new Set(characters.map(nameKey));
    const inField = mission && mission.phase !== "setup" ? notCounted(mission) : [];
    const out = [...inField.map(({ name }) => ({ name, mission: mission?.id ?? 0 })), ...stillMissing(referee)];
    const sought = new Map(out.filter(({ name }) => keys.has(nameKey(name))).map((one) => [one.name, one.mission]));
    if (sought.size === 0) refuse("not-missing", `Nobody needs to look for ${listed(characters)}.`);
    const table = searchTable(referee.store);
    for (const [name, from] of sought) {
      table.remove({ name });
      if (!stop) table.add({ name, mission: from, author: context.author, time: referee.clock.now() });
    }
  },
});
