import { beforeAll, expect, onTestFinished, test } from "vitest";
import { compile } from "./build.ts";
import { type FieldOptions, pauseInVolleys, plan, playOut, quantile, RadioField } from "./radio-field.ts";

// channel.c describes the channel. Its times are simulated, and the same on every machine.
let program: string;
beforeAll(async () => {
  program = await compile("channel", ["-O2"]);
});

/** An odd seed and an even one put the radio's delay at different ends. */
const SEEDS = [1, 2, 3, 4];

function fieldOf(options: Partial<FieldOptions>) {
  const field = new RadioField(program, { seed: 1, helmets: 40, spares: 8, ...options });
  onTestFinished(() => field.stop());
  return field;
}

async function waitsIn(play: "volleys" | "skirmish", options: Partial<FieldOptions> = {}) {
  const runs = [];
  for (const seed of SEEDS) runs.push(await playOut(fieldOf({ seed, ...options }), play));
  expect(runs.map(({ settled }) => settled)).toEqual(SEEDS.map(() => true));
  const waits = runs.flatMap((run) => run.waits);
  return { median: quantile(waits, 0.5), most: quantile(waits, 0.99), longest: quantile(waits, 1), runs };
}

test("in volleys 40 helmets wait under 3 s at the median and 6 s at the longest, and fewer wait less", async () => {
  const [few, some, all] = [
    await waitsIn("volleys", { helmets: 4 }),
    await waitsIn("volleys", { helmets: 16 }),
    await waitsIn("volleys"),
  ];
  expect(all.median).toBeLessThan(3000);
  expect(all.longest).toBeLessThan(6000);
  expect(some.longest).toBeLessThan(all.longest / 2);
  expect(few.longest).toBeLessThan(some.longest / 2);
});

test("in a skirmish none waits 6 s, and no radio is on the air for a tenth of the time", async () => {
  const { longest, runs } = await waitsIn("skirmish");
  expect(longest).toBeLessThan(6000);
  expect(Math.max(...runs.flatMap(({ stationShare, helmetShare }) => [stationShare, helmetShare]))).toBeLessThan(0.1);
});

test("with a tenth of the frames lost, 99 hits in 100 arrive within 15 s, and all in the end", async () => {
  expect((await waitsIn("volleys", { lossPercent: 10 })).most).toBeLessThan(15_000);
});

test.each([0, 10])("a safety pause reaches every helmet within 6 s, with %i per cent lost", async (lossPercent) => {
  for (const seed of SEEDS) expect(await pauseInVolleys(fieldOf({ seed, lossPercent }))).toBeLessThan(6000);
});

test("helmets that leave, restart and come back with a backlog hardly delay the others", async () => {
  const field = fieldOf({ hits: 50 });
  const last = await plan(field, "skirmish");
  const [away, restarted] = [
    [0, 1, 2],
    [3, 4, 5],
  ];
  for (const helmet of away) field.do(`reach ${helmet} 0`);
  for (let round = 1; round <= 30; round++) field.at(field.now + 1000 * round, () => field.hit(0));
  for (const helmet of restarted) {
    field.at(field.now + 40_000, () => field.do(`reach ${helmet} 0`));
    field.at(field.now + 90_000, () => field.do(`on ${helmet}\nreach ${helmet} 1`));
  }
  for (const helmet of away) field.at(field.now + 70_000, () => field.do(`reach ${helmet} 1`));
  expect(await field.run(300_000, () => field.now > last && field.isSettled())).toBe(true);
  expect(quantile(field.waits([...field.ids.keys()].slice(6)), 1)).toBeLessThan(7000);
});

test("a daemon that restarts between hits has every helmet back in one round, and loses none in the thick of them", async () => {
  const field = fieldOf({});
  await field.run(20_000);
  field.restartDaemon();
  field.referee.beats.length = 0;
  expect(await field.run(7000, () => new Set(field.referee.beats.map(({ helmet }) => helmet)).size === 40)).toBe(true);

  await plan(field, "volleys");
  await field.run(2500);
  field.restartDaemon();
  expect(await field.run(30_000, field.isSettled)).toBe(true);
});

