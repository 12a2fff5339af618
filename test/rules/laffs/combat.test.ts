import { expect, test } from "vitest";
import { table } from "../../support/laffs-table.ts";

function fight() {
  const game = table();
  game.boss("foe", { name: "Golem", moves: 4, hitPoints: 8 });
  const attack = (target, die, more = {}) => game.boss("attack", { character: "Max", target, rolls: [die], ...more });
  /** Passes the turn so many times, and gives each turn's number with who acts. */
  const turns = (count) =>
    Array.from({ length: count }, () => {
      game.boss("turn");
      return `${game.scene().turn} ${game.scene().acting ?? "nobody"}`;
    });
  return { ...game, attack, turns };
}

test("one blow dazes, a second slumps, and a third adds nothing", () => {
  const { attack, character } = fight();
  const shapes = [7, 1, 1].map((die) => attack("Pip", die) && character("Pip"));
  expect(shapes).toMatchObject([
    { status: "dazed", turns: 1 },
    { status: "slumped", turns: 3 },
    { status: "slumped", turns: 3 },
  ]);
});

test("a failed attack hurts nobody, and a very bad one is worth more misfires", () => {
  const { attack, character } = fight();
  expect(attack("Pip", 8).roll.text).toContain("worth 1 misfire.");
  expect(attack("Pip", 10, { modifier: -1 }).roll.text).toContain("worth 2 misfires.");
  expect(character("Pip").status).toBe("up");
});

test("a wound lasts longer the better the roll, and a second never shortens it", () => {
  const { attack, character } = fight();
  const turns = [7, 5, 1, 7].map((die) => attack("Pip", die, { wounding: true }) && character("Pip").turns);
  expect(turns).toEqual([1, 2, 4, 4]);
  expect(character("Pip").status).toBe("wounded");
});

test("a foe loses the attacker's Moves minus the roll, whatever the modifier, and is out cold at 0", () => {
  const { attack, character, boss } = fight();
  const left = [[4], [7], [8], [6, { modifier: 3 }], [9, { modifier: 3 }]].map(
    ([die, more]) => attack("Golem", die, more) && character("Golem").hitPoints,
  );
  expect(left).toEqual([5, 5, 5, 4, 4]);
  boss("edit", { character: "Golem", moves: 2 });
  expect(boss("check", { character: "Golem", attribute: "moves", rolls: [3] }).roll.margin).toBe(-1);
  expect(attack("Golem", 1).roll.text).toContain("Golem is out cold.");
  boss("scene");
  expect(character("Golem")).toMatchObject({ status: "out", hitPoints: 0, maxHitPoints: 8 });
  boss("condition", { character: "Golem", status: "up" });
  expect(character("Golem")).toMatchObject({ status: "up", hitPoints: 1 });
});

test("players' characters act before foes, unless the BOSS gives an order", () => {
  const { boss, scene, turns } = fight();
  expect(() => boss("turn")).toThrow("Start a scene first");
  boss("create", { name: "Ann" });
  boss("scene");
  expect(scene()).toEqual({ lineup: ["Max", "Pip", "Ann", "Golem"], turn: 1, acting: "Max" });
  boss("scene", { characters: ["Golem", "Max"] });
  boss("foe", { name: "Imp" });
  expect(turns(3)).toEqual(["1 Max", "1 Imp", "2 Golem"]);
  boss("scene", { characters: [] });
  expect(scene()).toEqual({ lineup: [], turn: 0 });
});

test("the dazed are skipped for their turns, and then act again", () => {
  const { boss, attack, turns } = fight();
  boss("scene");
  attack("Pip", 1);
  expect(boss("turn").skipped).toEqual(["Pip"]);
  boss("condition", { character: "Max", status: "slumped", turns: 2 });
  expect(turns(5)).toEqual(["2 Pip", "2 Golem", "3 Pip", "3 Golem", "4 Max"]);
});

test("a condition with no length lasts until the BOSS lifts it", () => {
  const { boss, turns } = fight();
  boss("scene", { characters: ["Max", "Pip"] });
  boss("condition", { character: "Pip", status: "wounded" });
  expect(turns(3)).toEqual(["2 Max", "3 Max", "4 Max"]);
  boss("condition", { character: "Pip", status: "up" });
  expect(turns(1)).toEqual(["4 Pip"]);
});

test("when nobody can act, turns pass until somebody can", () => {
  const { boss, turns } = fight();
  boss("scene", { characters: ["Max", "Pip"] });
  boss("condition", { character: "Max", status: "slumped", seconds: 10 });
  boss("condition", { character: "Pip", status: "slumped", turns: 5 });
  expect(turns(3)).toEqual(["2 nobody", "3 nobody", "4 Max"]);
});

