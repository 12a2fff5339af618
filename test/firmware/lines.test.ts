import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import vectors from "../../firmware-protocol/vectors.json" with { type: "json" };
import { fromLine } from "../../src/devices/native/lines.ts";
import { compile, execute, framed, jsonLines, SANITIZED } from "./build.ts";
import { bytes } from "./compile.ts";

let program: string;
beforeAll(async () => {
  program = await compile("console", SANITIZED);
});

const read = (...texts: string[]) =>
  jsonLines(
    execute(
      program,
      [],
      texts.map((text) => `read ${bytes(text)}`),
    ),
  );
const ACK = framed("A1,ack,h07,3,41");

test.each(vectors.crc)("the C client's CRC of '$body'", ({ body, crc }) => {
  expect(jsonLines(execute(program, [], [`crc ${bytes(body)}`]))).toEqual([crc]);
});

test.each(vectors.lines)("the C client reads and writes $name", ({ line, helmet, message }) => {
  expect(read(`${line}\n`)).toEqual([{ at: 0, line, helmet, message }]);
});

test.each(vectors.accepted)("the C client reads $name", ({ line, helmet, message }) => {
  expect(read(`${line}\n`)).toEqual([{ at: 0, line: expect.any(String), helmet, message }]);
});

test.each(vectors.rejected)("the C client refuses $name", ({ line, why }) => {
  expect(read(`${line}\n`)).toEqual([{ why }]);
});

test("a line of 128 bytes is read, and one of 129 is not", () => {
  const padded = (length: number) => framed("A1,ack,h07,3,41,".padEnd(length - 11, "x"));
  expect(padded(128)).toHaveLength(128);
  expect(read(padded(128), padded(129))).toMatchObject([{ message: { seq: 41 } }, { why: "frame" }]);
});

test("after any noise, or an endless line, the next whole line is read", () => {
  const noise = fc.string({ unit: fc.integer({ min: 0, max: 255 }).map(String.fromCharCode), size: "large" });
  const noises = [`$${"A".repeat(50_000)}`, ...fc.sample(noise, { seed: 1, numRuns: 500 })];
  const lines = read(...noises.map((junk) => junk + ACK)).filter((result) => result.line);
  expect(lines.map(({ line }) => `${line}\n`)).toEqual(noises.map(() => ACK));
});

test("no single flipped bit gets a line through", () => {
  const damaged = vectors.lines.flatMap(({ line }) =>
    Array.from({ length: line.length * 8 }, (_, bit) => {
      const buffer = Buffer.from(`${line}\n`);
      buffer[bit >> 3] ^= 1 << (bit & 7);
      return buffer.toString("latin1");
    }),
  );
  const results = read(...damaged);
  expect(results.length).toBeGreaterThanOrEqual(damaged.length);
  expect(results.filter((result) => !result.why)).toEqual([]);
});

test("odd fields under a good CRC are refused, or mean the same to the daemon when written out again", () => {
  const field = fc.oneof(
    fc.constantFrom("", "0", "-", "-0", "-71", "101", "65536", "4294967295", "4294967296", "play", "a".repeat(17)),
    fc.stringMatching(/^[0-9]{1,12}$/),
    fc.string({ unit: fc.constantFrom(..."az09-A ,.*\0\xff") }),
  );
  const mutant = fc.tuple(fc.constantFrom(...vectors.lines), fc.nat(13), field).map(([{ line }, index, value]) => {
    const fields = line.slice(1, -9).split(",");
    fields[index] = value;
    return framed(fields.join(","));
  });
  const results = read(...fc.sample(mutant, { seed: 2, numRuns: 5000 }));
  const taken = results.filter((result) => result.line);
  expect(results).toHaveLength(5000);
  expect(taken.length).toBeGreaterThan(500);
  expect(taken.length).toBeLessThan(4500);
  expect(read(...taken.map(({ line }) => `${line}\n`))).toEqual(taken);
  // The client only shows a status's word, so it is less strict about it than the daemon that writes it.
  for (const { line, helmet, message } of taken.filter(({ message }) => message.type !== "status")) {
    expect(fromLine(line), line).toEqual({ helmet, message });
  }
});
