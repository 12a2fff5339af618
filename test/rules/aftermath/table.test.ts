import { describe, expect, test } from "vitest";
import { FULL_DECK } from "../../../src/rules/aftermath/cards.ts";
import { shuffled } from "../../../src/rules/aftermath/deck.ts";
import { decks } from "../../../src/rules/aftermath/tables.ts";
import { campaign, fakeHost } from "../../support/campaign.ts";
import {
  aid,
  cast,
  check,
  close,
  create,
  end,
  heal,
  hit,
  hits,
  MEDIC,
  mission,
  repair,
  shot,
} from "../../support/script.ts";

const drawAll = { type: "checks.draw" };
const owed = (game) =>
  game.state().aftermath.table.checks.map(({ character, kind, item }) => `${character} ${kind} ${item}`);

describe("checks", () => {
  test("are owed for every worn item of whoever was hit and twice for each weapon fired, the dead included", () => {
    const game = campaign();
    game.send(
      cast({
        Mara: { hits: 1, gear: ["riot-helmet", "revolver"] },
        Ike: { gear: ["police-shield", "flak-jacket", "mini-gun"] },
        Voss: { gear: ["flak-jacket"] },
      }),
    );
    game.send(hit("Ike", 1, { shooter: "Mara" }), hits("Mara", 2, 3, 4), end(9));
    const due = [
      "Mara ammo revolver",
      "Mara armour riot-helmet",
      "Ike armour police-shield",
      "Ike armour flak-jacket",
      "Mara weapon revolver",
    ];
    expect(owed(game)).toEqual(due);
    expect(() => game.send({ ...close, force: true })).toThrow(/5 checks still owed/);
    expect(game.send(drawAll).draws.map(({ subject, kind, item }) => `${subject} ${kind} ${item}`)).toEqual(due);
    expect(() => game.send(check("Mara", "ammo", "revolver"))).toThrow(/drawn already/);
    expect(game.send(drawAll).draws).toEqual([]);
  });

  test("wait for the marshal to say which of several weapons was fired", () => {
    const game = campaign();
    game.send(cast({ Mara: { gear: ["revolver", "revolver", "mini-gun"] } }), shot("Mara", 1), end(9));
    expect(owed(game)).toEqual([]);
    expect(() => game.send(close)).toThrow(/nobody has said which weapon/);
    expect(() => game.send(shot("Mara", undefined, "pulse-rifle"))).toThrow(/did not carry/);
    const { event } = game.send(shot("Mara", undefined, "mini-gun"));
    game.send(
      { type: "void", event },
      shot("Mara", undefined, "revolver"),
      drawAll,
      shot("Mara", undefined, "revolver"),
    );
    expect(owed(game)).toEqual(["Mara ammo revolver", "Mara weapon revolver"]);
  });

  test("lapse on a weapon destroyed meanwhile, and keep its owner from trading it away before", () => {
    const game = campaign();
    game.send(cast({ Mara: { gear: ["revolver"], skills: { weaponRepair: 1 } }, Ike: {} }), shot("Mara", 1), end(9));
    expect(() => game.send({ type: "gear.trade", from: "Mara", to: "Ike", item: "revolver" })).toThrow(/still owed/);
    game.send(check("Mara", "weapon", "revolver", "AS"), repair("Mara", "Mara", "revolver", ["7H"]), close);
    expect(game.character("Mara").gear).toEqual([]);
  });
});