test("changing the order keeps the turn and the dazes, even when whoever is acting leaves", () => {
  const { boss, scene, character, turns } = fight();
  boss("scene");
  boss("condition", { character: "Max", status: "dazed" });
  turns(1);
  boss("scene", { characters: ["Max", "Pip", "Golem"], keep: true });
  expect(scene()).toMatchObject({ turn: 1, acting: "Pip" });
  boss("scene", { characters: ["Max", "Golem"], keep: true });
  expect(scene()).toMatchObject({ turn: 1, acting: "Golem" });
  boss("scene", { characters: ["Pip"], keep: true });
  expect(scene()).toMatchObject({ turn: 1, acting: "Pip" });
  expect(character("Max").status).toBe("dazed");
  boss("scene");
  expect(character("Max").status).toBe("up");
});

test("overruling an attack takes its blow back, or lands it", () => {
  const { boss, attack, character } = fight();
  const roll = attack("Pip", 1).roll.id;
  const after = [{ rolls: [2] }, { rolls: [10] }, { rolls: [3] }, { text: "Pip ducks." }].map(
    (by) => boss("overrule", { roll, ...by }) && character("Pip").status,
  );
  expect(after).toEqual(["dazed", "up", "dazed", "up"]);
});

test("overruling an old attack leaves a later daze alone", () => {
  const { boss, attack, character } = fight();
  const roll = attack("Pip", 1).roll.id;
  boss("scene");
  attack("Pip", 1);
  for (const rolls of [[10], [1]]) {
    boss("overrule", { roll, rolls });
    expect(character("Pip").status).toBe("dazed");
  }
});

test("overruling an old strike on a foe gives back exactly its hit points", () => {
  const { boss, attack, character } = fight();
  const roll = attack("Golem", 2).roll.id;
  attack("Golem", 4);
  expect(character("Golem").status).toBe("out");
  boss("overrule", { roll, rolls: [6] });
  expect(character("Golem")).toMatchObject({ status: "up", hitPoints: 4 });
});

test("misfires and a stumble stay owed, whatever else is logged, until they are rolled or waived", () => {
  const { boss, archive } = table();
  const owed = () =>
    archive.query("laffs", "owed").map(({ character, times, kind }) => `${character} ${times} ${kind}`);
  boss("attack", { character: "Pip", target: "Max", rolls: [10] });
  boss("attack", { character: "Max", target: "Pip", rolls: [1] });
  const { roll } = boss("attack", { character: "Max", target: "Pip", rolls: [8] });
  for (let line = 0; line < 25; line++) boss("roll");
  expect(owed()).toEqual(["Max 1 misfire", "Pip 1 stumble", "Pip 2 misfire"]);
  boss("overrule", { roll: roll.id, text: "Max thinks better of it." });
  boss("stumble", { character: "Pip" });
  boss("misfire", { character: "Pip" });
  boss("edit", { character: "Pip", name: "Pippa" });
  expect(owed()).toEqual(["Pippa 1 misfire"]);
  expect(boss("misfire", { character: "Pippa", waive: true }).roll.text).toBe("Pippa is let off 1 misfire.");
  expect(owed()).toEqual([]);
});

test("words in place of a blow say what they take back, and in place of a miss nothing", () => {
  const { boss } = table();
  boss("foe", { name: "Ogre", hitPoints: 8 });
  const warnings = [2, 10].map((die) => {
    const { roll } = boss("attack", { character: "Max", target: "Ogre", rolls: [die] });
    return boss("overrule", { roll: roll.id, text: "Custard everywhere." }).warnings;
  });
  expect(warnings).toEqual([["What the roll did is taken back. Ogre is up, with 8 hit points left."], undefined]);
});

test.each([
  ["dismiss", {}],
  ["retire", { farewell: "Melted." }],
])("to %s a foe passes its turn on, and a step back skips it", (deed, fields) => {
  const { boss, scene } = table();
  for (const name of ["Ogre", "Troll"]) boss("foe", { name });
  boss("scene", { characters: ["Ogre", "Max", "Troll", "Pip"] });
  boss(deed, { character: "Ogre", ...fields });
  expect(scene()).toMatchObject({ acting: "Max", turn: 1 });
  boss("turn");
  boss("turn");
  boss(deed, { character: "Troll", ...fields });
  expect(scene().acting).toBe("Pip");
  boss("turn", { back: true });
  expect(scene().acting).toBe("Max");
});
