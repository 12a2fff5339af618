import { expect, test } from "vitest";
import { FACES, table } from "../../support/laffs-table.ts";

const moves = { character: "Max", attribute: "moves" };
const brains = { character: "Pip", attribute: "brains" };

test("a check succeeds when the die is at most the attribute, and says by how much", () => {
  const { boss } = table();
  const rolls = FACES.map((die) => boss("check", { ...moves, rolls: [die] }).roll);
  expect(rolls.map(({ margin }) => margin)).toEqual([6, 5, 4, 3, 2, 1, 0, -1, -2, -3]);
  expect(rolls.slice(5, 8).map(({ text }) => text)).toEqual([
    "Max rolls 6 against Moves 7 and succeeds by 1.",
    "Max rolls 7 against Moves 7 and just succeeds.",
    "Max rolls 8 against Moves 7 and fails by 1.",
  ]);
});

test.each([
  [0, -5],
  [30, -2],
  [41, 0],
  [50, 0],
  [59, 0],
  [60, 1],
  [100, 5],
])("an average person's chance of %i per cent is a modifier of %i", (chance, modifier) => {
  expect(table().boss("check", { ...moves, chance, rolls: [7] }).roll.margin).toBe(modifier);
});

test("a skill adds 1 when it applies, on top of a modifier", () => {
  const { boss } = table();
  expect(boss("check", { ...brains, skill: true, modifier: -3, rolls: [5], reason: "The lock" }).roll.text).toBe(
    "The lock: Pip rolls 5 against Brains 8 − 3 and just succeeds.",
  );
  expect(() => boss("check", { ...moves, skill: true })).toThrow("Max has no skill");
});

test.each([
  [[2, 5], 3, "Max wins by 3."],
  [[10, 8], -2, "Pip wins by 2."],
  [[4, 4], 0, "It is a tie."],
])("opposed rolls of %j go to the better margin", (rolls, margin, verdict) => {
  const { roll } = table().boss("check", { ...moves, against: brains, rolls });
  expect(roll).toMatchObject({ margin, text: expect.stringContaining(verdict) });
});

test("comparing attributes rolls no die", () => {
  const { roll } = table().boss("compare", { ...moves, against: { ...brains, skill: true } });
  expect(roll).toMatchObject({ dice: [], margin: -1, text: "Max's Moves 7 against Pip's Brains 8: Pip wins by 1." });
});

test("every roll is in the log, with who rolled it and whether the dice were real", () => {
  const { boss, log } = table();
  const answers = [
    boss("die"),
    boss("roll", { rolls: [3, 9] }),
    boss("check", moves),
    boss("attack", { character: "Max", target: "Pip" }),
    boss("stumble", { character: "Max" }),
    boss("misfire", { character: "Max", times: 3 }),
  ].map(({ roll }) => roll);
  expect(log().slice(0, 6).reverse()).toEqual(answers);
  expect(answers.map(({ entered }) => entered)).toEqual([false, true, false, false, false, false]);
  expect(answers.every(({ author, dice }) => author === "Test" && dice.length > 0)).toBe(true);
});

test("a command that is sent twice rolls once", () => {
  const { boss, log } = table();
  const first = boss("roll", { id: "tap-1", count: 10 });
  expect(boss("roll", { id: "tap-1", count: 10 })).toEqual(first);
  expect(log()).toHaveLength(3);
});

test("the BOSS overrules a roll with other dice or with words, and the log keeps what it said", () => {
  const { boss, log } = table();
  const { id, text } = boss("check", { ...moves, rolls: [10] }).roll;
  boss("edit", { character: "Max", moves: 2 });
  expect(boss("overrule", { roll: id, rolls: [1], reason: "It fell off the table" }).roll.margin).toBe(6);
  boss("overrule", { roll: id, text: "A passing goose does it for him." });
  expect(log()[0]).toMatchObject({
    text: "A passing goose does it for him.",
    dice: [],
    overruled: [{ dice: [10], text, reason: "It fell off the table" }, { dice: [1] }],
  });
  expect(log()[0].margin).toBeUndefined();
  expect(boss("overrule", { roll: id }).roll.dice).toHaveLength(1);

  expect(() => boss("overrule", { roll: 99 })).toThrow("There is no roll 99");
  expect(() => boss("overrule", { roll: 1 })).toThrow("Change the sheet instead");
  expect(() => boss("overrule", { roll: id, rolls: [1], text: "Both" })).toThrow("not both");
});

test("a Happy Point buys a re-roll, and a refused one costs nothing", () => {
  const { boss, character } = table();
  const { id } = boss("check", { ...moves, rolls: [10] }).roll;
  const reroll = { character: "Max", on: "re-roll", roll: id, rolls: [2] };
  expect(() => boss("spend", reroll)).toThrow("Max has no Happy Point");
  boss("award", { character: "Max", points: 2, reason: "Saved the cake" });
  expect(() => boss("spend", { ...reroll, roll: undefined })).toThrow("Say which roll");
  expect(boss("spend", reroll).roll).toMatchObject({ id, margin: 5, overruled: [{ dice: [10] }] });
  expect(character("Max").happyPoints).toBe(1);
});

test("in an opposed check a Happy Point re-rolls only its spender's die", () => {
  const { boss } = table();
  const { id } = boss("check", { ...moves, against: brains, rolls: [3, 10] }).roll;
  boss("award", { character: "Pip", points: 9 });
  expect(boss("spend", { character: "Pip", on: "re-roll", roll: id, rolls: [1] }).roll.dice).toEqual([3, 1]);
  for (let count = 0; count < 8; count++)
    expect(boss("spend", { character: "Pip", on: "re-roll", roll: id }).roll.dice[0]).toBe(3);
});

test("a temporary raise bought before a scene lasts until that scene ends, a permanent one stays, and neither passes 10", () => {
  const { boss, character } = table();
  const margin = () => boss("check", { ...moves, rolls: [7] }).roll.margin;
  boss("award", { character: "Max", points: 5 });
  for (const on of ["temporary-raise", "temporary-raise", "permanent-raise"]) boss("spend", { ...moves, on });
  expect(margin()).toBe(3);
  expect(() => boss("spend", { ...moves, on: "temporary-raise" })).toThrow("Moves is 10 already");
  boss("scene");
  expect(margin()).toBe(3);
  boss("scene");
  expect(margin()).toBe(1);
  expect(boss("spend", { character: "Max", on: "favour", reason: "a banana" }).roll.text).toContain("favour: a banana");
  expect(character("Max")).toMatchObject({ moves: 8, happyPoints: 1 });
});
