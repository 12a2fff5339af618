import { z } from "zod";
import { refuse } from "./refusal.ts";
import { counted, listed } from "./words.ts";

const MAX_REASONS = 20;

const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
};

/** What people call the fields whose own names would puzzle them. */
const LABELS: Record<string, string> = {
  at: "time",
  agoMs: "time since the tap",
  ruleset: "game",
  maxHits: "maximum hits",
  insteadOf: "character to replace",
  concept: "type",
  wear: "armour to wear",
  carry: "weapons to carry",
  gun: "gun number",
  from: "source",
  to: "receiver",
  onto: "weapon to load",
  on: "thing to spend it on",
  against: "opponent",
  five: "attribute that stays at 5",
  died: "date of death",
  what: "choice",
};

function limitText(side: "least" | "most", origin: string, limit: number, inclusive = true): string {
  const isEmpty = side === "least" && limit === 1;
  if (origin === "string") return isEmpty ? "must be filled in" : `must have at ${side} ${counted(limit, "character")}`;
  if (origin === "array") return isEmpty ? "must not be empty" : `must have at ${side} ${counted(limit, "item")}`;
  if (Math.abs(limit) === Number.MAX_SAFE_INTEGER) return `must be a ${side === "least" ? "larger" : "smaller"} number`;
  return `must be ${inclusive ? `at ${side}` : side === "least" ? "more than" : "less than"} ${limit}`;
}

/** Each completes a sentence that begins with the field's name, as a schema's own message must too. */
function requirement(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "must be given";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPES[issue.expected] ?? "a set of named values"}`;
    case "too_small":
      return limitText("least", issue.origin, Number(issue.minimum), issue.inclusive);
    case "too_big":
      return limitText("most", issue.origin, Number(issue.maximum), issue.inclusive);
    case "invalid_value":
      return `must be ${listed(
        issue.values.map((value) => JSON.stringify(value)),
        "or",
      )}`;
    default:
      return "must be in another form";
  }
}

/** For `safeParse`, in place of the library's own messages. */
export const IN_PLAIN_WORDS = { error: requirement };

interface Fault {
  path: PropertyKey[];
  /** Absent for a name that is not known. */
  requirement?: string;
}

function faultsOf(issues: readonly z.core.$ZodIssue[], within: PropertyKey[] = []): Fault[] {
  return issues.flatMap((issue) => {
    const path = [...within, ...issue.path];
    if (issue.code === "unrecognized_keys") return issue.keys.map((key) => ({ path: [...path, key] }));
    if (issue.code === "invalid_key") return faultsOf(issue.issues, path);
    if (issue.code !== "invalid_union" || issue.errors.length === 0) return [{ path, requirement: issue.message }];
    // Of several forms, the one that was meant is the one of the right type.
    const meant = issue.errors.find((form) => !form.some((one) => one.code === "invalid_type" && !one.path.length));
    return faultsOf(meant ?? issue.errors[0] ?? [], path);
  });
}

/** For whoever edits a file: each fault, with the path of its value. */
export function complaints(error: z.ZodError): string[] {
  return faultsOf(error.issues).map(({ path, requirement = "no such name is known" }) =>
    path.length > 0 ? `${z.core.toDotPath(path)}: ${requirement}` : requirement,
  );
}

function sentence({ path, requirement }: Fault): string {
  const name = path.findLast((key) => typeof key === "string") ?? "request";
  if (!requirement) return `There is no field called "${name.slice(0, 64)}".`;
  const label = LABELS[name] ?? name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  const place = path.at(-1);
  return `${typeof place === "number" ? `Item ${place + 1} of the` : "The"} ${label} ${requirement}.`;
}

/** Checks what a person or a program has sent. Its refusal gives people sentences, and programs the fields' paths. */
export function parseInput<Value>(schema: z.ZodType<Value>, input: unknown, code: string): Value {
  const parsed = schema.safeParse(input, IN_PLAIN_WORDS);
  if (parsed.success) return parsed.data;
  const faults = faultsOf(parsed.error.issues).slice(0, MAX_REASONS);
  const fields = [...new Set(faults.map(({ path }) => z.core.toDotPath(path)))].filter(Boolean);
  return refuse(code, "That is not right:", [...new Set(faults.map(sentence))], { fields });
}
