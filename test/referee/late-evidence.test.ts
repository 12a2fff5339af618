import { describe, expect, test } from "vitest";
import { close, create, end, hit, join, mission } from "../support/script.ts";
import { threeHelmets, underWay } from "../support/three-helmets.ts";

const pause = { type: "mission.pause" };
const resume = { type: "mission.resume" };
const ago = (seconds, command) => ({ ...command, agoMs: seconds * 1000 });
const finish = [
  { ...end(), force: true },
  { ...close, force: true },
];
const heldOn = (day, id) => day.core.archive.board(id).held.map(({ to, hold }) => `${to} ${hold}`);
const times = (day) => day.core.archive.hits().map(({ at, verdict }) => [Math.round(at), verdict]);

describe("a helmet restarts out of range, is hit, and is switched off", () => {
  /** It is Mara's in mission 1. `wearers` has who is given it, still switched off, in each mission after that. */
  async function switchedOff(...wearers) {
    const game = await underWay();
    const { day, h1, on, play } = game;
    on.delete(h1);
    play(70);
    const kept = day.helmet("h1", 2).hit();
    play(30);
    await day.send(finish, create("Ike"));
    for (const wearer of wearers) {
      play(100);
      await day.send(mission("Voss", ...(wearer ? [join(wearer, { helmet: "h1" })] : [])));
      play(100);
      await day.send(finish);
    }
    play(100);
    return { ...game, kept, switchOn: () => day.helmet("h1", 3) };
  }

  test.each([0, 1, 10])("its hit is held on its own mission, %i missions later", async (count) => {
    const { day, kept, switchOn } = await switchedOff(...Array(count).fill(undefined));
    switchOn().beat({ old: 1 });
    expect([day.deliver(kept), heldOn(day, 1)]).toEqual([true, ["Mara time-unknown"]]);
    day.crash();
    await day.send({ type: "held.accept", event: "h1:2:1", at: 100, reason: "she says so" });
    expect([day.character("Mara").hits, day.state().unfinished]).toEqual([2, []]);
  });

  test.each(["before", "after"])("and not on whoever wears it now, if its beat comes %s it", async (when) => {
    const { day, kept, switchOn, play, on } = await switchedOff(undefined);
    const helmet = switchOn();
    await day.send(mission(join("Ike", { helmet: "h1" })));
    play(30);
    if (when === "before") helmet.beat({ old: 1 });
    day.deliver(kept);
    on.add(helmet);
    play(5);
    expect([heldOn(day, 1), heldOn(day, 3)]).toEqual([["Mara time-unknown"], []]);
  });

  test("is not held on a mission from before the helmet last showed that it kept nothing", async () => {
    const { day, switchOn, play, on } = await switchedOff();
    const helmet = switchOn();
    on.add(helmet);
    await day.send(mission(join("Ike", { helmet: "h1" })));
    play(30);
    on.delete(helmet);
    play(100);
    day.deliver(day.helmet("h1", 4).hit());
    expect([heldOn(day, 1), heldOn(day, 2)]).toEqual([[], ["Ike time-unknown"]]);
  });

  test("stays on its own mission alone while it waits through sixty more power-ups", async () => {
    const { day, switchOn, play, on } = await switchedOff();
    const helmet = switchOn();
    on.add(helmet);
    await day.send(mission(join("Ike", { helmet: "h1" })));
    play(30);
    on.delete(helmet);
    play(100);
    day.deliver(day.helmet("h1", 4).hit());
    await day.send(finish);
    for (let boot = 5; boot < 65; boot++) {
      play(70);
      day.helmet("h1", boot).beat();
    }
    expect([heldOn(day, 1), heldOn(day, 2)]).toEqual([[], ["Ike time-unknown"]]);
  });

  test("it is held on each of seven missions that could have it, until it is counted in one", async () => {
    const { day, kept } = await switchedOff(...Array(6).fill("Ike"));
    await day.send({ type: "mission.create", name: "Dusk" });
    day.deliver(kept);
    expect(day.state().unfinished.map(({ id }) => id)).toEqual([7, 6, 5, 4, 3, 2, 1]);
    await day.send({ type: "held.accept", event: "h1:2:1", mission: 1, reason: "she says so" });
    expect([day.state().unfinished, day.core.archive.hits().length]).toEqual([[], 1]);
  });

  test("it is offered to the present mission too, once a swap shows that the helmet was worn in it", async () => {
    const { day, kept, switchOn, play } = await switchedOff();
    await day.send(mission("Ike"));
    play(200);
    switchOn().beat({ old: 1 });
    day.deliver(kept);
    await day.send({ type: "helmet.swap", character: "Ike", helmet: "h1", at: 0 });
    expect([heldOn(day, 1), heldOn(day, 2)]).toEqual([["Mara time-unknown"], ["Ike time-unknown"]]);
  });

  test("and to an earlier one, once an amendment shows the same", async () => {
    const { day, kept } = await switchedOff(undefined);
    await day.send({ type: "mission.create", name: "Dusk" });
    day.deliver(kept);
    expect(heldOn(day, 2)).toEqual([]);
    await day.send({ type: "helmet.swap", character: "Voss", helmet: "h1", at: 0, mission: 2, reason: "he had it" });
    expect([heldOn(day, 1), heldOn(day, 2)]).toEqual([["Mara time-unknown"], ["Voss time-unknown"]]);
  });

  describe("where two missions could have it", () => {
    async function heldTwice() {
      const game = await switchedOff("Ike");
      await game.day.send({ type: "mission.create", name: "Dusk" });
      game.day.deliver(game.kept);
      const decide = (type, mission) => game.day.send({ type, event: "h1:2:1", mission, reason: "asked them" });
      return { ...game, decide };
    }

    test("each holds it and names the other, and a referee must choose", async () => {
      const { day, decide } = await heldTwice();
      expect([heldOn(day, 1), heldOn(day, 2)]).toEqual([["Mara time-unknown"], ["Ike time-unknown"]]);
      expect(day.core.archive.report(1).held[0].alsoIn).toEqual([{ id: 2, name: "The Old Mill" }]);
      await expect(decide("held.accept", undefined)).rejects.toMatchObject({ code: "which-mission" });
    });

    test.each([
      [1, 2, [2, 3]],
      [2, 1, [3, 2]],
    ])("counting it in mission %i takes it off mission %i", async (chosen, other, left) => {
      const { day, decide } = await heldTwice();
      await decide("held.accept", chosen);
      day.crash();
      await expect(decide("held.accept", other)).rejects.toThrow("has no such event");
      const hitsLeft = (id) => day.core.archive.board(id).participants.find(({ helmet }) => helmet === "h1").hits;
      expect([hitsLeft(1), hitsLeft(2)]).toEqual(left);
      expect(day.state().unfinished).toEqual([]);
    });

    test("counting it in the wrong one can be taken back, and then not put back once the other has it", async () => {
      const { day, decide } = await heldTwice();
      await decide("held.accept", 2);
      const { event } = await decide("void", 2);
      expect(heldOn(day, 1)).toEqual(["Mara time-unknown"]);
      await decide("held.accept", 1);
      await expect(day.send({ type: "void", event, mission: 2, reason: "no" })).rejects.toMatchObject({
        code: "counted-twice",
      });
      expect([day.character("Mara").hits, day.character("Ike").hits]).toEqual([2, 3]);
    });

    test("dismissing it in one leaves it in the other, and it never counts in both", async () => {
      const { day, decide } = await heldTwice();
      expect((await decide("held.dismiss", 2)).warnings).toEqual(["It is still held on The Old Mill."]);
      expect(day.core.archive.report(1).held).toEqual([expect.not.objectContaining({ alsoIn: expect.anything() })]);
      await decide("held.accept", undefined);
      await expect(decide("held.accept", 2)).rejects.toMatchObject({ code: "counted-twice" });
      expect([day.character("Mara").hits, day.character("Ike").hits]).toEqual([2, 3]);
    });
  });
});

