import { describe, expect, test } from "vitest";
import { campaign } from "../../support/campaign.ts";
import { assertTablesAreTheFold } from "../../support/record.ts";
import {
  aid,
  cast,
  check,
  close,
  create,
  end,
  heal,
  hit,
  join,
  MEDIC,
  mission,
  repair,
  shot,
  waitUntil,
} from "../../support/script.ts";

const player = (game, name) => game.state().mission.participants.find((one) => one.name === name);
const gearOf = (game, name) => game.character(name).gear.map(({ item }) => item);
const owed = (game) =>
  game.state().aftermath.table.checks.map(({ character, item, kind }) => `${character} ${item} ${kind}`);
const slipGear = (game, name) => game.archive.report().game.slips.find((slip) => slip.name === name).gear;
const take = (character, item, from, at) => ({ type: "weapon.take", character, item, from, at });

test("a grenade is so many hits on each, and is voided whole or for one player", () => {
  const game = campaign();
  game.send(cast({ Mara: { gear: ["hardened-leather"] }, Voss: { hits: 1 }, Ike: {}, Zoë: {} }));
  game.send({ type: "hit", id: "boom", targets: ["Mara", "Voss", "ike", "Ike"], points: 2, shooter: "Zoë", at: 10 });
  const states = () => ["Mara", "Voss", "Ike"].map((name) => [player(game, name).status, player(game, name).hits]);
  expect(states()).toEqual([
    ["up", 2],
    ["dead", 0],
    ["up", 1],
  ]);
  expect(game.archive.report().participants.map(({ hitsTaken, hitsDealt }) => [hitsTaken, hitsDealt])).toEqual([
    [2, 0],
    [2, 0],
    [2, 0],
    [0, 6],
  ]);
  game.send({ type: "void", event: "boom/3" });
  expect(states()).toEqual([
    ["up", 2],
    ["dead", 0],
    ["up", 3],
  ]);
  const { event } = game.send({ type: "void", event: "boom" });
  expect(states()).toEqual([
    ["up", 3],
    ["up", 1],
    ["up", 3],
  ]);
  game.send({ type: "void", event }, end(20));
  expect(game.character("Voss").fate).toBe("Fell in The Old Mill at 0:10, shot by Zoë; killed at 0:10, shot by Zoë.");
});

test("hits are given back up to the maximum, to anybody but the dead", () => {
  const game = campaign();
  const restore = (character, hits, at) => ({ type: "hits.restore", character, hits, at, reason: "A stimulant" });
  game.send(cast({ Mara: {}, Voss: {}, Ike: {}, Doc: MEDIC }), {
    type: "hit",
    targets: ["Mara", "Voss", "Ike"],
    points: 3,
    at: 5,
  });
  game.send(aid("Doc", "Voss", 10), hit("Ike", 20));
  const { event } = game.send(restore("Mara", 1, 30));
  game.send(restore("Voss", 9, 200));
  expect([player(game, "Mara"), player(game, "Voss")]).toMatchObject([
    { status: "up", hits: 1 },
    { status: "up", hits: 3 },
  ]);
  expect(game.archive.report().participants[1].turns.map(({ status }) => status)).toEqual(["bleeding", "stable", "up"]);
  expect(() => game.send(restore("Ike", 1))).toThrow("was dead by then");
  game.send({ type: "void", event }, end(300));
  expect(game.character("Mara").status).toBe("dead");
  expect(() => game.send(restore("Voss", 1))).toThrow("Say when");
});

test("the end says how close a first aid was", () => {
  const game = campaign();
  game.send(cast({ Mara: { hits: 1 }, Doc: MEDIC }), hit("Mara", 5), aid("Doc", "Mara", 10));
  expect(game.send(end(122)).warnings).toEqual(["The end comes 8 seconds before Doc's first aid would save Mara."]);
});

