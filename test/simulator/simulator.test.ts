import { expect, test } from "vitest";
import type { Uplink } from "../../src/devices/native/messages.ts";
import { type HelmetTraits, SimulatedHelmet } from "../../src/simulator/helmet.ts";
import { seeded } from "../../src/simulator/random.ts";
import { DOWN, FakeField } from "../devices/bench.ts";
import { BadRadio } from "../support/bad-radio.ts";
import { VirtualSquad } from "../support/virtual-squad.ts";

function unheard(traits: HelmetTraits = {}) {
  const sent: Uplink[] = [];
  const helmet = new SimulatedHelmet("h07", 0, (message) => sent.push(message), { random: seeded(1), ...traits });
  helmet.tick(0);
  return { helmet, sent };
}

test("a helmet beats at power-up, then resends an unanswered hit ever more slowly, up to a limit", () => {
  const { helmet, sent } = unheard();
  helmet.hit(0, "h13");
  while (helmet.nextDue < 60_000) helmet.tick(helmet.nextDue);

  expect(sent[0]).toMatchObject({ type: "beat", seq: 0, now: 0 });
  const times = sent.filter(({ type }) => type === "hit").map(({ now }) => now ?? 0);
  const waits = times.slice(1).map((time, index) => time - (times[index] ?? 0));
  expect(waits.slice(0, 4)).toEqual(waits.slice(0, 4).toSorted((a, b) => a - b));
  expect(Math.max(...waits)).toBeLessThanOrEqual(6000);
  expect(new Set(waits.slice(4)).size).toBeGreaterThan(5);
});

test("a helmet whose backlog has drained says so at once", () => {
  const { helmet, sent } = unheard();
  helmet.hit(0);
  helmet.tick(1000);
  helmet.receive(1010, { type: "ack", boot: helmet.boot, seq: 1 });
  helmet.tick(1010);
  expect(sent.at(-1)).toMatchObject({ type: "beat", seq: 1, now: 1010 });
});

test("a full buffer still spends a number, and a drifting clock shows in the times", () => {
  const { helmet, sent } = unheard({ capacity: 1, drift: 0.01 });
  helmet.hit(1000);
  helmet.hit(2000);
  helmet.beat(3000);
  expect(sent.slice(1)).toMatchObject([
    { seq: 1, t: 1010 },
    { type: "beat", seq: 2, now: 3030 },
  ]);
  expect(helmet.lost).toBe(1);
});

test("an event kept over a reboot goes with its old boot and no uptime", () => {
  const { helmet, sent } = unheard();
  const { boot } = helmet;
  helmet.hit(1000);
  helmet.reboot(1100, { keep: true });
  helmet.tick(1200);
  expect(sent.slice(2)).toMatchObject([
    { type: "beat", seq: 0, now: 100, old: 1 },
    { boot, seq: 1, t: 1000, now: undefined },
  ]);
  expect(helmet.boot).not.toBe(boot);
  helmet.receive(1210, { type: "ack", boot, seq: 1 });
  helmet.tick(1210);
  expect(sent.at(-1)).toMatchObject({ type: "beat", now: 110, old: undefined });
});

test("a bad radio loses, repeats and reorders its shares, the same for the same seed", () => {
  const play = (seed: number) => {
    const radio = new BadRadio({ seed, loss: { up: 0.3, down: 0 }, duplicates: 0.1, delayMs: 5, jitterMs: 50 });
    const arrived: number[] = [];
    radio.blackout(10_000, 11_000);
    for (let now = 0; now < 11_000; now++) radio.carry(now, "up", () => arrived.push(now));
    radio.tick(20_000);
    return arrived;
  };
  const arrived = play(1);
  expect(new Set(arrived).size / 10_000).toBeCloseTo(0.7, 1);
  expect(arrived.length / new Set(arrived).size).toBeCloseTo(1.1, 1);
  expect(Math.max(...arrived)).toBeLessThan(10_000);
  expect(arrived).not.toEqual(arrived.toSorted((a, b) => a - b));
  expect(play(1)).toEqual(arrived);
  expect(play(2)).not.toEqual(arrived);
});

test("through loss and a blackout, every hit reaches the referee and every helmet learns its status", async () => {
  let now = 0;
  const [radio, field] = [new BadRadio({ loss: 0.3, duplicates: 0.1, jitterMs: 300 }), new FakeField()];
  radio.blackout(5000, 35_000);
  const squad = new VirtualSquad(radio, () => now);
  squad.connect(field);
  const helmets = ["a", "b", "c"].map((id, seed) => squad.add(id, { random: seeded(seed) }));

  for (; now < 150_000; now += 100) {
    if (now < 40_000 && now % 1000 === 0) for (const helmet of helmets) helmet.hit(now);
    if (now === 20_000) field.setStatus("b", DOWN);
    squad.tick();
    await new Promise(setImmediate);
  }
  expect(squad.pending).toBe(0);
  expect(helmets.map(({ id, status }) => [field.seqs(id).length, status?.signal])).toEqual([
    [40, "idle"],
    [40, "down"],
    [40, "idle"],
  ]);
});