test("a hit from an unheard boot is held on its own mission, though the next follows within seconds", async () => {
  const { day, h1 } = await underWay();
  h1.beat();
  day.wait(2);
  const kept = day.helmet("h1", 2).hit();
  day.wait(2);
  await day.send(finish, mission(join("Doc", { helmet: "h1" })));
  day.wait(7);
  day.helmet("h1", 3, { upMs: 1000 }).beat({ old: 1 });
  day.deliver(kept);
  expect([heldOn(day, 1), heldOn(day, 2)]).toEqual([["Mara time-unknown"], ["Doc time-unknown"]]);
});

describe("a tap of mission 1 that arrives during mission 2", () => {
  async function nextMission(between = (_day) => {}) {
    const game = await underWay();
    game.play(10);
    await game.day.send(finish);
    game.on.clear();
    between(game.day);
    game.play(20);
    await game.day.send(mission("Mara", "Doc"));
    game.play(20);
    return game;
  }

  test("is held on mission 1, at its time, and counts there", async () => {
    const { day, taken } = await nextMission();
    const { event, held } = await day.send(ago(45, hit("Mara")));
    expect([held, taken(), day.core.archive.report(1).held]).toMatchObject([true, 0, [{ to: "Mara", at: 35 }]]);
    await day.send({ type: "held.accept", event, reason: "her phone was away" });
    expect(times(day)).toEqual([[35, "scored"]]);
  });

  test.each([
    [{ type: "note", text: "Rain" }],
    [{ type: "mission.leave", character: "Mara" }],
    [{ type: "helmet.swap", character: "Mara", helmet: "h9" }],
    [{ type: "shot", character: "Doc" }],
  ])("changes nothing in either until a referee accepts it: %j", async (command) => {
    const { day } = await nextMission();
    const [{ held: _held, ...report }, { feed }] = [day.core.archive.report(1), day.state().mission];
    expect((await day.asMarshal(ago(45, command))).held).toBe(true);
    expect(day.core.archive.report(1)).toMatchObject({ ...report, held: [expect.anything()] });
    expect(day.state().mission.feed).toEqual(feed);
  });

  test("is held there though the Pi was off in between, for a time that nobody told", async () => {
    const { day, taken } = await nextMission((day) => day.reboot(10));
    await day.send(ago(55, hit("Mara")));
    expect([taken(), heldOn(day, 1)]).toEqual([0, ["Mara time-unknown"]]);
  });

  test("waits for the length of an outage, if that decides which mission it is from", async () => {
    const { day } = await nextMission();
    day.reboot(40);
    await expect(day.send(ago(85, hit("Voss")))).rejects.toMatchObject({ code: "gap-unknown" });
    await day.send({ type: "mission.gap", seconds: 40 }, ago(85, hit("Voss")));
    expect(heldOn(day, 1)).toEqual(["Voss after-first-card"]);
  });

  test("but one from between the two is a test shot", async () => {
    const { day } = await nextMission();
    expect((await day.send(ago(30, hit("Mara")))).warnings).toEqual([expect.stringContaining("a test shot")]);
  });
});

