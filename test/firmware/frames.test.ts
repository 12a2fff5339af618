import { createHmac } from "node:crypto";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import vectors from "../../firmware-protocol/vectors.json" with { type: "json" };
import { uplink } from "../../src/devices/native/messages.ts";
import { signatureOf } from "../../src/devices/radio/fields.ts";
import { frameSplitter, toFrame } from "../../src/devices/radio/framing.ts";
import { Poll } from "../../src/devices/radio/polls.ts";
import { isSigned, readReply } from "../../src/devices/radio/replies.ts";
import { compile, execute, jsonLines, SANITIZED } from "./build.ts";
import { bytes } from "./compile.ts";
import { hit, record, start } from "./console.ts";

let program: string;
beforeAll(async () => {
  program = await compile("console", SANITIZED);
});

const hex = (text: string) => Buffer.from(text, "hex");
const run = (script: string[]) => jsonLines(execute(program, [], script));
const { steps, keys } = vectors.radio;
const KEY = hex(keys[7]);
const READY = [start(), `key 7 ${bytes(KEY)}`];
const sample = <Value>(arbitrary: fc.Arbitrary<Value>, numRuns: number) => fc.sample(arbitrary, { seed: 13, numRuns });
const noise = (maxLength: number) => fc.uint8Array({ maxLength, size: "max" }).map((array) => Buffer.from(array));

function bodiesOf(air: Buffer) {
  const bodies = [];
  frameSplitter((body) => bodies.push(body))(air);
  return bodies;
}

function pollOf(number: number, entries, slotMs = 105) {
  const poll = new Poll(number, slotMs);
  for (const { address = 7, ...entry } of entries) poll.add({ id: "h", address, key: hex(keys[address]) }, entry);
  return poll.frame;
}

const flips = (frame: Buffer) =>
  Array.from({ length: frame.length * 8 }, (_, bit) => {
    const damaged = Buffer.from(frame);
    damaged[bit >> 3] ^= 1 << (bit & 7);
    return damaged;
  });

describe("the shared vectors", () => {
  test("both sides give RFC 4231's digests", () => {
    const digests = run(vectors.hmac.map(({ key, message }) => `hmac ${bytes(hex(key))} ${bytes(hex(message))}`));
    expect(digests).toMatchObject(vectors.hmac.map(({ digest }) => ({ digest })));
    for (const { key, message, digest } of vectors.hmac)
      expect(signatureOf(hex(key), hex(message)).toString("hex")).toBe(digest.slice(0, 8));
  });

  test("the C client takes each poll, and sends each reply in its turn", () => {
    const script = steps.flatMap(({ boot, record: events = [], at, poll }, index) => [
      ...(boot ? [...(index > 0 ? [`reboot ${boot}`] : []), "health 87 -71"] : []),
      ...events.flatMap(({ type, t, by, sensor }) => [`clock ${t}`, record(type, by, sensor)]),
      ...[`clock ${at}`, `frames ${bytes(hex(poll.frame))}`, "status", "turns 300"],
    ]);
    expect(run([...READY, ...script])).toMatchObject(
      steps.flatMap(({ shows, reply }) => [shows, ...(reply ? [{ at: reply.beat.now, frame: reply.frame }] : [])]),
    );
  });

  test.each(steps)("the daemon writes and reads $name", ({ poll, reply: { frame, ...reply } = {} }) => {
    expect(pollOf(poll.number, poll.entries).toString("hex")).toBe(poll.frame);
    if (!frame) return;
    const [body] = bodiesOf(hex(frame));
    expect(readReply(body, reply.isNew ? undefined : reply.beat.boot)).toEqual(reply);
    expect(isSigned(body, KEY, reply.beat.boot, poll.number)).toBe(true);
  });
});

test("the C client's HMAC is Node's for a message of any length", () => {
  const cases = Array.from({ length: 256 }, (_, length) => [KEY.subarray(length % 17), Buffer.alloc(length, length)]);
  expect(run(cases.map(([key, message]) => `hmac ${bytes(key)} ${bytes(message)}`))).toMatchObject(
    cases.map(([key, message]) => ({ digest: createHmac("sha256", key).update(message).digest("hex") })),
  );
});

