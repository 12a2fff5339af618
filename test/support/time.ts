// A test waits for a condition. These are for the few cases in which the passing of real time is itself what is tested.
import { setTimeout } from "node:timers/promises";
import { expect } from "vitest";
import { commonRules } from "../../src/rules/house-rules.ts";

/** Lets more than one of the product's own periods go by. A busy machine only makes it longer. */
export const outlast = (periodMs: number) => setTimeout(periodMs + Math.max(50, periodMs / 10));

/** So that a helmet's next hit is another shot. */
export const outlastEcho = () => outlast(commonRules.echoMs.parse(undefined));

/** Until the mission clock has run for so long. */
export const untilClockShows = (daemon, seconds: number) =>
  expect.poll(async () => (await daemon.state()).mission.clock).toBeGreaterThanOrEqual(seconds);
