import { describe, expect, test } from "vitest";
import { Enrolment } from "../../src/devices/enrolment.ts";
import { close, create, end, join, mission } from "../support/script.ts";
import { threeHelmets, underWay } from "../support/three-helmets.ts";

const heldEvents = (day) => day.state().mission.held.map(({ event }) => event);

describe("two helmets under one id", () => {
  test("are named at the start and on the board, and only the one that was checked in wounds", async () => {
    const { day, h1, on, play, volley, recruit, joins, taken, holds, helmet } = threeHelmets();
    const spare = day.helmet("h1", 77);
    on.add(spare);
    await recruit();
    await day.send({ type: "mission.create", name: "The Old Mill" });
    play(20);
    h1.send(h1.hit());
    await day.send(joins);
    await expect(day.send({ type: "mission.start" })).rejects.toThrow("Two helmets are sending as h1, which Mara has");
    await day.send({ type: "mission.start", force: true });
    spare.send(...volley(spare, 3));
    h1.send(...volley(h1, 1));
    expect([taken(), holds(), helmet("h1").twin]).toEqual([1, ["twin", "twin", "twin"], true]);
  });

  test("are both held where nothing says which was checked in", async () => {
    const { day, h1, on, play, volley, recruit, joins, taken, holds } = threeHelmets();
    const spare = day.helmet("h1", 77);
    on.add(spare);
    await recruit();
    await day.send({ type: "mission.create", name: "The Old Mill" }, joins);
    play(20);
    await day.send({ type: "mission.start", force: true });
    spare.send(...volley(spare, 1));
    h1.send(...volley(h1, 1));
    expect([taken(), holds()]).toEqual([0, ["twin", "twin"]]);
  });

  test("one that is switched on in mid-mission is found out at the other's next beat, and nothing waits for it", async () => {
    const { day, on, play, volley, taken, holds, helmet } = await underWay();
    const spare = day.helmet("h1", 77);
    spare.send(...volley(spare, 3));
    on.add(spare);
    play(10);
    expect([day.player("Mara").status, taken(), holds().length]).toEqual(["up", 0, 3]);
    spare.hit();
    play(5);
    on.delete(spare);
    await day.send({ type: "held.dismiss", events: heldEvents(day) }, end());
    play(20);
    expect([day.state().mission.reasonsToWait, helmet("h1").twin]).toEqual([[], false]);
  });

  test("a hit on one is no echo of a hit on the other", async () => {
    const { day, h1, on, play, taken } = await underWay();
    const spare = day.helmet("h1", 77);
    on.add(spare);
    play(15);
    spare.send(spare.hit());
    h1.send(h1.hit());
    await day.send({ type: "held.dismiss", events: heldEvents(day) });
    expect(taken()).toBe(1);
  });

  test("stay known as two through a reboot of the Pi", async () => {
    const { day, play, taken, holds } = await underWay();
    const spare = day.helmet("h1", 77);
    spare.send(spare.hit());
    day.reboot(30);
    play(10);
    expect([taken(), holds()]).toEqual([0, ["twin"]]);
  });

  test("one that speaks once, first after a reboot of the Pi, is found out too", async () => {
    const { day, play, taken, holds } = await underWay();
    day.reboot(100);
    const spare = day.helmet("h1", 77);
    spare.send(spare.hit());
    day.wait(3);
    play(10);
    expect([taken(), holds()]).toEqual([0, ["twin"]]);
  });

  test("are still the reason for a hold when its mission is amended during the next", async () => {
    const { day, on, play, joins } = await underWay();
    const spare = day.helmet("h1", 77);
    on.add(spare);
    play(20);
    spare.send(spare.hit());
    await day.send({ ...end(), force: true }, { ...close, force: true }, mission(...joins));
    play(20);
    await day.send({ type: "mission.brief", briefing: "Run.", mission: 1, reason: "left out" });
    expect(day.core.archive.report(1).held).toMatchObject([{ hold: "twin" }]);
  });

  test("of two that nobody heard at check-in, the one that was already on then counts", async () => {
    const { day, recruit, play, on, taken, holds } = threeHelmets();
    on.clear();
    await recruit();
    const given = day.helmet("h1", 2);
    await day.send(mission(join("Mara", { helmet: "h1" })));
    day.wait(5);
    const spare = day.helmet("h1", 77, { upMs: 0 });
    on.add(spare);
    play(5);
    on.add(given);
    play(20);
    spare.send(spare.hit(), spare.hit());
    given.send(given.hit());
    expect([taken(), holds()]).toEqual([1, ["twin", "twin"]]);
  });

  test("a true restart counts at once, and stays counted", async () => {
    const { day, h1, on, play, taken, holds, helmet } = await underWay();
    const restarted = day.helmet("h1", 2);
    restarted.send(restarted.hit());
    expect(taken()).toBe(1);
    on.delete(h1);
    on.add(restarted);
    play(60);
    expect([taken(), holds(), helmet("h1").twin]).toEqual([1, [], false]);
  });
});

