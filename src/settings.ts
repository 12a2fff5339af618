import { homedir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { deviceSettings } from "./devices/settings.ts";
import { printSettings } from "./print/settings.ts";
import { GAMES, HOUSE_RULES } from "./rules/games.ts";
import type { Settings } from "./rules/house-rules.ts";
import { backupSettings } from "./store/backups/settings.ts";

/** The whole config file. Each part of the program brings its own sections. */
export const configSchema = z.strictObject({
  data: z
    .string()
    .min(1)
    .default(() => join(homedir(), ".local", "share", "aftermath")),
  host: z.string().min(1).max(255).default("0.0.0.0"),
  http: z.strictObject({ port: z.int().min(0).max(65_535).default(8080) }).prefault({}),
  log: z.strictObject({ level: z.enum(["debug", "info", "warn", "error"]).default("info") }).prefault({}),
  backups: backupSettings,
  ...deviceSettings,
  ...printSettings,
  rules: z.strictObject(HOUSE_RULES).prefault({}),
  ...(Object.assign({}, ...GAMES.map((game) => game.sections)) as object),
});

export type Config = z.output<typeof configSchema> & Settings;
