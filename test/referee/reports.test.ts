import { describe, expect, test } from "vitest";
import { field } from "../support/field.ts";
import { close, create, end, hit, join, MEDIC, mission } from "../support/script.ts";

async function skirmish(rules = {}) {
  const day = field({ rules });
  const [mara, voss] = [day.helmet("h1"), day.helmet("h2")];
  await day.send(create("Mara", { hits: 9 }), create("Voss", { ...MEDIC, gear: ["revolver"] }));
  await day.send(mission(join("Mara", { helmet: "h1" }), join("Voss", { helmet: "h2", gun: 13 })));
  mara.beat();
  voss.beat();
  day.wait(10);
  const taken = () => day.player("Mara").hitsTaken;
  const held = () => day.state().mission.held.map(({ event }) => event);
  /** Makes events that many milliseconds apart. */
  const burst = (ms, ...shooters) =>
    shooters.map((shooter) => {
      day.wait(ms / 1000);
      return mara.hit(shooter);
    });
  return { day, mara, voss, taken, held, burst };
}

describe("echoes", () => {
  test.each([
    [49, ["h2", "h2"], 1],
    [50, ["h2", "h2"], 2],
    [10, ["h2", "h3"], 2],
    [10, ["h2", undefined], 1],
    [10, [undefined, "h2"], 1],
    [30, ["h2", "h2", "h2"], 2],
    [10, ["h2", "h3", "h2", "h3"], 2],
    [80, ["h2", "h2", "h2", "h2"], 4],
  ])("reports %i ms apart from %j score %i, though they arrive together", async (ms, shooters, scored) => {
    const { day, mara, taken, burst } = await skirmish();
    const events = burst(ms, ...shooters);
    day.wait(30);
    mara.send(...events);
    expect(taken()).toBe(scored);
  });

  test("are voided with their hit, and then nobody has fired", async () => {
    const { day, mara, taken, burst } = await skirmish();
    mara.send(...burst(10, "h2", "h2", "h2"));
    await day.send({ type: "void", event: "h1:1:1" }, end());
    expect([taken(), day.state().mission.checksOwed]).toEqual([0, 0]);
  });

  test("stay void when the first sensor's report comes in after the void, and come back with it", async () => {
    const { day, mara, taken, burst } = await skirmish();
    const [first, second] = burst(10, "h2", "h2");
    mara.send(second);
    const { event } = await day.send({ type: "void", event: "h1:1:2" });
    mara.send(first);
    expect(taken()).toBe(0);
    await day.send({ type: "void", event });
    expect(taken()).toBe(1);
  });

  test("are never a referee's entries, nor reports timed by arrival unless from another sensor", async () => {
    const { day, taken } = await skirmish();
    const report = (sensor?) => ({ type: "hit", helmet: "h1", kind: "brx", by: "13", sensor });
    await day.send(hit("Mara"), hit("Mara"));
    day.deliver(report(), report());
    day.wait(1);
    day.deliver(report("0"), report("1"), report("0"));
    expect(taken()).toBe(6);
    expect(day.state().mission.feed[0].by).toBe("Voss");
  });
});

describe("a late report near a hit entered by hand", () => {
  test.each([
    ["2 s late", 0, 2, false],
    ["more than 2 s late", 0, 2.001, true],
    ["15 s from the entry", 15, 20, true],
    ["more than 15 s from the entry", 15.001, 20, false],
  ])("that is %s", async (_, entryAfter, late, isHeld) => {
    const { day, mara, taken, held } = await skirmish();
    const event = mara.hit();
    day.wait(entryAfter);
    await day.send(hit("Mara"));
    day.wait(late - entryAfter);
    expect(mara.send(event)).toBe(true);
    expect([held().length, taken()]).toEqual(isHeld ? [1, 1] : [0, 2]);
  });

  test("does not take the rest of a burst with it", async () => {
    const { day, mara, taken, held, burst } = await skirmish();
    const shots = [1, 2, 3].flatMap(() => [...burst(45, "h2"), ...burst(35, "h2")]);
    await day.send(hit("Mara"));
    day.wait(20);
    mara.send(...shots);
    await day.send({ type: "held.dismiss", event: held()[0] });
    expect([held(), taken()]).toEqual([[], 3]);
  });

  test("is held, with its echo, when a swap brings it from a helmet that nobody wore", async () => {
    const { day, taken, held } = await skirmish();
    const spare = day.helmet("h9");
    const [first, echo] = [spare.hit(), spare.hit()];
    await day.send(hit("Mara"));
    day.wait(20);
    spare.send(first, echo);
    await day.send({ type: "helmet.swap", character: "Mara", helmet: "h9", at: 5 });
    expect([held(), taken()]).toEqual([["h9:1:1"], 1]);
  });

  test("is held one to an entry, with its echoes in whatever order they come", async () => {
    const { day, mara, taken, held, burst } = await skirmish();
    const [first, echo] = burst(10, "h2", "h2");
    const [second] = burst(500, "h2");
    await day.send(hit("Mara"));
    day.wait(20);
    mara.send(echo, first, second);
    expect([held(), taken()]).toEqual([["h1:1:2"], 2]);
    await day.send({ type: "held.dismiss", event: "h1:1:2" });
    expect([held(), taken()]).toEqual([[], 2]);
    await day.send({ type: "held.accept", event: "h1:1:2" });
    expect(taken()).toBe(3);
  });
});

