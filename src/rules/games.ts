import type { z } from "zod";
import { checkInChoices } from "./aftermath/enlist.ts";
import { aftermath, type aftermathCommands } from "./aftermath/game.ts";
import type { AftermathView } from "./aftermath/views.ts";
import type { Game } from "./game.ts";
import { commonRules, ruleChanges } from "./house-rules.ts";
import { laffs, type laffsCommands } from "./laffs/game.ts";
import type { LaffsView } from "./laffs/views.ts";

/** Every game that the program referees. The first is the default. */
export const GAMES: readonly [Game, ...Game[]] = [aftermath, laffs];

/** Every game's house rules, by name. */
export const HOUSE_RULES: z.ZodRawShape = Object.assign({}, commonRules, ...GAMES.map((game) => game.houseRules));

export const RULE_CHANGES = ruleChanges(HOUSE_RULES);

/** The fields that the games add to `mission.join`. */
export const CHECK_IN_CHOICES = { ...checkInChoices };

export type GameCommand = (typeof aftermathCommands | typeof laffsCommands)[number];
export type GameViews = AftermathView & LaffsView;