test("crew wait for their wave, come back together, and run out of lives", () => {
  const game = campaign();
  const crew = (name, more) => join(name, { crew: true, hits: 1, team: "Raiders", ...more });
  game.send(mission(crew("A"), crew("B"), crew("C", { held: true }), crew("D", { team: "Guards" })));
  const statuses = () => ["A", "B", "C", "D"].map((name) => player(game, name).status).join(" ");
  game.send(
    hit("A", 1),
    hit("C", 2),
    { type: "crew.hold", team: "raiders", at: 5 },
    hit("B", 10),
    hit("D", 10),
    waitUntil(100),
  );
  expect(statuses()).toBe("waiting waiting waiting up");
  const { event } = game.send({ type: "crew.release" });
  expect(statuses()).toBe("up up up up");
  expect(game.archive.report().participants[0].turns.map(({ at, status }) => `${at} ${status}`)).toEqual([
    "1 respawning",
    "5 waiting",
    "100 up",
  ]);
  const undone = game.send({ type: "void", event });
  expect(statuses()).toBe("waiting waiting waiting up");

  game.send(
    { type: "void", event: undone.event },
    { type: "crew.lives", lives: 2, at: 110 },
    hit("A", 111),
    hit("A", 150),
    waitUntil(400),
  );
  expect([statuses(), player(game, "B").remark]).toEqual(["dead up up up", "2 lives left"]);
  game.send({ type: "crew.lives", characters: ["A"] }, waitUntil(430));
  expect(statuses()).toBe("up up up up");
});

describe("a weapon that is taken in the field", () => {
  const armed = () => {
    const game = campaign();
    game.send(
      cast({ Mara: {}, Voss: { hits: 1, gear: [{ item: "sniper-rifle", packs: 3 }] }, Ike: { gear: ["revolver"] } }),
    );
    return game;
  };

  test("is the looter's from the end on, and owes one set of checks whoever fired it", () => {
    const game = armed();
    game.send(shot("Voss", 1), hit("Voss", 5, { points: 2 }), take("Mara", "sniper-rifle", "Voss", 10), end(20));
    expect(owed(game)).toEqual(["Mara sniper-rifle ammo", "Mara sniper-rifle weapon"]);
    game.send(check("Mara", "ammo", "sniper-rifle", "JH"), check("Mara", "weapon", "sniper-rifle", "2H"), close);
    expect([game.character("Mara").gear, gearOf(game, "Voss")]).toMatchObject([
      [{ item: "sniper-rifle", packs: 2 }],
      [],
    ]);
    expect(slipGear(game, "Voss")).toMatchObject([{ use: "carried", went: "looted by Mara" }]);
    expect(slipGear(game, "Mara")).toMatchObject([{ came: "looted from Voss", after: { packs: 2 } }]);
    assertTablesAreTheFold(game.store);
  });

  test("is shown to be fired only by shots from when it was in hand", () => {
    const game = armed();
    game.send(
      shot("Ike", 1),
      take("Ike", "sniper-rifle", "Voss", 10),
      shot("Ike", 12),
      shot("Voss", 13),
      take("Mara", "mini-gun", undefined, 14),
      shot("Mara", 15),
      end(20),
    );
    expect(owed(game).filter((one) => one.endsWith("ammo"))).toEqual(["Mara mini-gun ammo", "Ike revolver ammo"]);
    expect(game.state().mission.closing.questions).toEqual(["1 weapon to ask about"]);
    game.send({ type: "weapon.answer", character: "Ike", item: "sniper-rifle", fired: true });
    expect(owed(game)).toContain("Ike sniper-rifle weapon");
    expect(slipGear(game, "Mara")).toMatchObject([{ name: "Mini-gun", came: "found" }]);
  });

  test("goes back, or is gone, when the taking is voided, unless it has been played with since", () => {
    const game = armed();
    const events = [
      take("Mara", "sniper-rifle", "Voss", 10),
      take("Mara", "mini-gun", undefined, 11),
      take("Mara", "revolver", "Ike", 12),
    ].map((one) => game.send(one).event);
    expect(() => game.send(take("Ike", "sniper-rifle", "Voss", 13))).toThrow("Voss had no Sniper rifle to take then");
    game.send(
      end(20),
      join("Voss", { replace: true, carry: ["sniper-rifle"] }),
      { type: "void", event: events[0] },
      { type: "void", event: events[1] },
    );
    expect([gearOf(game, "Mara"), gearOf(game, "Voss")]).toEqual([["revolver"], ["sniper-rifle"]]);

    game.send(close, mission("Mara"), end(5), close);
    const { warnings } = game.send({ type: "void", event: events[2], mission: 1, reason: "It never happened" });
    expect([warnings, gearOf(game, "Mara")]).toEqual([
      ["Mara has played since, so today's sheet stands for the Revolver."],
      ["revolver"],
    ]);
    assertTablesAreTheFold(game.store);
  });
});