test("a tap of mission 1 does not go to a paper mission that has been opened since", async () => {
  const { day, play } = await underWay();
  await day.send(finish);
  play(10);
  await day.send({ type: "mission.create", name: "Last week", paper: true }, join("Mara"), { type: "mission.start" });
  await day.send(ago(20, hit("Mara")), ago(10, hit("Mara", 5)));
  expect([heldOn(day, 1), day.player("Mara").hitsTaken]).toEqual([["Mara after-first-card"], 1]);
});

test("a tap from an aftermath finds its mission, though an outage in that was measured after the close", async () => {
  const { day, play } = await underWay();
  await day.send(end());
  day.reboot(300);
  day.wait(40);
  await day.send(finish[1], { type: "mission.create", name: "Dusk" });
  play(20);
  await day.send(ago(30, hit("Mara", 10)));
  expect(heldOn(day, 1)).toEqual(["Mara after-first-card"]);
});

test("a closed report says how late a held hit came, once an outage before its arrival is measured", async () => {
  const { day, h1, play } = await underWay();
  const kept = h1.hit();
  play(10);
  await day.send(finish, { type: "mission.create", name: "Dusk" });
  day.reboot(100);
  h1.send(kept);
  play(10);
  expect(day.core.archive.report(1).held).toMatchObject([{ at: 30, late: 110 }]);
});

test("an amendment that waited for an outage's length is left to a referee, and no helmet changes the report", async () => {
  const { day, play } = await underWay();
  await day.send(finish);
  day.reboot(100);
  expect((await day.send(ago(110, hit("Mara", undefined, { mission: 1, reason: "out of range" })))).held).toBe(true);
  play(10);
  expect(day.core.archive.report(1).held).toMatchObject([{ at: 20, hold: "after-first-card" }]);
});

test("an amendment that was counted back across a guessed outage stays where it is when the guess is put right", async () => {
  const { day } = await underWay();
  await day.send(finish);
  day.reboot(100);
  await day.send(
    { type: "mission.gap", seconds: 100 },
    ago(110, hit("Mara", undefined, { mission: 1, reason: "late" })),
  );
  await day.send({ type: "mission.gap", seconds: 200 });
  expect(day.story("Mara").filter(({ type }) => type === "hit")).toMatchObject([
    { at: expect.closeTo(20), verdict: "scored" },
  ]);
});

