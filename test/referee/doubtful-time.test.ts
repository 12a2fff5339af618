import { describe, expect, test } from "vitest";
import { aid, close, end, hit } from "../support/script.ts";
import { underWay } from "../support/three-helmets.ts";

const HOUR = 3_600_000;
const ORDERS = [
  ["restarted", "witness", "witness"],
  ["witness", "restarted", "witness"],
  ["witness", "witness", "restarted"],
];
const BEAT = { type: "beat", helmet: "h1", kind: "native", stamp: { boot: 1, seq: 0 } };
const garbled = (message, change) => ({ ...message, stamp: { ...message.stamp, ...change(message.stamp) } });
const withHourAdded =
  (...keys) =>
  (stamp) =>
    Object.fromEntries(keys.map((key) => [key, stamp[key] + HOUR]));

describe("the Pi is off for ten minutes, and Mara's helmet restarts and takes four hits", () => {
  const reconnect = ({ day, h2 }, restarted, events, order) => {
    for (const who of order) {
      if (who === "witness") h2.beat();
      else expect(restarted.send(...events)).toBe(true);
      day.wait(1);
    }
  };

  test.each(ORDERS)("they count when the order is %s, %s, %s", async (...order) => {
    const game = await underWay();
    game.day.reboot(200);
    const restarted = game.day.helmet("h1", 2);
    const events = game.volley(restarted, 4);
    game.day.reboot(396);
    reconnect(game, restarted, events, order);
    expect([game.day.player("Mara").status, game.holds(), game.clock()]).toEqual(["dead", [], 633]);
    expect(game.day.core.archive.hits().map(({ at }) => Math.round(at))).toEqual([231, 232, 233, 234]);
  });

  test("with no witness they are held, and count once the referee says how long it was", async () => {
    const game = await underWay();
    game.day.reboot(200);
    const restarted = game.day.helmet("h1", 2);
    const events = [1, 2, 3, 4].map(() => {
      game.day.reboot(1);
      return restarted.hit();
    });
    game.day.reboot(396);
    restarted.send(...events);
    expect([game.holds(), game.day.state().mission.outage.asking]).toEqual([Array(4).fill("gap-unknown"), true]);
    await game.day.send({ type: "mission.gap", seconds: 600 });
    expect([game.day.player("Mara").status, game.holds()]).toEqual(["dead", []]);
  });

  test.each(ORDERS)("hits from before the end count in the aftermath, in the order %s, %s, %s", async (...order) => {
    const game = await underWay();
    game.on.delete(game.h1);
    game.play(70);
    const restarted = game.day.helmet("h1", 2);
    const events = game.volley(restarted, 4);
    game.play(10);
    await game.day.send(end());
    game.day.reboot(600);
    reconnect(game, restarted, events, order);
    expect([game.day.player("Mara").status, game.holds()]).toEqual(["dead", []]);
  });

  test.each(ORDERS)("hits after the end never count, in the order %s, %s, %s", async (...order) => {
    const game = await underWay();
    await game.day.send(end());
    game.day.reboot(20);
    const restarted = game.day.helmet("h1", 2);
    const events = game.volley(restarted, 4);
    game.day.reboot(20);
    reconnect(game, restarted, events, order);
    expect([game.taken(), game.holds()]).toEqual([0, []]);
  });
});

test("first aid that is retried after a power cut stays after the wound when the helmets correct the clock", async () => {
  const { day, h1, h2, play, volley } = await underWay();
  h1.send(...volley(h1, 3));
  play(5);
  const tap = { id: "tap", ...aid("Doc", "Mara", 36) };
  day.reboot(100);
  day.wait(10);
  await day.send(tap);
  h1.beat();
  h2.beat();
  play(20);
  expect(day.story("Mara").find(({ type }) => type === "aid.start").at).toBe(36);
  expect(day.player("Mara").status).toBe("stable");
});

