import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { inPlainWords } from "../../src/store/disk.ts";

test("a full stick is told of without the system's code", async () => {
  const error = await (async () => writeFileSync("/dev/full", "x"))().catch((thrown) => thrown);
  expect([error.message, inPlainWords(error)]).toEqual([
    expect.stringContaining("ENOSPC"),
    "The system says: no space left on device.",
  ]);
  expect(inPlainWords(new Error("It was pulled out."))).toBe("It was pulled out.");
});
