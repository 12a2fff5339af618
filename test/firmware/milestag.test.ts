import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import vectors from "../../firmware-protocol/vectors.json" with { type: "json" };
import { compile, execute, jsonLines, SANITIZED } from "./build.ts";
import { list } from "./compile.ts";
import { milestag, nec, rc5, rc6, shotBy, sony, stretched } from "./pulses.ts";

let program: string;
beforeAll(async () => {
  program = await compile("console", SANITIZED);
});

const shots = (frames: number[][]) =>
  jsonLines(
    execute(
      program,
      [],
      frames.map((frame) => `infrared ${list(frame)}`),
    ),
  );
const shooters = (...frames: number[][]) => shots(frames).map((shot) => shot.shooter);
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);
const some = <T>(arbitrary: fc.Arbitrary<T>, numRuns: number) => fc.sample(arbitrary, { seed: 3, numRuns });

test.each(vectors.milestag)("the pulses of $name", ({ bits, value, shot }) => {
  expect(shots([milestag(value, bits)])).toEqual(shot ? [shot] : []);
});

test.each([-200, 0, 200])("every shot is read once when the receiver stretches pulses by %i µs", (stretch) => {
  const damage = [1, 2, 4, 5, 7, 10, 15, 17, 20, 25, 30, 35, 40, 50, 75, 100];
  const teams = ["red", "blue", "yellow", "green"];
  expect(shots(upTo(8192).map((value) => stretched(milestag(value), stretch)))).toEqual(
    upTo(8192).map((value) => ({ shooter: value >> 6, team: teams[(value >> 4) & 3], damage: damage[value & 15] })),
  );
});

test("a gun whose clock is 10% out still hits", () => {
  const scaled = (by: number) => shotBy(13).map((length) => Math.round(length * by));
  expect(shooters(scaled(0.9), scaled(1.1))).toEqual([13, 13]);
});

test("every shot of a burst counts, even with no pause between them", () => {
  expect(shooters(shotBy(13, 56_000), shotBy(13, 600), shotBy(13))).toEqual([13, 13, 13]);
});

test("a flicker of sunlight inside a shot or just after it does not lose the hit", () => {
  const inside = shotBy(13).toSpliced(5, 1, 250, 100, 250);
  expect(shooters(inside, [...shotBy(21, 900), 100, 70_000])).toEqual([13, 21]);
});

test("a shot that follows a broken one is read", () => {
  expect(shooters(shotBy(13).slice(0, 12), shotBy(21))).toEqual([21]);
});

test("no MilesTag message is a hit, wherever it is cut off", () => {
  const messages = some(fc.nat(0x7fff), 300).map((data) => ((0x8000 | data) << 8) | 0xe8);
  const cut = messages.flatMap((message) => upTo(24).map((lost) => milestag(message >> lost, 24 - lost)));
  expect(shots(cut)).toEqual([]);
});

test.each([-150, 0, 150])("no TV remote is a hit when the receiver stretches pulses by %i µs", (stretch) => {
  const remotes = [
    ...upTo(4096).map((value) => sony(value, 12)),
    ...some(fc.nat(2 ** 15 - 1), 2000).map((value) => sony(value, 15)),
    ...some(fc.nat(2 ** 20 - 1), 2000).map((value) => sony(value, 20)),
    ...some(fc.nat(2 ** 32 - 1), 500).map(nec),
    ...upTo(8192).map(rc5),
    ...some(fc.nat(2 ** 17 - 1), 5000).map((value) => rc6(value >> 1, value & 1)),
  ];
  expect(shots(remotes.map((frame) => stretched(frame, stretch)))).toEqual([]);
});

test("a Sony remote that loses a pulse in mid-frame is no hit", () => {
  const holed = upTo(19).map((bit) => {
    const frame = milestag(0x4cb9c, 20);
    const at = 2 * bit + 1;
    return frame.toSpliced(at, 3, frame[at] + frame[at + 1] + frame[at + 2]);
  });
  expect(shots(holed)).toEqual([]);
});

test("a Sony remote that is swung away after 14 bits is no hit, and a shot fired past it is one", () => {
  const cut = milestag(0x4cb9c >> 6);
  expect(shots([cut])).toHaveLength(1);
  expect(shooters(sony(0x4cb9c, 20), cut, sony(0x4cb9c, 20), shotBy(13))).toEqual([13]);
});

test("random light is no hit, and leaves the decoder ready for the next shot", () => {
  const pulse = fc.tuple(fc.integer({ min: 1, max: 3000 }), fc.integer({ min: 1, max: 6000 }));
  const storms = some(fc.array(pulse, { maxLength: 200, size: "max" }), 1000);
  expect(shooters(...storms.flatMap((storm) => [storm.flat(), shotBy(13)]))).toEqual(storms.map(() => 13));
});
