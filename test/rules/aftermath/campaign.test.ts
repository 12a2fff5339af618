import { expect, test } from "vitest";
import { campaign } from "../../support/campaign.ts";
import { scratchFolder } from "../../support/program.ts";
import {
  cast,
  check,
  close,
  create,
  end,
  heal,
  hit,
  hits,
  join,
  MEDIC,
  mission,
  repair,
  shot,
} from "../../support/script.ts";

const history = (game, name) => game.archive.query("aftermath", "character", name).history.map(({ text }) => text);

test("wounds, broken gear and empty packs carry over through three missions and as many restarts", () => {
  const folder = scratchFolder();
  let game = campaign({}, { folder });
  const nextDay = () => {
    game.store.close();
    game = campaign({}, { folder });
  };
  const ike = { skills: { medical: 1, armourRepair: 1 }, gear: ["revolver"] };
  game.send(
    cast({ Mara: { hits: 4, gear: ["hardened-leather", "revolver"] }, Ike: ike }),
    hits("Mara", 1, 2, 3),
    shot("Mara", 4),
    end(60),
  );
  game.send(
    check("Mara", "ammo", "revolver", "JH"),
    check("Mara", "armour", "hardened-leather", "QH"),
    check("Mara", "weapon", "revolver", "2H"),
    close,
  );

  nextDay();
  game.send(mission("Mara", "Ike"));
  expect(game.state().aftermath.loadouts[0]).toEqual({ character: "Mara", wear: [], carry: [] });
  game.send(hit("Mara", 1), end(60), heal("Ike", "Mara", ["JH"]), close);
  expect(game.archive.report().game.slips[0].toDo).toEqual([
    "Wounds carry over: you start on 2 of 4.",
    "Repair: Hardened leather.",
    "Find ammunition for: Revolver.",
  ]);

  nextDay();
  game.send(repair("Ike", "Mara", "hardened-leather", ["8H"]), {
    type: "packs.trade",
    from: "Ike",
    to: "Mara",
    item: "revolver",
  });
  game.send(mission("Mara", "Ike"), hits("Mara", 1, 2, 3), end(60), { type: "checks.draw" }, close);
  expect(game.character("Mara")).toMatchObject({ status: "dead", hitsTaken: 3 });
  const { missions } = game.archive.query("aftermath", "character", "Mara");
  expect(missions.map(({ hitsBefore, hits }) => [hitsBefore, hits])).toEqual([
    [4, 2],
    [2, 1],
    [2, 0],
  ]);
  game.store.close();
});

test("a character costs the whole price of each level and item, within the budget if there is one", () => {
  const sheet = {
    skills: { medical: 3, weaponRepair: 2, armourRepair: 1 },
    gear: ["flak-jacket", "LMG", "Medical Kit"],
  };
  expect(campaign().send(create("Mara", sheet)).points).toBe(118);
  expect(campaign({ rules: { pointBudget: 118 } }).send(create("Mara", sheet)).points).toBe(118);
  expect(() => campaign({ rules: { pointBudget: 117 } }).send(create("Mara", sheet))).toThrow(
    "Mara would cost 118 points, and the budget is 117.",
  );
});

test("a name is any text, and is taken in any letter case", () => {
  const game = campaign();
  const names = ["__proto__", "Robert'); DROP TABLE characters;--", "<b>Zoë</b>", "Ωμέγα ☺"];
  game.send(
    cast(Object.fromEntries(names.map((name) => [name, {}]))),
    names.map((name) => hit(name)),
  );
  expect(game.state().characters.map(({ name, hits }) => [name, hits])).toEqual(names.map((name) => [name, 2]));
  expect(() => game.send(create(" <B>ZOE\u0308</B> "))).toThrow(/already has a character/);
});