test("two stations cover one field, and a helmet walks from one to the other, or loses its own", async () => {
  const field = fieldOf({ stations: 2, hits: 9 });
  for (const helmet of field.ids.keys()) field.do(`reach ${helmet} ${[1, 2, 3][helmet % 3]}`);
  expect(await playOut(field, "volleys")).toMatchObject({ settled: true });
  expect(quantile(field.waits(), 1)).toBeLessThan(6500);

  field.do("reach 0 2");
  field.hit(0);
  expect(await field.run(12_000, field.isSettled)).toBe(true);
  field.stationIsUp[0] = false;
  field.hit(2);
  expect(await field.run(12_000, field.isSettled)).toBe(true);
  expect(field.faults.filter((fault) => fault === "neighbour")).toEqual([]);
});

test("a neighbour's daemon with the same ids acknowledges no hit and frees no gun", async () => {
  const field = fieldOf({ helmets: 8 });
  await field.run(10_000);
  const neighbour = field.addNeighbour();
  field.stationIsUp[0] = false;
  for (let volley = 0; volley < 3; volley++) {
    await field.run(1000);
    for (const helmet of field.ids.keys()) field.hit(helmet);
  }
  await field.run(30_000);
  expect(field.shows).toMatchObject(field.ids.map(() => ({ signal: "down", kept: 3 })));

  field.stationIsUp[0] = true;
  expect(await field.run(60_000, field.isSettled)).toBe(true);
  expect([neighbour.beats, ...[...neighbour.stored.values()].map((hits) => [...hits])].flat()).toEqual([]);
  expect(field.faults).toContain("neighbour");
});

test("a recording of the whole channel, played again to helmets and to a restarted daemon, changes nothing", async () => {
  const field = fieldOf({ helmets: 4, spares: 0 });
  await playOut(field, "volleys");
  const recording = { polls: [...field.polls], replies: [...field.replies] };
  async function playBack(frames: Buffer[]) {
    for (const frame of frames) {
      field.send(field.strangersStation, frame);
      await field.run(150);
    }
  }
  field.stationIsUp[0] = false;
  await field.run(2000);
  field.do("on 0");
  const shown = structuredClone(field.shows);
  await playBack(recording.polls);
  expect(field.shows).toEqual(shown);
  expect(shown).toMatchObject(field.ids.map(() => ({ signal: "down" })));

  for (const helmet of field.ids.keys()) field.do(`off ${helmet}`);
  field.stationIsUp[0] = true;
  field.restartDaemon();
  field.referee.beats.length = 0;
  await playBack(recording.replies);
  expect(field.referee.beats).toEqual([]);
  expect(field.faults).toContain("signature");
});

test("nothing is acknowledged while the disk is full, the helmet locks by its own count, and a pause gets through", async () => {
  const field = fieldOf({ helmets: 2 });
  await field.run(10_000);
  field.referee.diskFull = true;
  for (let count = 0; count < 12; count++) {
    field.hit(0);
    await field.run(500);
  }
  expect(field.shows).toMatchObject([{ signal: "down", kept: 12 }, { signal: "play" }]);
  field.referee.pause();
  await field.run(3000);
  expect(field.shows).toMatchObject([{ signal: "pause", kept: 12 }, { signal: "pause" }]);
  field.referee.diskFull = false;
  expect(await field.run(10_000, field.isSettled)).toBe(true);
});

test("in text lines, 16 helmets that are hit in the same millisecond all get through", async () => {
  expect((await waitsIn("volleys", { format: "lines", helmets: 16 })).longest).toBeLessThan(90_000);
  expect((await waitsIn("skirmish", { format: "lines", helmets: 16 })).median).toBeLessThan(1000);
});
