// The reference client against the daemon's own code on a simulated channel, so the figures need no idle machine.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compileInto } from "../test/firmware/compile.ts";
import { type FieldOptions, pauseInVolleys, playOut, quantile, RadioField } from "../test/firmware/radio-field.ts";

const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1);
const SIZES = [4, 16, 40];
/** Enrolled and switched off, as a club's are. The scheduler keeps calling them. */
const SPARES = 8;

const seconds = (ms: number) => `${(ms / 1000).toFixed(ms < 10_000 ? 2 : 1)} s`;
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

/** A round in which each helmet sends 28 bytes and is answered with 6, with a gap after each turn. */
const roundOnPaper = (helmets: number, guardMs: number) => helmets * ((28 + 6.25) / 0.96 + guardMs);

async function measure(program: string, options: Omit<FieldOptions, "seed">) {
  async function overSeeds<Result>(play: (field: RadioField) => Promise<Result>, more?: Partial<FieldOptions>) {
    const results: Result[] = [];
    for (const seed of SEEDS) {
      const field = new RadioField(program, { seed, spares: SPARES, ...options, ...more });
      results.push(await play(field).finally(() => field.stop()));
    }
    return results;
  }

  const lines: string[] = [];
  for (const [play, lossPercent] of [
    ["volleys", 0],
    ["skirmish", 0],
    ["volleys", 10],
  ] as const) {
    const runs = await overSeeds((field) => playOut(field, play), { lossPercent });
    const waits = runs.flatMap((run) => run.waits);
    const lost = 3 * options.helmets * SEEDS.length - waits.length;
    const [median, most, longest] = [0.5, 0.99, 1].map((share) => seconds(quantile(waits, share)));
    const busiest = (share: "stationShare" | "helmetShare") => percent(Math.max(...runs.map((run) => run[share])));
    lines.push(
      `${play}${lossPercent ? ` with ${lossPercent}% loss` : ""}: median ${median}, 99 in 100 within ${most}, ` +
        `longest ${longest}, ${lost} lost; on air: station ${busiest("stationShare")}, helmet ${busiest("helmetShare")}`,
    );
  }
  for (const lossPercent of [0, 10]) {
    const longest = Math.max(...(await overSeeds(pauseInVolleys, { lossPercent })));
    lines.push(
      `a safety pause reaches every helmet${lossPercent ? ` with ${lossPercent}% loss` : ""}: ${seconds(longest)}`,
    );
  }
  return lines;
}

export async function onOneChannel(): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), "aftermath-radio-"));
  try {
    const program = await compileInto(folder, "channel", ["-O2"]);
    const lines = [`From a hit to its commit, on one radio channel at 9600 baud, over ${SEEDS.length} seeds`];
    for (const helmets of SIZES) {
      for (const format of ["radio", "lines"] as const) {
        lines.push(`${helmets} helmets, ${format === "radio" ? "radio format" : "text lines"}`);
        lines.push(...(await measure(program, { helmets, format })).map((line) => `  ${line}`));
      }
      const floors = [10, 76].map(
        (guardMs) => `${seconds(roundOnPaper(helmets, guardMs))} with a guard of ${guardMs} ms`,
      );
      lines.push(
        `${helmets} helmets, the floor: a round takes ${floors.join(", and ")}. The median wait is half of it`,
      );
    }
    return lines;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