test("gifts, trades, loot, training, adjustments and retirement are each in the history", () => {
  const game = campaign();
  game.send(cast({ Mara: { hits: 1, gear: ["revolver"] }, Ike: {} }), hit("Mara"), end(9), close);
  game.send(
    { type: "gear.trade", from: "Mara", to: "Ike", item: "revolver" },
    { type: "gear.give", character: "Ike", item: "medical-kit" },
    { type: "packs.give", character: "Ike", item: "revolver", packs: 2 },
    { type: "skill.train", character: "Ike", skill: "medical" },
    { type: "character.adjust", character: "Ike", hits: 2, reason: "rad sickness" },
    { type: "character.retire", character: "Ike" },
  );
  expect(history(game, "Ike").slice(1)).toEqual([
    "Looted Revolver from Mara.",
    "Gained Medical kit.",
    "Gained 2 packs for Revolver.",
    "Trained Medical to level 1 (trainee).",
    "Adjusted: hits from 3 to 2.",
    "Retired.",
  ]);
  expect(() => game.send({ type: "gear.trade", from: "Ike", to: "Mara", item: "revolver" })).toThrow(/Mara is dead/);
  expect(() => game.send({ type: "character.adjust", character: "Mara", hits: 1 })).toThrow(/reason/);
  expect(() => game.send({ type: "character.adjust", character: "Mara", hits: 1, reason: "r" })).toThrow(
    /cannot be dead on 1/,
  );
  expect(() => game.send({ type: "character.delete", character: "Mara" })).toThrow(/has a history/);
});

test("a sheet holds still while its character is checked in", () => {
  const game = campaign();
  game.send(
    create("Ike"),
    create("Mara", { gear: ["revolver"] }),
    { type: "mission.create", name: "Dawn" },
    join("Mara"),
  );
  const trade = { type: "gear.trade", from: "Mara", to: "Ike", item: "revolver" };
  expect(() => game.send(trade)).toThrow(/Check them out first/);
  expect(() => game.send({ type: "skill.train", character: "Mara", skill: "medical" })).toThrow(/checked in/);
  game.send({ type: "mission.leave", character: "Mara" }, trade, { type: "mission.cancel" });
  expect([game.character("Ike").gear.length, game.state().mission]).toEqual([1, null]);
});

test("a mission keeps the rules and catalogue that it started under, and a closed one reads the same for ever", () => {
  const folder = scratchFolder();
  const first = campaign({}, { folder });
  first.send(cast({ Mara: { gear: ["flak-jacket"] }, Doc: MEDIC }), hits("Mara", 1, 1.5));
  first.store.close();

  const changed = {
    rules: { hitGraceMs: 5000 },
    catalogue: { armour: { "flak-jacket": { name: "Vest", absorbs: 1, damagedOn: 2 } } },
  };
  const second = campaign(changed, { folder });
  second.send(end(9), check("Mara", "armour", "flak-jacket", "QH"), close);
  expect(second.character("Mara")).toMatchObject({ hits: 3, hitsTaken: 2, gear: [{ condition: "ok" }] });
  const report = second.archive.report(1);
  expect(report.game.draws[0].title).toBe("Mara's Flak jacket, armour check");
  second.send(mission("Mara"), hits("Mara", 1, 2, 7), end(9), check("Mara", "armour", "flak-jacket", "2H"));
  expect(second.character("Mara")).toMatchObject({ hits: 2, gear: [{ condition: "broken" }] });
  expect(second.archive.report(1)).toEqual(report);
  second.store.close();
});

test("a renamed character keeps their past", () => {
  const game = campaign();
  game.send(cast({ Marra: {} }), hit("Marra"), end(9), close, {
    type: "character.edit",
    character: "Marra",
    name: "Mara",
  });
  expect(game.character("Mara")).toMatchObject({ hits: 2, hitsTaken: 1 });
  expect(game.archive.query("aftermath", "character", "Mara").missions).toHaveLength(1);
});

test("a latecomer may bring a weapon that the config has gained since the start", () => {
  const folder = scratchFolder();
  const first = campaign({}, { folder });
  first.send(mission());
  first.store.close();
  const game = campaign({ catalogue: { weapons: { crossbow: { name: "Crossbow", grade: "poor" } } } }, { folder });
  game.send(create("Ike", { gear: ["crossbow"] }), join("Ike"), shot("Ike", 1), end(9));
  expect(game.state().aftermath.table.checks[1].rule).toBe("disabled on J or higher");
  game.store.close();
});
