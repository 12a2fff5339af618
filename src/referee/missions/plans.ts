import { z } from "zod";
import { field } from "../../rules/fields.ts";
import { CHECK_IN_CHOICES, RULE_CHANGES } from "../../rules/games.ts";
import type { Records, Table } from "../../rules/records.ts";
import { refuse } from "../../rules/refusal.ts";
import { objectives } from "../../rules/timeline/objectives.ts";
import { nameKey } from "../../rules/words.ts";

/** Crew who are all alike. They are numbered: Raider 1, Raider 2. */
export const crewGroup = z.strictObject({
  name: field.label.default("Raider"),
  count: z.int().min(1).max(100),
  team: field.label.optional(),
  ...CHECK_IN_CHOICES,
});
export type CrewGroup = z.output<typeof crewGroup>;

/** All of a mission that can be settled before the day. */
export const plan = z.strictObject({
  name: field.name,
  ruleset: field.label.optional().describe("The game. The default is aftermath."),
  minutes: field.minutes.optional(),
  briefing: field.story.optional(),
  objectives: objectives.optional(),
  crew: z.array(crewGroup).max(10).optional(),
  rules: RULE_CHANGES.optional().describe("House rules for this mission alone."),
});
export type Plan = z.output<typeof plan>;

interface PlanRow {
  id: number;
  key: string;
  plan: Plan;
}

const PLAN_JSON = { plan };

export const planTable = (records: Records): Table<PlanRow> => records.table<PlanRow>("plans", PLAN_JSON);

export function planCalled(records: Records, name: string): PlanRow {
  return (
    planTable(records).find({ key: nameKey(name) }) ?? refuse("unknown-plan", `No mission called ${name} is prepared.`)
  );
}