test("a marshal's tap that reaches back past the Pi's start and the mission's cannot take a hit away", async () => {
  const { day, recruit, taken } = threeHelmets();
  await recruit();
  await day.send({ type: "mission.create", name: "Dawn" }, join("Mara"), ago(50, { type: "mission.start" }));
  day.wait(4);
  await day.send(hit("Mara"));
  const { held } = await day.asMarshal(ago(34, { type: "mission.leave", character: "Mara" }));
  expect([held, taken()]).toEqual([true, 1]);
});

test("an answer about one outage is not taken for the next", async () => {
  const { day, play } = await underWay();
  day.reboot(25);
  play(20);
  day.reboot(100);
  await expect(day.send(ago(119, { type: "mission.gap", seconds: 25 }))).rejects.toMatchObject({ code: "too-early" });
  expect(day.state().mission.outage.asking).toBe(true);
});

test("an End that was forced across an outage does not move once the mission is closed", async () => {
  const { day, play, clock } = await underWay();
  day.reboot(300);
  await day.send(ago(20, finish[0]), finish[1]);
  const ended = clock();
  play(15);
  expect(clock()).toBe(ended);
});

describe("the Pi is off for 100 s, a hit is entered, and it is off for 500 s more", () => {
  async function twoOutages(between = async (_game) => {}) {
    const game = await underWay();
    game.day.reboot(100);
    await between(game);
    game.day.wait(2);
    await game.day.send(ago(0, { id: "tap", ...hit("Mara") }));
    game.day.reboot(500);
    return game;
  }

  test.each(["helmets", "referee"])("it is held when the %s can give only the total", async (who) => {
    const { day, play, holds, taken, clock } = await twoOutages();
    if (who === "referee") await day.send({ type: "mission.gap", seconds: 600 });
    play(10);
    expect([holds(), taken(), clock()]).toEqual([["time-unknown"], 0, 642]);
    await day.send({ type: "held.accept", event: "tap", at: 132 });
    day.crash();
    expect(times(day)).toEqual([[132, "scored"]]);
  });

  test("an End that was entered in between holds up the first card, until it is given its time", async () => {
    const { day, play } = await twoOutages(({ day }) => day.send(finish[0]));
    play(10);
    const reasons = () => day.state().mission.reasonsToWait;
    expect(reasons()).toEqual([expect.stringMatching(/"The mission ends" at 0:\d\d was entered between two outages/)]);
    await day.send({ type: "void", event: day.state().mission.end }, end(130));
    expect(reasons()).toEqual([]);
  });

  test("a hit is held if an End that was counted back from between them could be after it", async () => {
    const { day, h1, play, holds } = await underWay();
    h1.send(h1.hit());
    day.wait(4);
    day.reboot(20);
    await day.send(ago(22, finish[0]));
    day.reboot(30);
    play(10);
    expect(holds()).toEqual(["time-unknown"]);
  });

  test("a report that was delivered in between counts at the time that its own clock gives", async () => {
    const { day, play } = await twoOutages(async ({ h2 }) => {
      const kept = h2.hit();
      kept.stamp.t -= 50_000;
      h2.send(kept);
    });
    play(10);
    expect(day.story("Doc").filter(({ type }) => type === "hit")).toMatchObject([{ at: 80, verdict: "scored" }]);
  });

  test("one that is given a time on the mission clock afterwards counts then", async () => {
    const { day, play } = await twoOutages();
    play(10);
    await day.send(hit("Doc", 31), hit("Doc", 300));
    expect(day.player("Doc").hitsTaken).toBe(2);
  });

  test("it counts at its time if helmets were heard in between", async () => {
    const { day, play, holds } = await twoOutages(async ({ h2, h3 }) => void [h2.beat(), h3.beat()]);
    play(10);
    expect([holds(), times(day)]).toEqual([[], [[132, "scored"]]]);
  });

  test("it counts at its time if a helmet that was switched on in between measures the second outage", async () => {
    const { day, play, holds } = await twoOutages(async ({ day, on }) => {
      const spare = day.helmet("h9");
      on.add(spare);
      spare.beat();
      day.wait(1);
      spare.beat();
    });
    play(10);
    expect([holds(), times(day)]).toEqual([[], [[133, "scored"]]]);
  });

  test("a helmet's hits meanwhile count, unless a pause was entered in between too", async () => {
    for (const paused of [false, true]) {
      const { day, h2, play } = await twoOutages(async ({ day }) => paused && day.send(pause));
      const kept = h2.hit();
      kept.stamp.t -= 550_000;
      h2.send(kept);
      play(10);
      expect([day.player("Doc").hitsTaken, heldOn(day, 1).includes("Doc time-unknown")]).toEqual([
        paused ? 0 : 1,
        paused,
      ]);
    }
  });
});

