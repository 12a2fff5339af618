import { parseDocument } from "yaml";
import { refuse } from "../rules/refusal.ts";

export const MAX_CONFIG_BYTES = 1 << 20;

export function readYaml(text: string, name: string): unknown {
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