describe("the C client", () => {
  const news = (signal: string, more = {}) => ({ boot: 3, now: 0, status: { signal, hits: 3, armour: 0 }, ...more });
  const FREE = pollOf(9, [{ slots: 1, news: news("play", { ack: { boot: 3, seq: 1 }, withRules: true }) }]);
  const LOCKED = [...READY, hit, `frames ${bytes(pollOf(8, [{ slots: 0, news: news("down") }]))}`];
  const after = (frames: Buffer[]) =>
    run([...LOCKED, ...frames.flatMap((frame) => [`frames ${bytes(frame)}`, "turns 25"]), "status"]);
  const UNCHANGED = [{ signal: "down", kept: 1 }];

  test("is neither freed nor made to send by a poll with any one bit flipped", () => {
    // A frame's delimiters are not signed, and the frames on either side stand in for them.
    const damaged = flips(FREE.subarray(1, -1)).map((inner) => Buffer.concat([Buffer.of(0), inner, Buffer.of(0)]));
    expect(after(damaged)).toMatchObject(UNCHANGED);
    expect(after([...damaged, FREE])).toMatchObject([{ frame: expect.any(String) }, { signal: "play", kept: 0 }]);
  });

  test("is unmoved by noise and by mangled polls, and reads the next real one", () => {
    const [body] = bodiesOf(FREE);
    const mangled = fc
      .tuple(fc.nat(body.length - 1), noise(40), fc.nat(body.length))
      .map(([cut, junk, resume]) => Buffer.concat([body.subarray(0, cut), junk, body.subarray(resume)]))
      .filter((mutant) => !mutant.includes(body.subarray(6)));
    const longest = Buffer.from([0xff, 1, 1, 1, 1, 1, 7, 0xc9, ...Array(60).fill(0xff)]);
    const junk = [...sample(noise(400), 500), ...[longest, ...sample(mangled, 10_000)].map(toFrame)];
    expect(after(junk)).toMatchObject(UNCHANGED);
    expect(after([...junk, FREE]).at(-1)).toMatchObject({ signal: "play", kept: 0 });
  });

  test("takes no old news again, even after a poll from another run of the daemon has hidden how old it is", () => {
    const told = (number: number, signal: string, now: number) =>
      pollOf(number, [{ slots: 0, news: news(signal, { now }) }]);
    const [early, late] = [told(100, "play", 1000), told(101, "play", 5000)];
    const otherRun = pollOf(2 ** 31, [{ slots: 0 }]);
    const frames = [early, late, told(102, "down", 5000), early, late, otherRun, early, otherRun, late];
    const script = frames.map((frame) => `frames ${bytes(frame)}`);
    expect(run([...READY, "clock 6000", ...script, "status"])).toMatchObject([{ signal: "down" }]);
  });

  test("fits any backlog into its turn, and the daemon reads the oldest events of it in order", () => {
    const by = fc.constantFrom("0", "13", "127", "128", "9999", "10000", "007", "h13", "a".repeat(16));
    const event = fc.record({ type: fc.constantFrom("hit", "touch", "release"), by, gap: fc.nat(3_000_000) });
    for (const events of sample(fc.array(event, { minLength: 1, maxLength: 20 }), 60)) {
      let now = 0;
      const recorded = events.map(({ type, by, gap }) => {
        now += gap;
        return { type, by, t: now };
      });
      const script = recorded.flatMap(({ type, by, t }) => [`clock ${t}`, record(type, by)]);
      const turns = [1, 2].flatMap((slots) => [`frames ${bytes(pollOf(slots, [{ slots }]))}`, "turns 25"]);
      const [short, long] = run([...READY, "health 50 -90", ...script, ...turns]).map(({ frame }) => hex(frame));
      expect([short.length <= 27, long.length <= 60]).toEqual([true, true]);
      const reply = readReply(bodiesOf(long)[0], undefined);
      const read = reply.events.map(({ type, shooter, medic, t }) => ({ type, by: shooter ?? medic, t }));
      expect(read).toEqual(recorded.slice(0, Math.max(1, read.length)));
      expect(reply).toMatchObject({ more: read.length < recorded.length, beat: { seq: recorded.length } });
    }
  });
});

describe("the daemon", () => {
  const replies = steps.filter(({ reply }) => reply);

  test("believes no reply with any one bit flipped, nor one to another poll or from another boot", () => {
    for (const { poll, reply } of replies) {
      const [[body], { boot }] = [bodiesOf(hex(reply.frame)), reply.beat];
      expect(flips(body).filter((damaged) => isSigned(damaged, KEY, boot, poll.number))).toEqual([]);
      expect([isSigned(body, KEY, boot, poll.number ^ 1), isSigned(body, KEY, boot + 1, poll.number)]).toEqual([
        false,
        false,
      ]);
    }
  });

  test("reads from any bytes either nothing or messages that the protocol allows", () => {
    const mangled = fc
      .tuple(
        fc.constantFrom(...replies.map(({ reply }) => bodiesOf(hex(reply.frame))[0])),
        fc.nat(30),
        noise(6),
        fc.nat(3),
      )
      .map(([body, at, junk, cut]) => Buffer.concat([body.subarray(0, at), junk, body.subarray(at + cut)]));
    const read = sample(fc.oneof(noise(125), mangled), 20_000).flatMap((body) => readReply(body, 3) ?? []);
    expect(read.length).toBeGreaterThan(500);
    const refused = read
      .flatMap(({ beat, events }) => [beat, ...events])
      .filter((one) => !uplink.safeParse(one).success);
    expect(refused).toEqual([]);
  });

  test("finds a frame after any noise, however the bytes are split", () => {
    const body = noise(124).filter(({ length }) => length > 0);
    for (const [junk, wanted, cut] of sample(fc.tuple(noise(400), body, fc.nat(500)), 2000)) {
      const [air, bodies] = [Buffer.concat([junk, toFrame(wanted)]), []];
      const take = frameSplitter((one) => bodies.push(one));
      take(air.subarray(0, cut));
      take(air.subarray(cut));
      expect(bodies.at(-1)).toEqual(wanted);
    }
  });
});
