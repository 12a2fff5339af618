import fc from "fast-check";
import { expect, test } from "vitest";
import type { Reading } from "../../src/devices/kind.ts";
import { KINDS } from "../../src/devices/kinds.ts";
import { LARGEST_PACKET, PacketSizeGuard } from "../../src/devices/mqtt/packet-size-guard.ts";
import { TOPICS } from "../../src/devices/mqtt/topics.ts";
import { checksum, fromLine, toLine } from "../../src/devices/native/lines.ts";
import { LONGEST_LINE, lineSplitter } from "../../src/devices/serial/line-splitter.ts";

const RUNS = { seed: 7, numRuns: 1000 };

const bytes = fc.uint8Array({ maxLength: 700, size: "max" }).map((array) => Buffer.from(array).toString("latin1"));
const u32 = fc.integer({ min: 1, max: 2 ** 32 - 1 });
const id = fc.stringMatching(/^[a-z0-9-]{1,16}$/);
const hit = fc.record({ type: fc.constant("hit" as const), boot: u32, seq: u32, t: u32, now: u32, shooter: id });
const chunkSizes = fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 1 });

function inChunks(whole: Buffer, sizes: number[]) {
  const chunks = [];
  for (let at = 0; at < whole.length; at += chunks.at(-1)?.length ?? 1) {
    chunks.push(whole.subarray(at, at + (sizes[chunks.length % sizes.length] ?? 1)));
  }
  return chunks;
}

/** Whatever a codec is given, it may not invent a report that the referee would choke on. */
function expectSound(reading: Reading) {
  if (!reading || "fault" in reading) return;
  const { helmet, stamp, ...rest } = reading.report;
  expect(helmet).toMatch(/^[\w.-]{1,32}$/);
  for (const value of Object.values(stamp ?? {})) expect(value ?? 0).toBe((value ?? 0) >>> 0);
  if (rest.type === "beat") {
    expect(Math.abs((rest.battery ?? 0) - 50)).toBeLessThanOrEqual(50);
    expect(rest.rssi ?? 0).toBeLessThanOrEqual(0);
    expect(rest.old ?? 0).toBe((rest.old ?? 0) >>> 0);
  } else expect(`${rest.by ?? "x"} ${rest.sensor ?? "x"}`).toMatch(/^[\w.-]{1,32} [\w.-]{1,32}$/);
}

test("every hit is read once from among any noise, however the bytes are chunked", async () => {
  const stream = fc.array(fc.record({ noise: bytes, helmet: id, message: hit, end: fc.constantFrom("\n", "\r\n") }));
  const property = fc.asyncProperty(stream, chunkSizes, async (parts, sizes) => {
    const lines: string[] = [];
    const take = lineSplitter((line) => lines.push(line));
    const text = parts.map(({ noise, helmet, message, end }) => noise + toLine(helmet, message) + end).join("");
    for (const chunk of inChunks(Buffer.from(text, "latin1"), sizes)) take(chunk);
    await new Promise(setImmediate);

    expect(lines.filter((line) => line.length > LONGEST_LINE + 1)).toEqual([]);
    const read = lines.map(fromLine).filter((one) => "message" in one);
    expect(read).toEqual(parts.map(({ helmet, message }) => ({ helmet, message })));
  });
  await fc.assert(property, { ...RUNS, numRuns: 200 });
});

test("no change to one byte of a line passes for a hit", () => {
  const property = fc.property(id, hit, fc.nat(), fc.integer({ min: 1, max: 255 }), (helmet, message, at, flip) => {
    const line = Buffer.from(toLine(helmet, message));
    line.writeUInt8(line.readUInt8(at % line.length) ^ flip, at % line.length);
    expect(fromLine(line.toString("latin1"))).toHaveProperty("fault");
  });
  fc.assert(property, RUNS);
});