test("a slip says what became of gear that is gone, and the retired are not offered for healing", () => {
  const game = campaign();
  const veteran = { status: "up", hits: 1, maxHits: 3, retired: true };
  game.send(
    create("Old Tom", { veteran }),
    cast({
      Mara: { gear: ["riot-helmet", "revolver"] },
      Doc: { skills: { armourRepair: 1 }, gear: ["first-aid-kit"] },
      Voss: { hits: 1, gear: ["revolver"] },
    }),
  );
  game.send(hit("Mara", 1, { points: 2 }), hit("Voss", 2), end(10), check("Mara", "armour", "riot-helmet", "AS"));
  expect(game.state().aftermath.table.patients.map(({ name }) => name)).toEqual(["Mara"]);
  game.send(heal("Doc", "Mara", ["9H"], "first-aid-kit"), repair("Doc", "Mara", "riot-helmet", ["3H"]));
  game.send(
    { type: "gear.trade", from: "Voss", to: "Doc", item: "revolver" },
    { type: "gear.trade", from: "Mara", to: "Old Tom", item: "revolver" },
  );
  const fates = (name) => slipGear(game, name).map(({ came, went }) => went ?? came);
  expect(["Mara", "Doc", "Voss"].map(fates)).toEqual([
    ["destroyed", "given to Old Tom"],
    ["used up", "looted from Voss"],
    ["looted by Doc"],
  ]);
});

describe("a line of a paper log", () => {
  const onPaper = () => {
    const game = campaign();
    game.send(
      create("Mara", { gear: ["hardened-leather", "revolver", "mini-gun"] }),
      { type: "mission.create", name: "Mill", paper: true, date: "2031-05-10" },
      { type: "mission.start" },
    );
    return game;
  };
  const line = (more) => ({ type: "paper.line", character: "mara", team: "Red", ...more });

  test.each([
    [{}, "up", 3],
    [{ hitsTaken: 2 }, "up", 2],
    [{ hitsTaken: 4, downAt: 1200, stableAt: 1400 }, "stable", 0],
    [{ hitsTaken: 3, wear: [], stableAt: 1400 }, "stable", 0],
    [{ hitsTaken: 4, downAt: 1200, deadAt: 1800 }, "dead", 0],
    [{ hitsTaken: 6, downAt: 1200, stableAt: 1400, deadAt: 1500 }, "dead", 0],
  ])("%j leaves them %s, whatever was typed before", (fields, status, hits) => {
    const game = onPaper();
    game.send(
      line({ hitsTaken: 9, deadAt: 5, fired: ["mini-gun"] }),
      line({ ...fields, fired: ["revolver"] }),
      end(1800),
    );
    expect(game.character("Mara")).toMatchObject({ status, hits });
    expect(owed(game).filter((one) => !one.endsWith("armour"))).toEqual(["Mara revolver ammo", "Mara revolver weapon"]);
    expect(game.state().mission.closing.questions).toEqual([]);
  });

  test.each([
    [{ hitsTaken: 3, downAt: 60, stableAt: 200 }, "Mara goes down at 4 hits"],
    [{ hitsTaken: 4, downAt: 60 }, "Say when they were stable, or when they died"],
    [{ hitsTaken: 5, downAt: 60, stableAt: 200 }, "That kills them, so say when"],
    [{ hitsTaken: 4, stableAt: 200, deadAt: 300 }, "dies only of one more"],
    [{ hitsTaken: 4, downAt: 300, stableAt: 200 }, "must run down, stable, dead"],
  ])("%j does not add up, and kills nobody", (fields, why) => {
    const game = onPaper();
    expect(() => game.send(line(fields))).toThrow(why);
    expect(game.state().mission.participants).toEqual([]);
  });
});

test("a weapon whose taking is voided after the end leaves the taker's sheet on the screens", () => {
  const game = campaign();
  game.send(cast({ Mara: {}, Voss: { hits: 1, gear: ["revolver"] } }), hit("Voss", 5, { points: 2 }));
  game.send({ ...take("Mara", "revolver", "Voss", 10), id: "loot" }, end(60));
  const owned = () => game.state().characters.map(({ gear }) => gear.length);
  expect(owned()).toEqual([1, 0]);
  game.send({ type: "void", event: "loot" });
  expect(owned()).toEqual([0, 1]);
});
