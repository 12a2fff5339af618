import { z } from "zod";
import type { Answer } from "../../rules/command.ts";
import { field } from "../../rules/fields.ts";
import { RULE_CHANGES } from "../../rules/games.ts";
import type { Tree } from "../../rules/settings-tree.ts";
import { refreshCheckIns } from "../missions/check-ins.ts";
import { type CommandContext, command } from "./define.ts";

function change({ referee, context, acting }: CommandContext, patch: Tree): Answer {
  const was = referee.settings;
  if (referee.changeSettings(patch, { author: context.author, reason: acting.reason }).unchanged)
    return { unchanged: true };
  referee.audit(patch, was);
  const { mission } = referee;
  if (!mission || mission.phase === "closed") return {};
  if (mission.phase === "setup") return { warnings: refreshCheckIns(referee, mission) };
  return { warnings: [`${mission.name} keeps the house rules and gear that it started with.`] };
}

const rules = command({
  type: "rules.set",
  about: "Changes the club's house rules. Those that it does not name stay as they are.",
  fields: { rules: RULE_CHANGES },
  run: (given, { rules }) => change(given, { rules }),
});

const plain = z.union([field.line, z.number(), z.boolean(), z.null()]);
const value = z.union([plain, z.array(plain).max(20)]);
const named = <Value extends z.ZodType>(each: Value): z.ZodRecord<z.ZodString, Value> => z.record(field.label, each);

const catalogue = command({
  type: "catalogue.set",
  about: "Lays gear and prices over the club's catalogue. `false` removes an item, and `null` undoes a change.",
  fields: { catalogue: named(named(z.union([value, named(value)]))).describe("Shaped as `catalogue` in the config.") },
  run: (given, { catalogue }) => change(given, { catalogue }),
});

export const settingsCommands = [rules, catalogue] as const;
