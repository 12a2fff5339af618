import type { z } from "zod";
import { refuse } from "../rules/refusal.ts";
import { isTree, patched, type Tree } from "../rules/settings-tree.ts";
import { complaints, IN_PLAIN_WORDS } from "../rules/validation.ts";

function layOver(under: unknown, over: unknown): unknown {
  if (!isTree(over) || !isTree(under ?? {})) return isTree(over) ? under : (over ?? under);
  const merged: Tree = { ...(under as Tree) };
  for (const [key, value] of Object.entries(over)) merged[key] = layOver(merged[key], value);
  return merged;
}

/** Checks what a config file says, with the command line's options laid over it, and lists every fault. */
export function parseConfig<Schema extends z.ZodObject>(
  schema: Schema,
  said: unknown,
  name: string,
  options: object = {},
): z.output<Schema> & { given: Tree } {
  const given = layOver(said, options) as Tree;
  const parsed = schema.safeParse(given, IN_PLAIN_WORDS);
  return parsed.success
    ? { ...parsed.data, given: patched({}, given) }
    : refuse(
        "bad-config",
        `${name} has errors:`,
        complaints(parsed.error).map((one) => `\n  ${one}`),
      );
}