test("a hit is held if its helmet's drift, over the half hour before it was heard, could put it in play", async () => {
  const { day, h1, on, play } = await underWay();
  on.delete(h1);
  play(10);
  await day.send(finish);
  play(1800);
  const slow = (ms) => ms * 0.99;
  const stamp = { boot: 2, seq: 1, t: slow(5000) };
  for (const seconds of [0, 5]) {
    day.wait(seconds);
    day.deliver({
      type: "hit",
      helmet: "h1",
      kind: "native",
      stamp: { ...stamp, now: slow(1_810_000 + seconds * 1000) },
    });
  }
  expect(heldOn(day, 1)).toEqual(["Mara time-unknown"]);
});

test("learning an outage's length rewrites no row of the journal or of a helmet's clock", async () => {
  const { day, on, clock } = await underWay();
  day.reboot(100);
  on.clear();
  day.helmet("h9").beat();
  await day.send(hit("Mara"));
  const stored = () =>
    ["journal WHERE type <> 'gap'", "helmet_boots"].map((from) => day.store.db.prepare(`SELECT * FROM ${from}`).all());
  const before = stored();
  await day.send({ type: "mission.gap", seconds: 100 });
  expect([stored(), times(day)]).toEqual([before, [[clock(), "scored"]]]);
});

test("a Resume that was tapped before two outages in one pause counts from its tap", async () => {
  const { day, play, clock } = await underWay();
  await day.send(pause);
  play(20);
  for (const seconds of [30, 40]) {
    day.reboot(seconds);
    day.wait(1);
  }
  play(20);
  await day.send(ago(102, resume));
  expect(clock()).toBe(132);
});

test("a swap from before an outage that can no longer be measured says that its time is a guess", async () => {
  const { day } = await underWay();
  await day.send(pause);
  day.reboot(30);
  await day.send(resume);
  day.wait(10);
  day.reboot(5);
  await day.send({ type: "mission.gap", seconds: 5 });
  const { warnings } = await day.send(ago(55, { type: "helmet.swap", character: "Mara", helmet: "h9" }));
  expect(warnings).toEqual([expect.stringContaining("counts from the restart")]);
});

describe("a Resume that was tapped before another referee's", () => {
  async function resumedTwice(...then) {
    const game = await underWay();
    await game.day.send(pause);
    game.play(40);
    await game.day.send(resume);
    game.play(10);
    await game.day.send(then);
    return game;
  }

  test.each([[[]], [[pause]], [[end()]]])("is when play resumed, and the hits since count, after %j", async (then) => {
    const { day, clock } = await resumedTwice(...then);
    const { phase } = day.state().mission;
    await day.send(ago(30, resume), ago(25, hit("Mara")));
    expect([times(day), clock(), day.state().mission.phase]).toEqual([[[35, "scored"]], 60, phase]);
  });

  test("leaves the other in the feed, saying that it changed nothing", async () => {
    const { day } = await resumedTwice();
    await day.send(ago(30, resume));
    const effects = day
      .state()
      .mission.feed.slice(0, 2)
      .map(({ effect }) => effect);
    expect(effects).toEqual([undefined, "another referee had resumed play already"]);
  });

  test("is held once the mission is closed", async () => {
    const { day } = await resumedTwice(...finish);
    const { event, held } = await day.send(ago(30, resume));
    expect([held, day.core.archive.report(1).duration]).toEqual([true, 40]);
    await day.send({ type: "held.accept", event });
    expect(day.core.archive.report(1).duration).toBe(60);
  });

  test("but one that was tapped after it changes nothing", async () => {
    const { day } = await resumedTwice();
    await expect(day.send(ago(5, resume))).rejects.toMatchObject({ code: "wrong-phase" });
  });
});

test.each([[pause], [end()]])(
  "a Pause that was tapped before another referee's %j is when play stopped",
  async (other) => {
    const { day, h1, play, taken, clock } = await underWay();
    play(5);
    h1.send(h1.hit());
    play(5);
    await day.send(other, ago(10, pause));
    expect([taken(), clock()]).toEqual([0, 30]);
    await expect(day.send(ago(0, pause))).rejects.toMatchObject({ code: "wrong-phase" });
  },
);

