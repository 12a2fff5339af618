import { z } from "zod";
import { field } from "../../rules/fields.ts";
import { refuse } from "../../rules/refusal.ts";
import { listed, nameKey } from "../../rules/words.ts";
import { recordFound, storeMissing } from "../missions/missing.ts";
import { searchTable } from "../missions/searches.ts";
import { command } from "./define.ts";

const characters = z.array(field.name).min(1).max(1000).describe("Their names in the mission that they played.");

const found = command({
  type: "camp.found",
  about: "Players who were missing from a closed mission are found. It is no amendment, and changes no result.",
  fields: { characters },
  run({ referee, context }, { characters: names, reason }) {
    const keys = new Set(names.map(nameKey));
    const rows = referee.missing.filter(({ name }) => keys.has(nameKey(name)));
    const others = names.filter((one) => !rows.some(({ name }) => nameKey(name) === nameKey(one)));
    const notMissing = `${listed(others)} ${others.length > 1 ? "are" : "is"} not missing, or found already.`;
    if (rows.length === 0) refuse("not-missing", notMissing);
    for (const row of rows) {
      recordFound(referee, row, context.author, reason);
      searchTable(referee.store).remove({ name: row.name });
    }
    return { found: rows.map(({ name }) => name), warnings: others.length > 0 ? [notMissing] : [] };
  },
});

const missing = command({
  type: "camp.missing",
  about: "Takes back a mistaken `camp.found`, so that the alarm sounds again.",
  fields: { characters },
  run({ referee, context }, { characters: names, reason: text }) {
    const everyCheckIn = referee.participants.all();
    for (const typed of names) {
      const played = everyCheckIn.findLast(({ name }) => nameKey(name) === nameKey(typed));
      const mission = played && referee.missionNumbered(played.mission);
      const back = played && mission?.timeline.wearers.backSince(played.name);
      if (!played || !mission || back?.type !== "arrive" || !back.detail?.found)
        refuse("not-found-before", `${typed} is not marked as found, or has checked in since.`);
      referee.record({ type: "missing", character: played.name, author: context.author, text }, { mission });
      storeMissing(referee, mission);
    }
  },
});

export const missingCommands = [found, missing] as const;
