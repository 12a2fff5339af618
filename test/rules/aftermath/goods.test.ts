import { describe, expect, test } from "vitest";
import { campaign } from "../../support/campaign.ts";
import { assertTablesAreTheFold } from "../../support/record.ts";
import { close, create, end, hit, join, mission } from "../../support/script.ts";

const give = (character, name, count) => ({ type: "goods.give", character, name, count });
const trade = (from, to, name, count) => ({ type: "goods.trade", from, to, name, count });
const historyOf = (club, name) =>
  club.archive
    .query("aftermath", "character", name)
    .history.map(({ text }) => text)
    .slice(1);
const AMEND = { type: "note", text: "Late", mission: 1, reason: "Forgot" };

describe("goods", () => {
  test("are given, traded, stashed and spent under one spelling, and never go below 0", () => {
    const club = campaign();
    club.send(create("Mara"), create("Ike"), give("Mara", "Water filter", 3), give("Ike", "water  FILTER", 1));
    club.send(
      trade("Mara", "Ike", "Water filter", 1),
      trade("Mara", undefined, "Water filter", 2),
      give("Ike", "Water filter", -1),
    );
    club.send({ ...trade(undefined, "Ike", "Water filter", 1), reason: "For the road" });
    expect(() => club.send(give("Ike", "Water filter", -3))).toThrow("Ike has only 2 × Water filter.");
    expect(() => club.send(trade("Mara", "Ike", "Water filter", 1))).toThrow("Mara has no Water filter.");
    expect(() => club.send(trade("Ike", "ike", "Water filter", 1))).toThrow("They would stay with Ike.");
    expect(() => club.send({ type: "goods.give", name: "Caps", count: 1 })).toThrow("Name one character");

    expect([club.character("Mara").goods, club.character("Ike").goods]).toEqual([
      [],
      [{ name: "Water filter", count: 2 }],
    ]);
    expect(club.state().aftermath.stash).toEqual([{ name: "Water filter", count: 1 }]);
    expect(historyOf(club, "Mara")).toEqual([
      "Gained 3 × Water filter.",
      "Handed 1 × Water filter to Ike.",
      "Handed 2 × Water filter to the stash.",
    ]);
    expect(club.archive.query("aftermath", "stash")).toMatchObject([
      { text: "Ike took out 1 × Water filter.", reason: "For the road" },
      { text: "Mara put in 2 × Water filter." },
    ]);
    assertTablesAreTheFold(club.store);
  });

  test("go to a whole team or to none of it, are looted from the dead, and stay on a slip as they were at the close", () => {
    const club = campaign();
    club.send(
      create("Mara", { player: "Ann" }),
      create("Ike"),
      create("Voss", { goods: [{ name: "Caps", count: 50 }] }),
    );
    club.send(
      mission(join("Mara", { team: "Red" }), join("Ike", { team: "Red" }), "Voss"),
      hit("Voss", 5, { points: 4 }),
      end(9),
    );
    club.send({ type: "goods.give", team: "red", name: "Caps", count: 5 }, trade("Voss", "Mara", "Caps", 20));
    expect(() => club.send({ type: "goods.give", team: "Red", name: "Caps", count: -6 })).toThrow("Ike has only 5");
    expect(() => club.send(give("Voss", "Caps", 1))).toThrow("Voss is dead.");
    expect(historyOf(club, "Mara")).toContain("Looted 20 × Caps from Voss.");
    club.send(close);
    const { slips } = club.archive.report(1).game;
    expect(slips.map(({ goods }) => goods[0].count)).toEqual([25, 5, 30]);

    club.send(
      give("Mara", "Caps", 100),
      give("Ike", "Rope", 1),
      { type: "player.rename", player: "Ann", name: "Anne" },
      AMEND,
    );
    expect(club.archive.report(1).game.slips).toEqual(slips);
  });

  test("packs that are moved name both weapons", () => {
    const club = campaign();
    club.send(create("Mara", { gear: ["revolver"] }), create("Ike", { gear: ["sniper-rifle"] }));
    club.send({ type: "packs.trade", from: "Mara", to: "Ike", item: "revolver", onto: "sniper-rifle" });
    expect([historyOf(club, "Mara"), historyOf(club, "Ike")]).toEqual([
      ["Handed 1 pack (out of Revolver, into Sniper rifle) to Ike."],
      ["Got 1 pack (out of Revolver, into Sniper rifle) from Mara."],
    ]);
  });
});

test("the club's own columns are private until they are shared, and notes always are", () => {
  const club = campaign();
  const columns = [
    { name: "Faction", text: "Settlers" },
    { name: "Notes", text: "Asthma" },
  ];
  club.send(create("Mara", { columns }), create("Typo", { columns, goods: [{ name: "Caps", count: 1 }] }));
  const forMarshals = () =>
    JSON.stringify([club.state(), club.archive.query("aftermath", "characters", "", "marshal")]);
  expect(forMarshals()).not.toMatch(/Settlers|Asthma/);
  expect(() => club.archive.query("aftermath", "columns", "Mara", "marshal")).toThrow("A marshal may not read that");

  club.send({ type: "column.set", name: "faction", rename: "Tribe", shared: true });
  expect(forMarshals()).toContain('{"name":"Tribe","text":"Settlers"}');
  expect(() => club.send({ type: "column.set", name: "Notes", shared: true })).toThrow("always private");
  expect(() => club.send({ type: "column.set", name: "Tribe", rename: "Notes" })).toThrow("already");
  expect(() => club.send({ type: "column.set", name: "HP" })).toThrow('"HP" means Hits');

  club.send({ type: "character.delete", character: "Typo" }, { type: "column.delete", name: "Tribe" });
  club.send({
    type: "columns.fill",
    character: "Mara",
    columns: [
      { name: "notes", text: "Inhaler" },
      { name: "Phone", text: "" },
    ],
  });
  expect(club.archive.query("aftermath", "columns", "Mara")).toEqual([
    { name: "Notes", shared: false, text: "Inhaler" },
  ]);
  assertTablesAreTheFold(club.store);
});

test("a player is renamed for all their characters, and merged only when that is asked for", () => {
  const club = campaign();
  club.send(create("Mara", { player: "Ann" }), create("Vex", { player: "Ann" }), create("Ike", { player: "Annie" }));
  const rename = (player, name, merge?) => club.send({ type: "player.rename", player, name, merge });
  rename("ann", "Ann Lee");
  expect(() => rename("Annie", "ann lee")).toThrow("Ann Lee is another player");
  rename("Annie", "ann lee", true);
  expect(club.state().characters.map(({ player }) => player)).toEqual(["Ann Lee", "Ann Lee", "Ann Lee"]);
  expect(club.state().aftermath.players).toEqual(["Ann Lee"]);
  expect(historyOf(club, "Ike")).toEqual(["Their player, Annie, is now listed as Ann Lee."]);
  assertTablesAreTheFold(club.store);
});
