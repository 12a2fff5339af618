import { expect, test } from "vitest";
import { IS_LONG } from "../../support/long.ts";
import { ENOUGH_FOR_COVERAGE } from "./coverage.ts";
import { failureText, simulateCommands } from "./simulate.ts";

test("every command, in every phase and role, leaves one record that can be corrected", async () => {
  const seeds = IS_LONG ? ENOUGH_FOR_COVERAGE : 2;
  const failures = [];
  const { gaps } = await simulateCommands(seeds, 1, (failure) => failures.push(failureText(failure, 12)));
  expect(failures).toEqual([]);
  if (IS_LONG) expect(gaps).toEqual([]);
}, 600_000);