test("a late report is judged by whether play was paused when it happened", async () => {
  const { day, mara, taken } = await skirmish();
  const before = mara.hit();
  day.wait(5);
  await day.send({ type: "mission.pause" });
  day.wait(5);
  const during = mara.hit();
  mara.send(before);
  day.wait(55);
  await day.send({ type: "mission.resume" });
  day.wait(5);
  mara.send(during);
  expect([taken(), day.state().mission.clock]).toEqual([1, 20]);
});

test("a report that a broker held up is timed by the helmet's clock, not by its arrival", async () => {
  const { day, mara } = await skirmish();
  const stuck = mara.sent(mara.hit());
  day.wait(40);
  day.deliver(stuck);
  expect(day.state().mission.feed[0].at).toBeCloseTo(10, 0);
});

test("an event from an earlier boot uses that boot's clock, and is held if there is none", async () => {
  const { day, mara, taken, held } = await skirmish();
  const [known, unknown] = [mara.hit(), day.helmet("h1", 2).hit()];
  day.wait(50);
  day.crash();
  expect(day.deliver(known, unknown)).toBe(true);
  expect([taken(), held()]).toEqual([1, ["h1:2:1"]]);
  await day.send({ type: "held.accept", event: "h1:2:1", at: 5 });
  expect(day.core.archive.hits().map(({ at }) => Math.round(at))).toEqual([5, 10]);
});

test("an echo stays one when the referee, in accepting its hit, moves that past another", async () => {
  const { day, mara, taken, burst } = await skirmish();
  const [first] = burst(0, "h2");
  const [second, echo] = [...burst(80, "h2"), ...burst(10, "h2")];
  await day.send(hit("Mara"));
  day.wait(20);
  mara.send(second, first, echo);
  await day.send({ type: "held.accept", event: "h1:1:2", at: 9 });
  expect(taken()).toBe(3);
});

test("an event with no clock counts when accepted, though the mission ended in a pause", async () => {
  const { day, taken } = await skirmish();
  await day.send({ type: "mission.pause" });
  day.wait(30);
  await day.send(end());
  day.deliver(day.helmet("h1", 2).hit());
  await day.send({ type: "held.accept", event: "h1:2:1" });
  expect(taken()).toBe(1);
});

test("a helmet whose uptime goes back, or once leapt ahead, still scores", async () => {
  const { day, mara, voss, taken } = await skirmish();
  voss.beat({ stamp: { boot: 1, seq: 0, now: 3_600_000 } });
  mara.beat();
  day.deliver({ type: "hit", helmet: "h1", kind: "native", stamp: { boot: 1, seq: 1, t: 1000, now: 1000 } });
  expect(taken()).toBe(1);
  await day.send(end());
  for (let beat = 0; beat < 4; beat++) {
    day.wait(5);
    voss.beat();
  }
  expect(day.state().mission.reasonsToWait.join()).not.toContain("h2");
});

test("a late hit that fells a shooter after the end marks their later hits as fouls in the table", async () => {
  const { day } = await skirmish();
  await day.send(hit("Mara", 9, { shooter: "Voss" }), end(), hit("Voss", 1), hit("Voss", 2), hit("Voss", 3));
  expect(day.core.archive.hits().at(-1)).toMatchObject({ target: "Mara", foul: true });
});

test("a known number with another uptime is stored and held, once", async () => {
  const { day, mara, taken, held } = await skirmish();
  mara.send(mara.hit());
  day.wait(5);
  const reflashed = day.helmet("h1");
  const event = reflashed.hit();
  expect([reflashed.send(event), reflashed.send(event)]).toEqual([true, true]);
  expect([taken(), held()]).toEqual([1, ["h1:1:1~60000"]]);
});

test("a helmet's hits follow a swap from the time given, and leave the old helmet's behind", async () => {
  const { day, mara, taken } = await skirmish();
  const spare = day.helmet("h9");
  mara.send(mara.hit());
  day.wait(10);
  expect(spare.send(spare.hit("h2"))).toBe(true);
  mara.send(mara.hit());
  day.wait(10);
  spare.send(spare.hit());
  const swap = { type: "helmet.swap", character: "Mara", helmet: "h9", at: 15 };
  expect((await day.preview(swap)).consequences).toMatchObject([{ text: "Mara is on 6 of 9 hits" }]);
  expect(taken()).toBe(2);
  await day.send(swap);
  expect(day.core.archive.hits().map(({ helmet, verdict }) => `${helmet} ${verdict}`)).toEqual([
    "h1 scored",
    "h9 scored",
    "h1 unworn",
    "h9 scored",
  ]);
});

