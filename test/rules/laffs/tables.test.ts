import { expect, test } from "vitest";
import { FACES, table } from "../../support/laffs-table.ts";

const rulebook = [
  [1, [6, 6, 5], 1, "catchphrase", "spins on the spot", "the enemy laughs at you"],
  [2, [6, 6, 5], 1, "too jolly", "spins on the spot", "everyone laughs at you"],
  [3, [7, 5, 5], 1, "complainer", "stumbles forward", "you stand baffled for a turn"],
  [4, [7, 5, 5], 1, "lisp", "stumbles forward", "the weapon flies from your hand"],
  [5, [7, 5, 5], 2, "spitter", "stumbles backward", "you trip and stumble (stumbles left)"],
  [6, [5, 7, 5], 2, "forgetful", "stumbles backward", "you hit some object"],
  [7, [5, 7, 5], 2, "paranoid", "stumbles right", "you hit an important object"],
  [8, [5, 7, 5], 2, "gas", "stumbles right", "you hit a friend"],
  [9, [5, 5, 7], 3, "bad breath", "stumbles left", "the weapon falls to pieces"],
  [10, [5, 5, 7], 3, "body odour", "stumbles left", "you hit yourself"],
];

test.each(rulebook)(
  "a %i reads as the rulebook says on every table",
  (die, scores, count, foible, stumble, misfire) => {
    const { boss, character } = table();
    boss("create", { name: "Ann", rolls: [die, 1, die] });
    const [moves, brains, personality] = scores;
    expect(character("Ann")).toMatchObject({ moves, brains, personality, foibles: [foible] });

    boss("create", { name: "Bob", rolls: [3, die, ...FACES.slice(0, count)] });
    expect(character("Bob").foibles).toHaveLength(count);

    expect(boss("stumble", { character: "Max", rolls: [die] }).roll.text).toBe(`Max ${stumble}.`);
    const rolls = die === 5 ? [die, 9] : [die];
    expect(boss("misfire", { character: "Max", rolls }).roll.text).toBe(`Max misfires: ${misfire}.`);
  },
);

test("the program's die shows every face, and no other", () => {
  const { boss } = table();
  const dice = Array.from({ length: 10 }, () => boss("roll", { count: 20 }).roll.dice).flat();
  expect([...new Set(dice)].sort((one, other) => one - other)).toEqual(FACES);
});

test.each([0, 11, -1, 2.5, "7"])("a roll of %j is refused with the reason, wherever it is entered", (die) => {
  const { boss, log } = table();
  const line = boss("roll", { rolls: [3] }).roll.id;
  boss("award", { character: "Max" });
  const before = log();
  for (const [type, fields] of Object.entries({
    create: { name: "Ann" },
    roll: {},
    check: { character: "Max", attribute: "moves" },
    attack: { character: "Max", target: "Pip" },
    stumble: { character: "Max" },
    misfire: { character: "Max" },
    condition: { character: "Max", status: "dazed" },
    overrule: { roll: line },
    "overrule-stumble": { event: "#1" },
    spend: { character: "Max", on: "re-roll", roll: line },
  }))
    expect(() => boss(type, { ...fields, rolls: [die] }), type).toThrow("a whole number from 1 to 10");
  expect(log()).toEqual(before);
});

test("the BOSS's own tables are used from then on, until they are reset", () => {
  const { boss, character, state } = table();
  const stock = state().laffs.tables;
  const rows = (word) => FACES.map((die) => `${word} ${die}`);
  boss("tables", { attributes: FACES.map(() => "brains"), foibleCounts: FACES.map(() => 2), foibles: rows("quirk") });
  boss("tables", { stumbles: rows("wobbles"), misfires: rows("oops").with(0, "you stumble on a duck") });

  boss("create", { name: "Ann", rolls: [10, 1, 3, 4] });
  expect(character("Ann")).toMatchObject({ brains: 7, personality: 5, foibles: ["quirk 3", "quirk 4"] });
  expect(boss("misfire", { character: "Ann", times: 2, rolls: [5, 1, 6] }).roll.text).toBe(
    "Ann misfires: oops 5; then you stumble on a duck (wobbles 6).",
  );
  expect(character("Max").foibles).toEqual(["gas"]);

  boss("tables", { reset: true });
  expect(state().laffs.tables).toEqual(stock);
});

test("a table must have a row for every face", () => {
  expect(() => table().boss("tables", { stumbles: ["trips"] })).toThrow("one row for each of the die's 10 faces");
});

test("a table with one foible on it, or none to roll, still makes characters", () => {
  const { boss, character } = table();
  boss("tables", { foibles: FACES.map(() => "hiccups"), foibleCounts: FACES.map((die) => (die === 1 ? 0 : 3)) });
  boss("create", { name: "Ann", rolls: [3, 2, 1, 2, 3], repeats: ["reroll"] });
  expect(character("Ann").foibles).toEqual(["hiccups (three times as bad)"]);
  expect(boss("create", { name: "Bob", rolls: [3, 1] }).roll.text).toContain("no foibles");
});
