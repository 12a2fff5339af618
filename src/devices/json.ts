import type { z } from "zod";
import type { Dropped, Reading } from "./kind.ts";

export function badField(error: z.ZodError): Dropped {
  const [first] = error.issues;
  return { fault: "field", detail: [first?.path.join("."), first?.message].filter(Boolean).join(": ") };
}

/** Parses and validates a JSON payload and passes it to `meaning`. An invalid payload returns a fault instead. */
export function readJson<Message>(
  payload: string,
  shape: z.ZodType<Message>,
  meaning: (message: Message) => Reading,
): Reading {
  let json: unknown;
  try {
    json = JSON.parse(payload);
  } catch {
    return { fault: "json" };
  }
  const parsed = shape.safeParse(json);
  return parsed.success ? meaning(parsed.data) : badField(parsed.error);
}
