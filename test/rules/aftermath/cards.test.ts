import { describe, expect, test } from "vitest";
import { FULL_DECK, highest, rankOf } from "../../../src/rules/aftermath/cards.ts";
import { oddsOf, unseenAfter } from "../../../src/rules/aftermath/odds.ts";
import { heal as healing } from "../../../src/rules/aftermath/outcomes.ts";
import { campaign } from "../../support/campaign.ts";
import { cast, check, create, end, heal, hit, hits, MEDIC, repair, shot } from "../../support/script.ts";

/** Plays 52 characters alike through a mission, and gives each their own card. Says which ranks had which result. */
function everyCard({ sheet, others = {}, rules = {}, during, draw, result }) {
  const game = campaign({ rules });
  game.send(Object.entries(others).map(([name, more]) => create(name, more)));
  game.send(cast(Object.fromEntries(FULL_DECK.map((card) => [card, sheet]))), FULL_DECK.flatMap(during), end(60));
  game.send(FULL_DECK.map((card) => draw(card, card)));
  const ranks = {};
  for (const character of game.state().characters.filter(({ name }) => !(name in others))) {
    ranks[result(character)] = [...(ranks[result(character)] ?? []), rankOf(character.name)];
  }
  for (const list of Object.values(ranks)) expect(list.length).toBe(4 * new Set(list).size);
  return Object.fromEntries(Object.entries(ranks).map(([outcome, list]) => [outcome, [...new Set(list)].join(" ")]));
}

const condition = ({ gear }) => gear[0]?.condition ?? "gone";

describe("every card against every table", () => {
  test.each([
    ["regenerative-shield", "A"],
    ["police-shield", "J Q K A"],
    ["military-helmet", "A"],
    ["riot-helmet", "Q K A"],
    ["motorcycle-helmet", "J Q K A"],
    ["flak-jacket", "K A"],
    ["hardened-leather", "Q K A"],
  ])("%s is damaged on %s", (item, ranks) => {
    const draw = (name, card) => check(name, "armour", item, card);
    expect(everyCard({ sheet: { gear: [item] }, during: (name) => hit(name, 1), draw, result: condition }).broken).toBe(
      ranks,
    );
  });

  const GRADES = {
    "J Q K A": "sub-machine-gun machine-pistol home-made-gun",
    "K A":
      "revolver autoloader-rifle single-shot-rifle bolt-action-rifle light-machine-gun double-barrel-shotgun pump-action-shotgun combat-shotgun mini-gun",
    A: "pulse-rifle heavy-machine-gun sniper-rifle",
  };
  test.each(Object.entries(GRADES).flatMap(([ranks, items]) => items.split(" ").map((item) => [item, ranks])))(
    "%s is disabled on %s",
    (item, ranks) => {
      const draw = (name, card) => check(name, "weapon", item, card);
      expect(
        everyCard({ sheet: { gear: [item] }, during: (name) => shot(name, 1), draw, result: condition }).broken,
      ).toBe(ranks);
    },
  );

  test.each([
    [true, "J Q K A"],
    [false, "J Q K"],
  ])("with aceEmptiesAmmo %s, one pack is emptied on %s", (aceEmptiesAmmo, ranks) => {
    const ranksByPacks = everyCard({
      rules: { aceEmptiesAmmo },
      sheet: { gear: [{ item: "revolver", packs: 3 }] },
      during: (name) => shot(name, 1),
      draw: (name, card) => check(name, "ammo", "revolver", card),
      result: ({ gear }) => gear[0].packs,
    });
    expect([Object.keys(ranksByPacks), ranksByPacks[2]]).toEqual([["2", "3"], ranks]);
  });

  const NOTHING = "3 4 5 6 7 8 9 10";
  const old = (hits) => ({ veteran: { status: "up", hits, maxHits: 5 } });
  test.each([
    [
      "a fresh wound",
      { hits: 5 },
      4,
      {},
      { "up 1/5": NOTHING, "up 2/5": "J", "up 3/5": "Q", "up 4/5": "K", "up 6/6": "A" },
    ],
    ["a scratch", { hits: 5 }, 1, {}, { "up 4/5": NOTHING, "up 5/5": "J Q K", "up 6/6": "A" }],
    [
      "a scratch, where the ace does not fill",
      { hits: 5 },
      1,
      { aceFillsNewMaximum: false },
      { "up 4/5": NOTHING, "up 5/5": "J Q K", "up 5/6": "A" },
    ],
    [
      "an old wound under dented armour",
      { ...old(3), gear: ["riot-helmet"] },
      1,
      {},
      { "up 3/5": NOTHING, "up 4/5": "J", "up 5/5": "Q K A" },
    ],
  ])("healing %s", (_, sheet, wounds, rules, table) => {
    const outcomes = everyCard({
      ...{ sheet, rules, others: { Doc: MEDIC } },
      during: (name) => hits(name, ...[1, 2, 3, 4].slice(0, wounds)),
      draw: (name, card) => heal("Doc", name, [card]),
      result: ({ status, hits, maxHits }) => `${status} ${hits}/${maxHits}`,
    });
    expect(outcomes).toEqual({ "dead 0/5": "2", ...table });
  });

  test.each(["revolver", "flak-jacket"])("repairing a %s", (item) => {
    const outcomes = everyCard({
      sheet: { gear: [{ item, condition: "broken" }] },
      others: { Ike: { skills: { weaponRepair: 1, armourRepair: 1 } } },
      during: () => [],
      draw: (name, card) => repair("Ike", name, item, [card]),
      result: condition,
    });
    expect(outcomes).toEqual({ gone: "2 3 4 5 6 7", ok: "8 9 10 J Q K A" });
  });
});

describe("the odds", () => {
  const outcomeOf = (rank) => healing({ status: "up", hits: 1, maxHits: 5 }, rank, true, { aceFillsNewMaximum: true });
  const draws = (deck, count) =>
    count === 0
      ? [[]]
      : deck.flatMap((card, place) => draws(deck.slice(place + 1), count - 1).map((rest) => [card, ...rest]));

  test("a trainee kills 1 patient in 13 from a full deck, and a doctor 1 in 5,525", () => {
    expect([1, 3].map((count) => oddsOf(FULL_DECK, count, outcomeOf).at(-1))).toMatchObject([
      { outcome: "dies", ways: 4, of: 52 },
      { outcome: "dies", ways: 4, of: 22_100 },
    ]);
  });

  test.each([1, 2, 3, 4, 5])("for %i cards from a part-dealt deck equal a count of every possible draw", (count) => {
    const unseen = FULL_DECK.filter((card, place) => place % 3 === 0 || rankOf(card) === "2");
    const outcomes = draws(unseen, count).map((cards) => outcomeOf(highest(cards)).outcome);
    for (const { outcome, ways, of } of oddsOf(unseen, count, outcomeOf)) {
      expect([ways, of]).toEqual([outcomes.filter((one) => one === outcome).length, outcomes.length]);
    }
  });

  test("go by a full deck when too few cards are left, and a real deck is taken to be shuffled when a card comes again", () => {
    expect(oddsOf(["2H"], 2, outcomeOf)[0].of).toBe(1326);
    const left = (...hands) => unseenAfter(hands.map((cards) => ({ cards }))).length;
    expect([left(["2H"], ["3H", "4H"]), left(["2H"], ["3H"], ["2H"])]).toEqual([49, 51]);
  });
});
