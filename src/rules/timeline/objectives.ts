import { z } from "zod";
import { field } from "../fields.ts";
import { nameKey } from "../words.ts";

const MAX_OBJECTIVES = 50;

const objective = z.strictObject({
  name: field.name,
  points: z.int().min(0).max(1_000_000),
  helmet: field.helmet
    .optional()
    .describe("Makes it a post: the team that shot this helmet last holds it, and earns `points` a minute."),
});
export type Objective = z.output<typeof objective>;

const differ = (keys: string[]): boolean => new Set(keys.map(nameKey)).size === keys.length;

export const objectives = z
  .array(objective)
  .max(MAX_OBJECTIVES)
  .refine((all) => differ(all.map(({ name }) => name)), "must each have a name of their own")
  .refine((all) => differ(all.flatMap(({ helmet }) => helmet ?? [])), "must each have a helmet of their own");

/** What a mission is for. */
export const purpose = z.object({ briefing: z.string().optional(), objectives });
export type Purpose = z.output<typeof purpose>;

export const postsIn = ({ objectives }: Purpose): { name: string; helmet: string }[] =>
  objectives.flatMap(({ name, helmet }) => (helmet === undefined ? [] : { name, helmet }));
