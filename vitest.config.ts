import { defineConfig } from "vitest/config";
import { IS_LONG } from "./test/support/long.ts";

/** `npm test` runs these for a few seeds or kills, and `npm run test:long` for many. */
const TRIALS = [
  "test/rules/timeline/order.test.ts",
  "test/simulation/campaign.test.ts",
  "test/store/backups/kills.test.ts",
  "test/simulation/commands/commands.test.ts",
];
/** Whole campaigns, days and runs of kills, which only `npm run test:long` plays. */
const LONG = "test/**/*.long.test.ts";

export default defineConfig({
  test: {
    include: IS_LONG ? [LONG, ...TRIALS] : ["test/**/*.test.ts", `!${LONG}`],
    // Limits against a hang, not measures of speed: many tests start real programs on a small machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
    globalSetup: "test/support/whole-run.ts",
    // Loading the source afresh for each file would take a fifth of the run. No test may leave a module changed.
    isolate: false,
    // More than the cores, since many tests wait for a real program's timers.
    maxWorkers: IS_LONG ? 2 : 4,
  },
});
