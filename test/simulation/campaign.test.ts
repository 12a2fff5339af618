import { expect, test } from "vitest";
import { IS_LONG } from "../support/long.ts";
import { simulateCampaign } from "./campaign.ts";

const SEEDS = IS_LONG ? 8 : 1;

test("whole campaigns keep every promise through loss, drift, reboots, failed writes, late reports and rival referees", async () => {
  const totals = {};
  for (let seed = 1; seed <= SEEDS; seed++) {
    for (const [name, count] of Object.entries(await simulateCampaign(seed)))
      totals[name] = (totals[name] ?? 0) + count;
  }
  expect(totals.missions).toBe(12 * SEEDS);
  if (IS_LONG) expect(Object.keys(totals).filter((name) => totals[name] === 0)).toEqual([]);
}, 600_000);