describe("a hit from the wearer's own gun", () => {
  test("is shown and not scored, until the referee counts it, which can be taken back", async () => {
    const { day, h1, volley, taken } = await underWay();
    h1.send(...volley(h1, 2, "h1"));
    const { ricochets, held } = day.state().mission;
    expect([taken(), held, ricochets.map(({ verdict }) => verdict)]).toEqual([0, [], ["ricochet", "ricochet"]]);
    const { event } = ricochets[0];
    await day.send({ type: "held.accept", event });
    expect([taken(), day.state().mission.ricochets.length]).toEqual([1, 1]);
    await day.send({ type: "void", event });
    expect(taken()).toBe(0);
  });

  test.each(["entry", "helmet"])(
    "is never taken for a hit entered by hand, with the %s first at the Pi",
    async (first) => {
      const { day, h1, volley, play, clock, taken } = await underWay();
      const [ricochet] = volley(h1, 1, "h1");
      const [seen] = volley(h1, 1, "h3");
      const at = clock() - 1;
      const byHand = () => day.send({ type: "hit", target: "Mara", at });
      if (first === "entry") await byHand();
      play(10);
      h1.send(ricochet, seen);
      if (first === "helmet") await byHand();
      expect([taken(), heldEvents(day), day.state().mission.ricochets.length]).toEqual([1, ["h1:1:2"], 1]);
    },
  );

  test("scores under the house rule", async () => {
    const { h1, volley, taken } = await underWay({ rules: { ricochetsCount: true } });
    h1.send(...volley(h1, 2, "h1"));
    expect(taken()).toBe(2);
  });
});

describe("a revoked helmet", () => {
  async function revoked() {
    const game = await underWay();
    const enrolment = new Enrolment(game.day.store);
    enrolment.enrol("h1", "native");
    enrolment.revoke("h1");
    game.on.delete(game.h1);
    return { ...game, enrolment };
  }

  test("has the hits that it took meanwhile held when it is enrolled again, and later ones scored", async () => {
    const { day, h1, volley, taken, holds, enrolment } = await revoked();
    const kept = volley(h1, 2);
    day.wait(5);
    enrolment.enrol("h1", "native", day.core.port.time());
    h1.send(...kept, ...volley(h1, 1));
    expect([taken(), holds()]).toEqual([1, ["revoked", "revoked"]]);
  });

  test("keeps the hits that it had delivered before", async () => {
    const { day, h1, play, taken } = await underWay();
    const kept = h1.hit();
    play(10);
    h1.send(kept);
    play(2);
    await day.send({ type: "hit", target: "Mara" });
    const enrolment = new Enrolment(day.store);
    enrolment.enrol("h1", "native");
    enrolment.revoke("h1");
    enrolment.enrol("h1", "native", day.core.port.time());
    await day.send({ type: "mission.pause" });
    expect(taken()).toBe(2);
  });

  test("is called revoked, not silent, and nothing waits for it", async () => {
    const { day, play, helmet } = await revoked();
    play(120);
    expect(helmet("h1")).toMatchObject({ revoked: true, silent: false });
    await day.send(end());
    play(5);
    await day.send(close);
    expect(day.state().mission.phase).toBe("closed");
  });
});