describe("the deck", () => {
  function crowd(count) {
    const game = campaign();
    const names = Array.from({ length: count }, (_, place) => `Player ${place}`);
    game.send(
      create("Doc", { skills: { medical: 3 } }),
      cast(Object.fromEntries(names.map((name) => [name, { gear: ["riot-helmet"] }]))),
    );
    game.send(
      names.flatMap((name) => hits(name, 1, 2)),
      end(9),
    );
    return game;
  }

  test("is dealt without replacement, and shuffled whole again when it holds too few for a draw", () => {
    const game = crowd(50);
    expect(new Set(game.send(drawAll).draws.flatMap(({ cards }) => cards)).size).toBe(50);
    expect(game.state().aftermath.table.unseen.program).toHaveLength(2);
    game.send(heal("Doc", "Player 0"));
    expect(game.state().aftermath.table).toMatchObject({ hashes: { length: 2 }, unseen: { program: { length: 49 } } });
  });

  test("is left alone by real cards, which must be as many as called for and all differ", () => {
    const game = crowd(1);
    expect(() => game.send(heal("Doc", "Player 0", ["2H", "3H"]))).toThrow(/calls for 3 cards, not 2/);
    expect(() => game.send(heal("Doc", "Player 0", ["2H", "3H", "2h"]))).toThrow(/entered twice/);
    expect(() => game.send(heal("Doc", "Player 0", ["2H", "3H", "1H"]))).toThrow(/such as 10D/);
    expect(game.state().mission.sealed).toBe(false);
    game.send(heal("Doc", "Player 0", ["2h", " 3H", "10d"]));
    expect(game.state().aftermath.table.unseen).toMatchObject({ program: { length: 52 }, real: { length: 49 } });
  });

  test("keeps its order secret until the close, and then proves every card", () => {
    const game = crowd(3);
    game.send(drawAll);
    const { salt, cards } = decks(game.store).find();
    const shown = () => JSON.stringify([game.state(), game.archive.report(), game.archive.query("aftermath", "decks")]);
    expect(shown()).not.toContain(salt);
    expect(shown()).not.toContain(JSON.stringify(cards.slice(3, 9)).slice(1, -1));
    game.send(close);
    expect(game.archive.query("aftermath", "decks")).toMatchObject([{ dealt: 3, faults: [], order: { salt, cards } }]);
  });

  test("puts each card in each place about equally often", () => {
    const host = fakeHost(3);
    const counts = FULL_DECK.map(() => new Map());
    for (let round = 0; round < 5200; round++) {
      for (const [place, card] of shuffled(host).entries()) counts[place].set(card, (counts[place].get(card) ?? 0) + 1);
    }
    const chiSquared = counts
      .flatMap((place) => FULL_DECK.map((card) => ((place.get(card) ?? 0) - 100) ** 2 / 100))
      .reduce((sum, one) => sum + one);
    // 2,652 is expected, give or take 74.
    expect(Math.abs(chiSquared - 2652)).toBeLessThan(300);
  });
});

function wounded(rules = {}) {
  const game = campaign({ rules });
  game.send(create("Novice", { gear: ["first-aid-kit", "gun-repair-kit"] }));
  game.send(cast({ Mara: { hits: 5 }, Nadia: { ...MEDIC, hits: 1 }, Doc: { ...MEDIC, gear: ["medical-kit"] } }));
  game.send(hit("Mara", 1, { id: "scratch" }), hit("Nadia", 1), aid("Doc", "Nadia", 2), end(200));
  return game;
}

describe("healing", () => {
  test("is refused, with the kit unspent, to those whom the rules bar", () => {
    const game = wounded();
    const before = game.state();
    expect(() => game.send(heal("Nadia", "Mara"))).toThrow(/on 0 hits/);
    expect(() => game.send(heal("Mara", "Mara"))).toThrow(/themselves/);
    expect(() => game.send(heal("Mara", "Doc"))).toThrow(/not wounded/);
    expect(() => game.send(heal("Novice", "Mara"))).toThrow(/needs a kit/);
    expect(() => game.send(heal("Novice", "Mara", undefined, "medical-kit"))).toThrow(/has no Medical kit/);
    expect(() => game.send(heal("Novice", "Mara", undefined, "gun-repair-kit"))).toThrow(/not a kit for Medical/);
    expect(() => game.send(heal("Doc", "Mara", ["2H"], "medical-kit"))).toThrow(/calls for 3/);
    expect(game.state()).toEqual(before);
  });

  test("by a novice with a kit puts a stable medic on her feet, who may heal at once", () => {
    const game = wounded();
    game.send(heal("Novice", "Nadia", ["JH"], "first-aid-kit"), heal("Nadia", "Mara", ["QH"]));
    expect(game.state().characters).toMatchObject([
      { gear: [{ item: "gun-repair-kit" }] },
      { hits: 5 },
      { status: "up", hits: 1 },
      {},
    ]);
  });

  test("that gains nothing leaves the stable on 0 until a later aftermath", () => {
    const game = wounded({ healingAttempts: "per-healer" });
    game.send(heal("Doc", "Nadia", ["9H"]));
    expect(() => game.send(heal("Doc", "Nadia", ["AH"]))).toThrow(/has had their attempt/);
    game.send(close);
    expect(() => game.send(heal("Doc", "Nadia"))).toThrow(/has had their attempt/);
    game.send(mission("Doc"), end(9), heal("Doc", "Nadia", ["AH"]));
    expect(game.character("Nadia")).toMatchObject({ status: "up", hits: 1, maxHits: 1 });
  });
});

