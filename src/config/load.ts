import { parseDocument } from "yaml";
import type { z } from "zod";
import { refuse } from "../rules/refusal.ts";
import { isTree, patched, type Tree } from "../rules/settings-tree.ts";
import { complaints, IN_PLAIN_WORDS } from "../rules/validation.ts";

export const MAX_CONFIG_BYTES = 1 << 20;

function readYaml(text: string, name: string): unknown {
  const document = parseDocument(text);
  const faults = document.errors.map((error) => `\n  ${error.message.split("\n")[0]?.replace(/:$/, "")}`);
  if (faults.length > 0) refuse("bad-config", `${name} is not valid YAML:`, faults);
  try {
    // A heading whose lines are all commented out is empty, and means the defaults.
    return document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {};
  } catch (error) {
    return refuse("bad-config", `${name} cannot be read: ${(error as Error).message}`);
  }
}

function layOver(under: unknown, over: unknown): unknown {
  if (!isTree(over) || !isTree(under ?? {})) return isTree(over) ? under : (over ?? under);
  const merged: Tree = { ...(under as Tree) };
  for (const [key, value] of Object.entries(over)) merged[key] = layOver(merged[key], value);
  return merged;
}

/** Checks a config file's text, with the command line's options laid over it, and lists every fault. */
export function parseConfig<Schema extends z.ZodObject>(
  schema: Schema,
  text: string,
  name: string,
  options: object = {},
): z.output<Schema> & { given: Tree } {
  const given = layOver(readYaml(text, name), options) as Tree;
  const parsed = schema.safeParse(given, IN_PLAIN_WORDS);
  return parsed.success
    ? { ...parsed.data, given: patched({}, given) }
    : refuse(
        "bad-config",
        `${name} has errors:`,
        complaints(parsed.error).map((one) => `\n  ${one}`),
      );
}