describe("letter case", () => {
  test.each(["before", "after"])("H09 is h09, whether that is heard %s check-in", async (when) => {
    const { day, recruit, taken } = threeHelmets();
    const h09 = day.helmet("h09");
    if (when === "before") h09.beat();
    await recruit();
    await day.send(mission(join("Mara", { helmet: "H09" })));
    day.wait(5);
    h09.send(h09.hit());
    expect([taken(), day.player("Mara").helmet]).toEqual([1, "h09"]);
  });

  test("team red is team Red", async () => {
    const { day, recruit } = threeHelmets();
    await recruit();
    await day.send(
      mission(join("Mara", { team: "Red" }), join("Doc", { team: "red" }), join("Voss", { team: "Blue" })),
    );
    expect(day.state().mission.participants.map(({ team }) => team)).toEqual(["Red", "Red", "Blue"]);
  });

  test("two helmets cannot be enrolled under ids that differ by it alone", () => {
    const enrolment = new Enrolment(threeHelmets().day.store);
    enrolment.enrol("h09", "tasmota");
    expect(() => enrolment.enrol("H09", "tasmota")).toThrow("h09 is enrolled already");
  });
});

describe("an event that was never delivered", () => {
  const OWED = ["Mara's helmet h1 has not delivered 1 event."];

  test("is remembered through sixty restarts, and a crash", async () => {
    const { day, h1, on, play } = await underWay();
    h1.hit();
    play(5);
    on.delete(h1);
    for (let boot = 2; boot <= 61; boot++) {
      day.helmet("h1", boot).beat();
      day.wait(1);
    }
    await day.send(end());
    day.crash(1);
    play(5);
    expect(day.state().mission.reasonsToWait).toEqual(OWED);
  });

  test("is remembered when a new board repeats the boot number, whose own hits are not taken for it", async () => {
    const { day, h1, on, play, taken, holds } = await underWay();
    h1.hit();
    play(5);
    on.delete(h1);
    const board = day.helmet("h1", 1);
    on.add(board);
    play(15);
    board.send(board.hit());
    await day.send(end());
    play(10);
    expect([taken(), holds(), day.state().mission.reasonsToWait]).toEqual([1, [], OWED]);
  });
});

test("a doubtful event from a helmet that nobody wears holds nothing up, until somebody is given it", async () => {
  const { day, play, holds } = await underWay();
  day.deliver({ type: "hit", helmet: "h9", kind: "native", stamp: { boot: 5, seq: 1, t: 1000 } });
  await day.send(end());
  play(5);
  expect([holds(), day.state().mission.reasonsToWait]).toEqual([[], []]);
  await day.send(create("Ike"), join("Ike", { helmet: "h9" }));
  expect(holds()).toEqual(["time-unknown"]);
});

describe("many held reports", () => {
  async function threeHeld() {
    const game = await underWay();
    for (let count = 0; count < 3; count++) {
      game.day.deliver({ type: "hit", helmet: "h1", kind: "tasmota", waitedMs: 5000 });
      game.play(5);
    }
    return { ...game, events: heldEvents(game.day) };
  }

  test("are accepted in one command, with one preview", async () => {
    const { day, events, taken, holds } = await threeHeld();
    expect(JSON.stringify(await day.preview({ type: "held.accept", events }))).toContain("bleeding");
    expect(taken()).toBe(0);
    await day.send({ type: "held.accept", events });
    expect([taken(), holds()]).toEqual([3, []]);
  });

  test("one that another referee has just decided keeps that decision", async () => {
    const { day, events, taken } = await threeHeld();
    await day.send({ type: "held.dismiss", event: events[0] }, { type: "held.accept", events });
    expect(taken()).toBe(2);
    await expect(day.send({ type: "held.dismiss", events })).rejects.toThrow("has been decided already");
  });
});
