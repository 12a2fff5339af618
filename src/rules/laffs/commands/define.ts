import { z } from "zod";
import { commandsIn } from "../../command.ts";
import type { LaffsContext } from "../party.ts";
import { ATTRIBUTES, DIE } from "../tables.ts";

export const command = commandsIn<LaffsContext>();

const NO_SUCH_FACE = `must be a face of the die: a whole number from 1 to ${DIE}`;

export const laffsField = {
  attribute: z.enum(ATTRIBUTES),
  score: z.int().min(1).max(10),
  rolls: z.array(z.int(NO_SUCH_FACE).min(1, NO_SUCH_FACE).max(DIE, NO_SUCH_FACE)).max(50).optional(),
  secret: z.boolean().optional(),
};
