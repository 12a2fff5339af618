import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { compile, execute, jsonLines, SANITIZED } from "./build.ts";
import { bytes } from "./compile.ts";
import { hit, receive, record, start } from "./console.ts";

let program: string;
beforeAll(async () => {
  program = await compile("console", SANITIZED);
});

const CAPACITY = 64;
const times = (count: number, command: string) => Array(count).fill(command);

/** `wait` passes time with no referee, `serve` with one that acknowledges, and `busy` on a channel never quiet. */
function play(...script: string[]) {
  const output = jsonLines(execute(program, [], script));
  const sent = output.filter((item) => item.message).map(({ at, message }) => ({ at, ...message }));
  return {
    sent,
    events: sent.filter(({ type }) => type !== "beat"),
    beats: sent.filter(({ type }) => type === "beat"),
    refusals: output.filter((item) => item.refused).length,
    shown: output.filter((item) => item.shows),
  };
}
const gaps = (sent: { at: number }[]) => sent.slice(1).map(({ at }, index) => at - sent[index].at);

test("a helmet that is hit as it powers up sends a beat first, and the hit once", () => {
  const { sent, events } = play(start(), record("hit", "h13", 2), "serve 20000");
  expect(sent[0]).toMatchObject({ type: "beat", boot: 3, seq: 1 });
  expect(sent[0].at).toBeLessThan(1000);
  expect(events).toEqual([
    { at: sent[1].at, type: "hit", boot: 3, seq: 1, t: 0, now: sent[1].at, shooter: "h13", sensor: "2" },
  ]);
});

test("a quiet helmet beats every 4 to 6 seconds, with its battery, signal and tag", () => {
  const { beats } = play(start(), "health 87 -71", receive("A1,status,h07,123,play,up,3,0"), "wait 300000");
  expect(beats.at(-1)).toMatchObject({ seq: 0, battery: 87, rssi: -71, tag: 123 });
  expect(Math.min(...gaps(beats))).toBeGreaterThanOrEqual(4000);
  expect(Math.max(...gaps(beats))).toBeLessThanOrEqual(6000);
});

test("a wild battery or signal reading does not spoil the beat", () => {
  const [beat] = play(start(), "health 130 12", "wait 1000").beats;
  expect(beat.battery).toBe(100);
  expect(beat.rssi).toBeUndefined();
});

test("an unanswered hit is sent for ever, less and less often, with its own t and a fresh now", () => {
  const { events } = play(start(), "wait 2000", hit, "wait 600000");
  expect(events.every(({ seq, t, now, at }) => seq === 1 && t === 2000 && now === at)).toBe(true);
  expect(gaps(events)[0]).toBeLessThanOrEqual(1000);
  expect(Math.max(...gaps(events))).toBeLessThanOrEqual(7000);
  expect(events.length).toBeLessThan(220);
  expect(events.at(-1).at).toBeGreaterThan(595_000);
});

test.each(["A1,ack,h08,3,1", "A1,ack,h07,4,1", "A1,ack,h07,3,2", "A1,hit,h07,3,1,0,0"])(
  "%s does not acknowledge h07's first hit of boot 3",
  (body) => {
    const { events } = play(start(), hit, hit, receive(body), "serve 5000");
    expect(events.map(({ seq }) => seq)).toEqual([1, 2]);
  },
);

test("a repeated acknowledgement does not take the next hit with it", () => {
  const { events } = play(start(), hit, hit, ...times(2, receive("A1,ack,h07,3,1")), "serve 5000");
  expect(events.map(({ seq }) => seq)).toEqual([2]);
});

test("after a reconnection comes a beat, the backlog in order, and a beat to show that it is all", () => {
  const backlog = [hit, record("shot"), record("touch", "21"), record("release", "21")];
  const { sent } = play(start(), ...backlog, "wait 60000", "reconnect", "serve 400");
  const order = sent.filter(({ at }) => at >= 60_000).map(({ type, seq }) => `${type} ${seq}`);
  expect(order).toEqual(["beat 4", "hit 1", "shot 2", "touch 3", "release 4", "beat 4"]);
});

test("a full buffer keeps the oldest hits, and the beat shows the numbers of those it lost", () => {
  const { events, beats, refusals } = play(start(), ...times(CAPACITY + 3, hit), "serve 5000", hit, "serve 7000");
  expect(refusals).toBe(3);
  expect(events.map(({ seq }) => seq)).toEqual([...Array.from({ length: CAPACITY }, (_, i) => i + 1), CAPACITY + 4]);
  expect(beats[0].seq).toBe(CAPACITY + 3);
});