const token = fc.oneof(
  { arbitrary: fc.nat(9).map(String), weight: 12 },
  fc.constantFrom("", "-1", "1e3", "0x10", "101", "4294967296", "NaN", "__proto__", " 1", "9".repeat(200)),
  fc.string({ unit: "binary", maxLength: 3 }),
);
const tokens = fc.array(token, { minLength: 3, maxLength: 9 }).map((all) => all.join(","));
const nativeLine = fc
  .tuple(fc.constantFrom("hit", "shot", "touch", "release", "beat", "ack", "status", "constructor"), tokens)
  .map(([type, rest]) => `A1,${type},${rest}`)
  .map((body) => `$${body}*${checksum(body)}`);
const brxLine = fc.tuple(fc.constantFrom("HIR", "VOLTS", "HP"), tokens).map(([word, rest]) => `$${word},${rest},*`);

test.each(KINDS.filter(({ serial }) => serial))("no line upsets the $kind codec", ({ serial }) => {
  const readings = fc
    .sample(fc.oneof(bytes, nativeLine, brxLine), { ...RUNS, numRuns: 5000 })
    .map((line) => serial?.read(line, "gun"));
  readings.forEach(expectSound);
  expect(readings.some((reading) => reading && "report" in reading)).toBe(true);
});

/** Every kind's fields at once, each usually right and sometimes anything. */
const near = <Value>(right: fc.Arbitrary<Value>) =>
  fc.oneof({ arbitrary: right, weight: 8 }, fc.jsonValue({ maxDepth: 2 }));
const [number, protocol] = [near(fc.integer({ min: -200, max: 20_000 })), near(fc.constant("MILESTAG2"))];
const anyMessage = fc.record({
  type: near(fc.constantFrom("hit", "shot", "touch", "release", "beat")),
  ...Object.fromEntries(["boot", "seq", "t", "now", "value", "tag", "old"].map((name) => [name, number])),
  ...Object.fromEntries(["shooter", "sensor", "medic"].map((name) => [name, near(id)])),
  battery: near(fc.nat(120)),
  rssi: near(fc.integer({ min: -100, max: 10 })),
  shooterID: near(fc.nat(300)),
  bits: near(fc.constant(14)),
  protocol_name: protocol,
  IrReceived: near(fc.record({ Protocol: protocol, Bits: near(fc.constant(14)), Data: number })),
  Wifi: near(fc.record({ Signal: near(fc.integer({ min: -100, max: 10 })) })),
});
const payloads = fc.sample(
  fc.oneof(
    bytes,
    fc.json(),
    fc.string({ unit: "binary-ascii", minLength: 12, maxLength: 12 }),
    anyMessage.map((message) => JSON.stringify(message)),
  ),
  { ...RUNS, numRuns: 3000 },
);

test.each(TOPICS)("no payload upsets the codec of $filter", ({ read }) => {
  const readings = payloads.map((payload) => read(payload, "h07"));
  readings.forEach(expectSound);
  expect(readings.some((reading) => reading && "report" in reading)).toBe(true);
});

test("the packet gauge passes any run of packets within the limit, and stops at the first past it", () => {
  const header = (length: number) => {
    const digits = [0x30];
    for (let left = length; digits.length === 1 || left > 0; left >>= 7)
      digits.push((left & 127) | (left > 127 ? 128 : 0));
    return Buffer.from(digits);
  };
  const lengths = fc.array(fc.oneof(fc.nat(200), fc.nat(LARGEST_PACKET)), { maxLength: 5 });
  const tooLong = fc.integer({ min: LARGEST_PACKET + 1, max: 2 ** 28 - 1 });
  const property = fc.property(lengths, tooLong, chunkSizes, (sound, last, sizes) => {
    const gauge = new PacketSizeGuard();
    const packets = Buffer.concat(sound.flatMap((length) => [header(length), Buffer.alloc(length, 0xff)]));
    expect(inChunks(packets, sizes).every((chunk) => gauge.fits(chunk))).toBe(true);
    expect(inChunks(header(last), sizes).every((chunk) => gauge.fits(chunk))).toBe(false);
  });
  fc.assert(property, { ...RUNS, numRuns: 300 });
});
