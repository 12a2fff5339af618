import { expect, test } from "vitest";
import { awardsOf } from "../../../src/rules/laffs/honours.ts";
import { campaign } from "../../support/campaign.ts";
import { assertTablesAreTheFold } from "../../support/record.ts";
import { close, end, hits, join, waitUntil } from "../../support/script.ts";

/** Max and Pip have Moves 7. */
function table() {
  const game = campaign();
  const boss = (type, fields = {}) => game.send({ type: `laffs.${type}`, ...fields });
  for (const name of ["Max", "Pip"]) boss("create", { name, rolls: [3, 1, 1] });
  return {
    ...{ game, boss, sheet: game.character },
    attack: (target, die, more = {}) => boss("attack", { character: "Max", target, rolls: [die], ...more }).roll,
    scene: () => game.state().laffs.scene,
    start: () =>
      game.send({ type: "mission.create", name: "Pies", ruleset: "laffs" }, join("Max"), join("Pip"), {
        type: "mission.start",
      }),
  };
}

test("a foe who took 4 and then 6 of 5 points is still out cold when the first blow becomes a miss", () => {
  const { game, boss, attack, sheet } = table();
  boss("foe", { name: "Ogre", hitPoints: 5 });
  const [first, second] = [attack("Ogre", 3), attack("Ogre", 1)];
  boss("overrule", { roll: first.id, rolls: [10] });
  expect(sheet("Ogre")).toMatchObject({ status: "out", hitPoints: 0 });
  boss("overrule", { roll: second.id, text: "It bounces off." });
  expect(sheet("Ogre")).toMatchObject({ status: "up", hitPoints: 5 });
  boss("overrule", { roll: first.id, rolls: [5] });
  expect(sheet("Ogre").hitPoints).toBe(3);
  assertTablesAreTheFold(game.store);
});

test("a blow in the turn that a daze costs slumps, and without one the victim acts in their next", () => {
  for (const again of [true, false]) {
    const { boss, attack, sheet, scene } = table();
    boss("scene");
    attack("Pip", 1);
    expect(boss("turn").skipped).toEqual(["Pip"]);
    if (again) attack("Pip", 1);
    boss("turn");
    expect([sheet("Pip").status, scene().acting]).toEqual(again ? ["slumped", "Max"] : ["up", "Pip"]);
  }
});

test("misfire 3 costs its turn, unless it is overruled", () => {
  const { boss, scene, sheet } = table();
  boss("scene");
  const { roll } = boss("misfire", { character: "Max", rolls: [3] });
  boss("overrule", { roll: roll.id, rolls: [1] });
  expect(sheet("Max").turns).toBeUndefined();
  boss("overrule", { roll: roll.id, rolls: [3] });
  const order = [1, 2, 3].map(() => boss("turn") && scene().acting);
  expect(order).toEqual(["Pip", "Pip", "Max"]);
});

test("a turn can be stepped back, with the turn that it made somebody miss, as far as the scene's start", () => {
  const { game, boss, attack, scene, sheet } = table();
  boss("scene");
  attack("Pip", 1);
  const before = [scene(), sheet("Pip")];
  for (const back of [false, false, true, true]) boss("turn", { back });
  expect([scene(), sheet("Pip")]).toEqual(before);
  expect(() => boss("turn", { back: true })).toThrow(/no earlier turn/);
  assertTablesAreTheFold(game.store);
});

test("a wound does not shorten a slump at the table", () => {
  const { boss, sheet } = table();
  boss("condition", { character: "Pip", status: "slumped", turns: 3 });
  boss("condition", { character: "Pip", status: "wounded", turns: 1 });
  expect(sheet("Pip")).toMatchObject({ status: "wounded", turns: 3 });
});

test("nor in a mission, where it counts in the honours", () => {
  const { game, boss, attack, sheet, start } = table();
  start();
  game.send(hits("Pip", 1, 2));
  attack("Pip", 7, { wounding: true });
  game.send(hits("Max", 3, 4));
  boss("condition", { character: "Max", status: "wounded", seconds: 1 });
  game.send(waitUntil(31.9));
  expect([sheet("Pip").status, sheet("Max").status]).toEqual(["wounded", "wounded"]);
  game.send(waitUntil(32));
  expect(sheet("Pip").status).toBe("up");
  expect(awardsOf(game.archive.report()).slice(0, 2)).toMatchObject([
    { award: "Zappiest", winners: ["Max"] },
    { award: "Most popular target", winners: ["Pip"] },
  ]);
});

test("the finale agrees with the sheets, and its slips take in nothing later", () => {
  const { game, boss, attack, sheet, start } = table();
  attack("Pip", 1);
  start();
  game.send(end(9));
  const shown = () =>
    [sheet("Pip"), game.state().mission.participants[1], game.archive.report().game.sheets[1]].map(
      ({ status }) => status,
    );
  expect(shown()).toEqual(["up", "up", "up"]);
  attack("Pip", 1);
  expect(shown()).toEqual(["dazed", "dazed", "dazed"]);
  boss("award", { character: "Max" });
  game.send(close);
  boss("award", { character: "Max" });
  game.send({ type: "hit", target: "Pip", at: 1, mission: 1, reason: "missed at the time" });
  expect(game.archive.report().game.sheets).toMatchObject([{ happyPoints: 1 }, { hitsTaken: 1 }]);
  assertTablesAreTheFold(game.store);
});