test("shots fired out of range leave half the buffer for hits", () => {
  const { events } = play(start(), ...times(200, record("shot")), ...times(CAPACITY / 2, hit), "serve 5000");
  expect(events.filter(({ type }) => type === "hit")).toHaveLength(CAPACITY / 2);
});

test("a hit with a garbled shooter still counts, and a touch with no medic does not hold it up", () => {
  const { events, refusals } = play(start(), record("touch"), record("hit", "Mara,*"), "serve 5000");
  expect(refusals).toBe(1);
  expect(events).toMatchObject([{ type: "hit", seq: 2 }]);
  expect(events[0].shooter).toBeUndefined();
});

test.each(["", "H07", "h 7", "a".repeat(17)])("'%s' is refused as a helmet id", (id) => {
  expect(play(start(0, id)).refusals).toBe(1);
});

test("a hit kept over a power cut goes out under its old boot, without now", () => {
  const { events } = play(start(9000), hit, "reboot 4", hit, "serve 5000");
  expect(events).toMatchObject([
    { boot: 3, seq: 1, t: 9000 },
    { boot: 4, seq: 1, t: 0, now: expect.any(Number) },
  ]);
  expect(events[0].now).toBeUndefined();
});

test("beats count the hits kept from earlier boots, and not this boot's, until each is acknowledged", () => {
  const acks = ["3,1", "4,1"].flatMap((key) => ["wait 7000", receive(`A1,ack,h07,${key}`)]);
  const { beats } = play(start(), hit, "reboot 4", hit, "reboot 5", hit, ...acks, "wait 7000");
  expect([...new Set(beats.map(({ old }) => old))]).toEqual([2, 1, undefined]);
});

test.each([
  ["a power cut", [start(), hit, "reboot 4"]],
  ["the uptime's wrap", [start(2 ** 32 - 1), hit]],
])("a lone hit kept over %s is announced, and a beat follows its acknowledgement at once", (_, script) => {
  const { sent } = play(...script, "serve 2000");
  expect(sent.map(({ type, old }) => old ?? type)).toEqual([1, "hit", "beat"]);
});

test("when the uptime wraps a new boot begins, and no hit is lost", () => {
  const { events } = play(start(2 ** 32 - 1), hit, "wait 1", hit, "serve 5000");
  expect(events).toMatchObject([
    { boot: 3, seq: 1, t: 2 ** 32 - 1 },
    { seq: 1, t: 0 },
  ]);
  expect(events[0].now).toBeUndefined();
  expect(events[1].boot).not.toBe(3);
});

test("a helmet shows its own status and not its neighbour's", () => {
  const script = [receive("A1,status,h07,9,down,bleeding,0,0"), receive("A1,status,h070,5,play,up,3,1")];
  expect(play(start(), "status", ...script, "status").shown).toMatchObject([
    { tag: 0, signal: "idle" },
    { tag: 9, signal: "down", status: "bleeding", hits: 0, armour: 0 },
  ]);
});

test("a helmet waits while others talk, but a jammed channel does not silence it", () => {
  const { sent } = play(start(), "wait 1500", hit, "busy 20000");
  const jammed = sent.filter(({ at }) => at >= 1500);
  expect(jammed[0].at).toBeGreaterThan(4400);
  expect(jammed.filter(({ type }) => type === "hit").length).toBeGreaterThan(0);
});

test("whatever the link does, every event that was kept is delivered in order with its own time", () => {
  const step = fc.oneof(
    fc.constantFrom(hit, hit, record("touch", "21"), "reconnect", `radio ${bytes("$A1,ack,h07,3,1*0\n")}`),
    fc.tuple(fc.constantFrom("wait", "busy", "serve"), fc.nat(4000)).map((words) => words.join(" ")),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: CAPACITY, size: "max" }), (script) => {
      const recorded: number[] = [];
      let now = 0;
      for (const [command, length] of script.map((line) => line.split(" "))) {
        if (command === "record") recorded.push(now);
        else if (["wait", "busy", "serve"].includes(command)) now += Number(length);
      }
      const { events, beats } = play(start(), ...script, "serve 20000");
      const delivered = events.filter(({ seq }, index) => seq !== events[index + 1]?.seq);
      expect(delivered.map(({ seq, t }) => [seq, t])).toEqual(recorded.map((t, index) => [index + 1, t]));
      expect(beats.at(-1).seq).toBe(recorded.length);
    }),
    { seed: 4, numRuns: 100 },
  );
});