test("the time that a referee gives a held report goes for its echo too", async () => {
  const { day, h1, play } = await underWay();
  const first = h1.hit();
  day.wait(0.01);
  const second = h1.hit();
  play(20);
  await day.send(finish);
  h1.send(second, first);
  await day.send({ type: "held.accept", event: "h1:1:2", at: 45 });
  expect(times(day).sort()).toEqual([
    [45, "echo"],
    [45, "scored"],
  ]);
});

test("a hit so many seconds before its tap counts from then, through a pause", async () => {
  const { day, play } = await underWay();
  await day.send(pause);
  play(20);
  await day.send(resume);
  play(50);
  await day.send(ago(45, hit("Mara", { before: 30 })));
  expect(times(day)).toEqual([[25, "scored"]]);
});

test("a report that was held for a hit entered by hand counts once that entry is taken back", async () => {
  const { day, h1, play, holds, taken } = await underWay();
  const kept = h1.hit();
  const { event } = await day.send(hit("Mara"));
  play(10);
  h1.send(kept);
  expect([holds(), taken()]).toEqual([["entered-by-hand"], 1]);
  await day.send({ type: "void", event });
  expect([holds(), taken()]).toEqual([[], 1]);
});

test.each([[{ type: "helmet.swap", character: "Mara" }], [join("Mara", { replace: true })]])(
  "the shot that picks a helmet is never a hit, nor is its echo: %j",
  async (command) => {
    const { day, play, taken } = await underWay();
    const spare = day.helmet("h9");
    spare.send(spare.hit());
    play(20);
    const [picked, echo] = [spare.hit(), spare.hit()];
    spare.send(picked);
    play(5);
    await day.send({ ...command, helmet: "h9", testShots: ["h9:1:2"], at: { before: 30 } });
    spare.send(echo);
    expect([taken(), day.story("Mara").flatMap(({ verdict }) => verdict ?? [])]).toEqual([
      1,
      ["scored", "test", "test"],
    ]);
  },
);

test("after the close, a marshal's note is refused, with or without its mission", async () => {
  const { day } = await underWay();
  await day.send(finish);
  for (const more of [{}, { mission: 1, reason: "forgot" }, { agoMs: 0 }]) {
    day.wait(1);
    await expect(day.asMarshal({ type: "note", text: "Rain", ...more })).rejects.toMatchObject({ code: "forbidden" });
  }
  expect(day.core.archive.report(1)).toMatchObject({ notes: [], amendments: [] });
});

test("a helmet that stayed on is not timed across a guessed outage by its old clock", async () => {
  const { day, h1, on, play } = await underWay();
  on.clear();
  play(60);
  day.reboot(3);
  await day.send({ type: "mission.gap", seconds: 200 }, finish);
  await day.send(mission(join("Mara", { helmet: "h1" })));
  play(20);
  h1.send(h1.hit());
  expect(day.story("Mara").filter(({ type }) => type === "hit")).toMatchObject([{ at: 20, verdict: "scored" }]);
});

test("one helmet whose messages were stalled, and then caught up, is not taken for two", async () => {
  const { day, h1, on, play } = await underWay();
  on.clear();
  const beatAfter = (delayMs) => {
    const { boot, now } = h1.sent({ stamp: { boot: 1 } }).stamp;
    day.deliver({ type: "beat", helmet: "h1", kind: "native", stamp: { boot, seq: 0, now: now - delayMs } });
    play(2);
  };
  for (const delayMs of [0, 0, 16_000, 16_000, 16_000, 12_000, 9000, 6000, 4000, 3000, 0, 0]) beatAfter(delayMs);
  h1.send(h1.hit());
  expect([day.state().mission.held, day.player("Mara").hitsTaken]).toEqual([[], 1]);
  expect(day.state().helmets.filter(({ twin }) => twin)).toEqual([]);
});

test("after the first card, an earlier sensor's report does not unseat the hit that counted", async () => {
  const { day, h1, play } = await underWay();
  const earlier = h1.hit();
  day.wait(0.03);
  h1.send(h1.hit());
  play(5);
  await day.send(hit("Mara"), finish);
  h1.send(earlier);
  expect([day.player("Mara").hitsTaken, heldOn(day, 1)]).toEqual([2, ["Mara after-first-card"]]);
});
