import { z } from "zod";
import { inTheField, type Traits } from "../entry-traits.ts";

export const laffsEntryKinds = {
  /** A condition that the BOSS sets by hand, for `ms` or else until they say. `die` is its stumble. */
  "laffs.condition": {
    ...inTheField,
    detail: z.object({
      status: z.enum(["up", "dazed", "slumped", "wounded"]),
      ms: z.number().optional(),
      die: z.int().optional(),
      /** It does not end a slump early. */
      outlastsSlump: z.boolean().default(false),
    }),
  },
  /** The BOSS's word on a stumble: another die, or else the words in its text. */
  "laffs.overrule": { ...inTheField, detail: z.object({ die: z.int() }).optional() },
} as const satisfies Record<string, Traits>;
