import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Limits against a hang, not measures of speed: many tests start real programs on a small machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
    globalSetup: "test/support/whole-run.ts",
    // Loading the source afresh for each file would take a fifth of the run. No test may leave a module changed.
    isolate: false,
    // More than the cores, since many tests wait for a real program's timers.
    maxWorkers: 3,
  },
});