describe("after the first card", () => {
  test("a correction is held; accepted, it recomputes the wounds under the cards and names those that no longer fit", () => {
    const game = wounded();
    game.send(heal("Doc", "Mara", ["AH"]));
    const { event, held } = game.send({ type: "void", event: "scratch" });
    expect([held, game.character("Mara").maxHits]).toEqual([true, 6]);
    expect(game.send({ type: "held.accept", event }).warnings).toEqual([
      "Draw 1 (Doc treats Mara: AH) was not needed: Mara was not wounded. It still counts.",
    ]);
    expect(game.character("Mara")).toMatchObject({ hits: 5, maxHits: 5 });
  });

  test("an accepted hit deepens a wound that a card then healed, even after the close", () => {
    const game = wounded();
    game.send(heal("Doc", "Mara", ["JH"]), close, hit("Mara", 5, { id: "late" }));
    expect([game.character("Mara").hits, game.archive.report().held.length]).toEqual([5, 1]);
    game.send({ type: "held.accept", event: "late" });
    expect(game.character("Mara")).toMatchObject({ hits: 4, hitsTaken: 2 });
    expect(game.archive.report().game.slips[0].after.hits).toBe(4);
  });

  test("taking back the word that a weapon was fired names the checks drawn for it", () => {
    const game = campaign();
    game.send(cast({ Mara: { gear: ["revolver"] } }), end(9), { ...shot("Mara"), id: "said" }, drawAll);
    expect(game.send({ type: "void", event: "said" }).warnings).toEqual(
      Array(2).fill(expect.stringMatching(/no such check/)),
    );
  });

  test("a mistyped 2 is corrected on the record, until the close", () => {
    const game = wounded();
    game.send(heal("Doc", "Mara", ["2H"]));
    expect(game.character("Mara")).toMatchObject({
      status: "dead",
      fate: "Died under Doc's care after The Old Mill, on 2♥.",
    });
    const { draws } = game.send({ type: "draw.correct", draw: 1, cards: ["QH"], reason: "thumb slipped" });
    expect(draws).toMatchObject([
      { cards: ["QH"], corrections: [{ was: ["2H"], author: "Test", reason: "thumb slipped" }] },
    ]);
    expect(game.character("Mara")).toMatchObject({ status: "up", hits: 5, fate: undefined });
    game.send(heal("Doc", "Nadia"));
    expect(() => game.send({ type: "draw.correct", draw: 2, cards: ["AH"] })).toThrow(/program dealt/);
    game.send(close);
    expect(() => game.send({ type: "draw.correct", draw: 1, cards: ["AH"] })).toThrow(/closed. A referee can amend/);
  });

  test("a corrected check brings back the weapon that a needless repair destroyed, with its packs", () => {
    const game = campaign();
    game.send(cast({ Mara: { gear: ["revolver"], skills: { weaponRepair: 1 } } }), shot("Mara", 1), end(9));
    game.send(check("Mara", "ammo", "revolver", "JS"), check("Mara", "weapon", "revolver", "KS"));
    game.send(
      { type: "packs.give", character: "Mara", item: "revolver", packs: 2 },
      repair("Mara", "Mara", "revolver", ["3H"]),
    );
    expect(game.send({ type: "draw.correct", draw: 2, cards: ["4S"] }).warnings[0]).toMatch(/Draw 3.*was not broken/);
    game.send({ type: "draw.correct", draw: 1, cards: ["5S"] });
    expect(game.character("Mara").gear).toMatchObject([{ condition: "ok", packs: 3 }]);
  });

  test("a draw that is taken back returns its kit and its attempt", () => {
    const game = wounded();
    game.send(heal("Doc", "Mara", ["2H", "2S", "2C"], "medical-kit"), {
      type: "draw.strike",
      draw: 1,
      reason: "wrong patient",
    });
    expect([game.character("Mara").hits, game.character("Doc").gear.length]).toEqual([4, 1]);
    game.send(heal("Doc", "Mara", ["JH"]));
    expect(game.character("Mara").hits).toBe(5);
  });

  test("an adjustment of the maximum alone hides no late wound", () => {
    const game = wounded();
    game.send({ type: "character.adjust", character: "Mara", maxHits: 7, reason: "veteran" }, hit("Mara", 5));
    expect(game.character("Mara")).toMatchObject({ hits: 3, maxHits: 7 });
  });

  test("the referee's adjustment outlasts a recomputation, and the answer says so", () => {
    const game = wounded();
    game.send({ type: "character.adjust", character: "Mara", hits: 2, reason: "fell in the river" });
    expect(game.send(hit("Mara", 5)).warnings[0]).toMatch(/adjusted by hand/);
    game.send(close);
    expect(game.character("Mara").hits).toBe(2);
  });
});

test("a skill draw deals the level's cards at any time, and seals nothing", () => {
  const game = wounded();
  game.send({ type: "skill.train", character: "Doc", skill: "medical" });
  expect(game.send({ type: "skill.draw", character: "Doc", skill: "medical" }).draws[0].cards).toHaveLength(2);
  expect(game.state().mission.sealed).toBe(false);
  expect(() => game.send({ type: "skill.draw", character: "Mara", skill: "medical" })).toThrow(/novice/);
});
