import { expect, test } from "vitest";
import { seeded } from "../../src/simulator/random.ts";
import { BadRadio } from "../support/bad-radio.ts";
import { field } from "../support/field.ts";
import { close, create, end, join, mission } from "../support/script.ts";
import { VirtualSquad } from "../support/virtual-squad.ts";

/** Mara is hit three times out of range, and the mission ends. The referee has heard of `known` of the hits. */
async function hitOutOfRange(known = 0) {
  const day = field();
  const first = day.helmet("h1");
  await day.send(create("Mara", { hits: 9 }), mission(join("Mara", { helmet: "h1" })));
  first.beat();
  const hits = [1, 2, 3].map((seq) => {
    day.wait(1);
    const hit = first.hit();
    if (seq === known) first.beat();
    return hit;
  });
  day.wait(5);
  await day.send(end());
  day.wait(90);
  const backlog = () => day.state().helmets[0].backlog;
  const waitsFor = async (count: number) => {
    await expect(day.send(close)).rejects.toThrow(`h1 has not delivered ${count} event`);
    expect(backlog()).toBe(count);
  };
  const closesWith = async (hitsLeft: number) => {
    expect(backlog()).toBe(0);
    await day.send(close);
    expect(day.state().characters[0].hits).toBe(hitsLeft);
  };
  return { day, hits, second: day.helmet("h1", 2), waitsFor, closesWith };
}

const lateBeat = (boot: number, now: number, old?: number) => ({
  ...{ type: "beat", helmet: "h1", kind: "native", old },
  stamp: { boot, seq: 0, now },
});

test("the aftermath waits for hits that a helmet kept over a reboot, until a beat shows that they are all in", async () => {
  const { day, hits, second, waitsFor, closesWith } = await hitOutOfRange();
  second.beat({ old: 3 });
  await waitsFor(3);
  day.deliver(hits[0], hits[1]);
  day.wait(5);
  second.beat({ old: 1 });
  await waitsFor(1);
  day.deliver(hits[2]);
  day.wait(0.1);
  second.beat();
  await closesWith(6);
});

test.each([1, 3])(
  "kept hits count once when %i were known to be missing, and a new one adds to them",
  async (known) => {
    const { second, waitsFor } = await hitOutOfRange(known);
    second.hit();
    second.beat({ old: 3 });
    await waitsFor(4);
  },
);

test("hits that were known to be missing stay missing when the helmet has kept fewer, or none", async () => {
  const { day, hits, second, waitsFor } = await hitOutOfRange(3);
  second.beat({ old: 1 });
  await waitsFor(3);
  day.deliver(hits[0]);
  day.wait(1);
  second.beat();
  await waitsFor(2);
});

test.each([undefined, 0])("a rebooted helmet whose beat has old %s is not waited for", async (old) => {
  const { second, closesWith } = await hitOutOfRange();
  second.beat({ old });
  await closesWith(9);
});

test.each([0, 2])("a beat that was overtaken by one sent %i s later does not bring the wait back", async (seconds) => {
  const { day, hits, second, closesWith } = await hitOutOfRange();
  day.deliver(...hits);
  day.wait(seconds);
  second.beat();
  day.wait(1);
  day.deliver(lateBeat(2, 60_000, 3));
  await closesWith(6);
});

test.each([
  ["the same boot", 2, 500],
  ["the boot before", 1, 60_500],
  ["a boot that was never heard", 7, 500],
])("a late beat of %s, and its repeat, do not end the wait", async (_, boot, now) => {
  const { day, second, waitsFor } = await hitOutOfRange();
  second.beat({ old: 3 });
  for (const _ of [1, 2]) {
    day.wait(1);
    day.deliver(lateBeat(boot, now));
    await waitsFor(3);
  }
});

test("a helmet that reboots again before it has delivered is waited for once", async () => {
  const { day, hits, second, waitsFor, closesWith } = await hitOutOfRange();
  second.beat({ old: 3 });
  day.wait(90);
  const third = day.helmet("h1", 3);
  third.beat({ old: 3 });
  await waitsFor(3);
  day.deliver(...hits);
  day.wait(0.1);
  third.beat();
  day.crash();
  await closesWith(6);
});

test("a late beat of a boot that was never heard holds the aftermath up for two more beats at most", async () => {
  const { day, hits, second, waitsFor, closesWith } = await hitOutOfRange();
  day.deliver(...hits);
  second.beat();
  day.wait(1);
  day.deliver(lateBeat(7, 500, 3));
  await waitsFor(3);
  for (const _ of [1, 2]) {
    day.wait(5);
    second.beat();
  }
  await closesWith(6);
});

test.each(["crash", "reboot"])("the wait, and its end, outlast a %s of the referee", async (mishap) => {
  const { day, hits, second, waitsFor, closesWith } = await hitOutOfRange();
  second.send(second.shot());
  second.beat({ old: 3 });
  day[mishap](5);
  await waitsFor(3);
  day.deliver(...hits);
  second.beat();
  day[mishap](5);
  await closesWith(6);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8])("on a bad radio, the earliest close has every kept hit (seed %i)", async (seed) => {
  const day = field();
  const radio = new BadRadio({ seed, loss: { up: 0.5, down: 0.3 }, duplicates: 0.2, delayMs: 5, jitterMs: 3000 });
  const squad = new VirtualSquad(radio, () => day.host.time);
  const helmet = squad.add("h1", { random: seeded(seed) });
  const pass = (seconds: number) => {
    for (let step = 0; step < seconds * 10; step++) {
      day.wait(0.1);
      squad.tick();
      day.core.queue.flush();
    }
  };
  squad.connect(day.core.port);
  await day.send(create("Mara", { hits: 9 }), mission(join("Mara", { helmet: "h1" })));
  pass(60);
  squad.connect(undefined);
  pass(10);
  for (const _ of [1, 2, 3]) {
    helmet.hit(day.host.time);
    pass(1);
  }
  helmet.reboot(day.host.time, { keep: true });
  pass(10);
  await day.send(end());
  pass(5);
  squad.connect(day.core.port);
  for (let tries = 0; tries < 1200 && day.state().mission.phase !== "closed"; tries++) {
    pass(0.1);
    await day.send(close).catch((refusal) => expect(refusal.code).toBe("needs-force"));
  }
  expect([day.state().mission.phase, day.state().characters[0].hits]).toEqual(["closed", 6]);
});