test("a medic who steps away in a safety pause keeps the aid only by coming back", async () => {
  for (const [comesBack, status] of [
    [true, "stable"],
    [false, "bleeding"],
  ]) {
    const { day, mara, burst } = await skirmish();
    mara.send(...burst(100, ...Array(9).fill(undefined)), mara.touch("h2"));
    day.wait(30);
    await day.send({ type: "mission.pause" });
    day.wait(1);
    mara.send(mara.release("h2"));
    day.wait(60);
    await day.send({ type: "mission.resume" });
    day.wait(3);
    if (comesBack) mara.send(mara.touch("h2"));
    day.wait(90);
    expect(day.player("Mara").status).toBe(status);
  }
});

describe("the first card", () => {
  test("waits, naming them, for held reports and for helmets that have not shown that they are empty", async () => {
    const { day, mara, voss } = await skirmish();
    const stuck = mara.hit();
    await day.send(hit("Mara"));
    const staleBeat = { type: "beat", helmet: "h2", kind: "native", stamp: { boot: 1, seq: 0, now: 70_000 } };
    day.wait(5);
    await day.send(end());
    day.wait(1);
    day.deliver(staleBeat);
    mara.beat();
    await expect(day.send(close)).rejects.toThrow(/h1 has not delivered 1 event.*h2 has not reported since the end/);
    voss.beat();
    mara.send(stuck);
    await expect(day.send(close)).rejects.toThrow(/"Mara is hit" at \d+:\d\d is held/);
    await day.send({ type: "held.dismiss", event: "h1:1:1" }, close);
    expect(day.state().characters[0].hits).toBe(8);
  });

  test("may be forced, and what comes later is held on its own mission", async () => {
    const { day, mara, held, burst } = await skirmish();
    const [one, other] = burst(1000, undefined, undefined);
    day.wait(5);
    await day.send(end(), { ...close, force: true });
    mara.send(one);
    expect([held(), day.state().characters[0].hits]).toEqual([["h1:1:1"], 9]);
    expect((await day.send({ type: "mission.create", name: "Dusk" })).warnings[0]).toMatch(/has a held report/);
    mara.send(one, other);
    expect(day.core.archive.report(1).held).toMatchObject([{ event: "h1:1:1" }, { event: "h1:1:2" }]);
    expect([held(), day.state().unfinished]).toMatchObject([[], [{ id: 1, held: 2 }]]);
  });

  test("once forced, still leaves the close to wait for a report that is held later", async () => {
    const { day, mara } = await skirmish();
    const stuck = mara.hit("h2");
    await day.send(hit("Voss"), { type: "shot", character: "Voss" });
    day.wait(5);
    await day.send(end(), { type: "checks.draw", force: true });
    mara.send(stuck);
    await expect(day.send(close)).rejects.toThrow(/"Voss hits Mara" at 0:10 is held/);
    await day.send({ type: "held.accept", event: "h1:1:1" }, close);
    expect(day.state().characters[0].hits).toBe(8);
  });

  test("does not wait for a helmet that was handed in, empty, before the end", async () => {
    const { day, mara, voss } = await skirmish();
    await day.send({ type: "camp.arrive", character: "Mara" });
    day.wait(1);
    mara.beat();
    day.wait(60);
    await day.send(end());
    day.wait(1);
    voss.beat();
    await day.send(close);
    expect(day.state().mission.phase).toBe("closed");
  });
});

test("the start lists every reason against it, and may be forced", async () => {
  const day = field();
  await day.send(
    ["Mara", "Ike", "Voss", "Rook"].map((name) => create(name)),
    { type: "mission.create", name: "Dawn" },
  );
  await day.send(
    join("Mara", { helmet: "h1" }),
    join("Ike", { helmet: "h1" }),
    join("Voss", { helmet: "h2" }),
    join("Rook", { helmet: "h3" }),
  );
  day.helmet("h3").beat();
  day.wait(16);
  day.helmet("h1").beat();
  day.helmet("h2").beat({ battery: 19 });
  await expect(day.send({ type: "mission.start" })).rejects.toMatchObject({
    reasons: [
      "Helmet h1 is given to Mara and Ike.",
      expect.stringMatching(/h2 has a low battery/),
      expect.stringMatching(/h3 is silent/),
    ],
  });
  await day.send({ type: "mission.start", force: true });
  await expect(day.send(hit("Mara", 1))).rejects.toThrow(/has not come yet/);
});