describe("one wild uptime", () => {
  test("in a beat moves nothing", async () => {
    const { day, h1, volley, taken, holds } = await underWay();
    day.deliver(garbled(h1.sent(BEAT), withHourAdded("now")));
    h1.send(...volley(h1, 2));
    expect([taken(), holds(), day.core.archive.hits().map(({ at }) => at)]).toEqual([2, [], [31, 32]]);
  });

  test.each([[["now"]], [["t"]], [["t", "now"]]])("in a hit's %j loses neither that hit nor the next", async (keys) => {
    const { day, h1, play, volley, taken, holds } = await underWay();
    day.deliver(garbled(h1.sent(h1.hit()), withHourAdded(...keys)));
    h1.send(...volley(h1, 1));
    play(10);
    expect(taken() + holds().length).toBe(2);
    expect(day.core.archive.hits().find(({ event }) => event === "h1:1:2")).toMatchObject({
      at: 31,
      verdict: "scored",
    });
  });

  test("of 0 in a resent hit is no new board, so nothing is left to wait for", async () => {
    const { day, h1, play, taken } = await underWay();
    const lost = h1.hit();
    play(10);
    day.deliver(garbled(h1.sent(lost), () => ({ now: 0 })));
    await day.send(end());
    play(10);
    expect([taken(), day.state().mission.reasonsToWait]).toEqual([1, []]);
  });

  test("in a kept hit that arrives during a pause does not pass it off as paused", async () => {
    const { day, h1, play, holds } = await underWay();
    const kept = h1.hit();
    play(20);
    await day.send({ type: "mission.pause" });
    play(5);
    day.deliver(garbled(h1.sent(kept), withHourAdded("t", "now")));
    expect(holds()).toEqual(["clock-unsure"]);
  });

  test("in an echo does not make it a second hit", async () => {
    const { day, h1, play, taken, holds } = await underWay();
    h1.send(h1.hit());
    day.wait(0.01);
    day.deliver(garbled(h1.sent(h1.hit()), withHourAdded("t", "now")));
    play(10);
    expect([taken(), holds()]).toEqual([1, ["clock-unsure"]]);
  });

  test("in the first hit heard after a reboot is put right by the messages that follow", async () => {
    const { day, h1, h2, play, holds } = await underWay();
    day.reboot(100);
    h2.beat();
    day.wait(1);
    h2.beat();
    day.deliver(garbled(h1.sent(h1.hit()), ({ now }) => ({ now: now + 60_000 })));
    play(10);
    expect([holds(), day.core.archive.hits().map(({ at }) => at)]).toEqual([[], [131]]);
  });

  test("twice by the same amount, minutes apart, is still no second helmet", async () => {
    const { day, h1, play, taken, helmet } = await underWay();
    for (const _time of [1, 2]) {
      day.deliver(garbled(h1.sent(BEAT), withHourAdded("now")));
      play(120);
    }
    h1.send(h1.hit());
    expect([taken(), helmet("h1").twin]).toEqual([1, false]);
  });

  test("as the first word of a boot does not make test shots of what follows", async () => {
    const { day, h1, on, play, volley, taken, holds } = await underWay();
    const restarted = day.helmet("h1", 2);
    on.delete(h1);
    day.deliver({ type: "beat", helmet: "h1", kind: "native", stamp: { boot: 2, seq: 0, now: HOUR } });
    restarted.send(...volley(restarted, 1));
    on.add(restarted);
    play(10);
    expect([taken(), holds()]).toEqual([1, []]);
  });

  test("after a reboot does not move the mission clock", async () => {
    const { day, play, clock } = await underWay();
    day.reboot(120);
    day.deliver({ type: "beat", helmet: "h1", kind: "native", stamp: { boot: 1, seq: 0, now: 220_000 + HOUR } });
    expect([clock() <= 30, day.state().mission.outage.asking]).toEqual([true, true]);
    play(10);
    expect(clock()).toBe(160);
  });
});

describe("the length of an outage", () => {
  test("goes by confirmed clocks, though two wild uptimes agree", async () => {
    const { day, h1, h2, play, clock } = await underWay();
    day.reboot(120);
    for (const [helmet, id] of [
      [h1, "h1"],
      [h2, "h2"],
    ])
      day.deliver(garbled(helmet.sent({ ...BEAT, helmet: id }), withHourAdded("now")));
    play(10);
    expect(clock()).toBe(160);
  });

  test("is not told by a helmet that restarted under the same boot number", async () => {
    const { day, on, play, clock } = await underWay();
    day.reboot(120);
    on.clear();
    on.add(day.helmet("h1", 1));
    play(20);
    expect(day.state().mission.outage.asking).toBe(true);
    const before = clock();
    await day.send({ type: "mission.gap", seconds: 120 });
    expect(clock()).toBe(before + 120);
  });

  test("can be set against the helmets' word, and set again, and they do not move it back", async () => {
    const { day, play, clock } = await underWay();
    day.reboot(120);
    play(10);
    const { seconds, source } = day.state().mission.restart;
    expect([clock(), source]).toEqual([160, "helmets"]);
    await day.send(hit("Mara"), { type: "mission.gap", seconds: 300 }, { type: "mission.gap", seconds: seconds + 60 });
    play(20);
    expect([clock(), Math.round(day.core.archive.hits()[0].at)]).toEqual([240, 220]);
  });

  test("is final once the mission is closed", async () => {
    const { day, play } = await underWay();
    day.reboot(120);
    play(10);
    await day.send(end(), { ...close, force: true });
    await expect(day.send({ type: "mission.gap", seconds: 1 })).rejects.toThrow();
  });
});

describe("a hit with no stamp", () => {
  const tasmota = (more) => ({ type: "hit", helmet: "h1", kind: "tasmota", ...more });

  test.each([
    [{ waitedMs: 60_000 }, "time-unknown"],
    [{ waitedMs: Number.POSITIVE_INFINITY }, "time-unknown"],
    [{ mayRepeat: true }, "may-repeat"],
  ])("that comes with %j is held", async (more, hold) => {
    const { day, taken, holds } = await underWay();
    expect([day.deliver(tasmota(more)), taken(), holds()]).toEqual([true, 0, [hold]]);
  });

  test("that may have waited since before the end is held, but not one that surely came after it", async () => {
    const { day, play, holds } = await underWay();
    await day.send(end());
    play(60);
    day.deliver(tasmota({ waitedMs: 30_000 }));
    expect(holds()).toEqual([]);
    day.deliver(tasmota({ waitedMs: 70_000 }));
    expect(holds()).toEqual(["time-unknown"]);
  });
});

test("an outage during a check-in that is cancelled moves nothing in the mission before", async () => {
  const { day, play } = await underWay();
  day.reboot(60);
  play(10);
  await day.send(end(), { ...close, force: true }, { type: "mission.create", name: "Bridge" });
  const { duration } = day.core.archive.report(1);
  day.reboot(100);
  await day.send({ type: "mission.cancel" });
  play(10);
  expect([day.core.archive.report(1).duration, day.state().mission.clock]).toEqual([duration, duration]);
});
