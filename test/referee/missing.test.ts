import { expect, test } from "vitest";
import { campaign } from "../support/campaign.ts";
import { field } from "../support/field.ts";
import { cast, close, create, end, hit, hits, join, mission } from "../support/script.ts";

const arrive = (character) => ({ type: "camp.arrive", character });
const found = (...characters) => ({ type: "camp.found", characters });
const NEXT = { type: "mission.create", name: "Bridge" };
const PLAYERS = { Mara: {}, Ike: { hits: 1 }, Voss: {} };
const missing = (day) => day.state().camp.missing.map(({ name }) => name);

/** Ike, who died, and Voss were never counted. */
async function halfCounted() {
  const day = field();
  await day.send(cast(PLAYERS), hit("Ike"));
  day.wait(60);
  await day.send(end(), arrive("Mara"));
  expect(day.state().camp.missingAtClose).toEqual(["Ike", "Voss"]);
  expect((await day.send(close)).warnings).toEqual([expect.stringContaining("Not counted: Ike and Voss.")]);
  return day;
}

test("the uncounted stay missing through later missions and restarts, until a marshal finds them", async () => {
  const day = await halfCounted();
  for (let round = 0; round < 5; round++) {
    await day.send(mission("Mara"), end(), close);
    day.reboot(7 * 86_400);
  }
  await day.send({ ...NEXT, ruleset: "laffs" });
  expect(day.state().camp.missing).toMatchObject([{ name: "Ike", mission: { id: 1 } }, { name: "Voss" }]);

  const before = [day.core.archive.report(1), day.state().characters];
  await day.asMarshal(found("ike"));
  await expect(day.asMarshal(found("Ike"))).rejects.toThrow("Ike is not missing, or found already.");
  day.crash();
  expect(missing(day)).toEqual(["Voss"]);
  expect(day.core.archive.story("Ike", 1)).toContainEqual(
    expect.objectContaining({ text: "Ike is found", author: "Dee" }),
  );
  await day.asMarshal({ type: "camp.missing", characters: ["Ike"] });
  expect(missing(day)).toEqual(["Ike", "Voss"]);
  expect((await day.asMarshal(found("Ike", "Voss", "Mara"))).found).toEqual(["Ike", "Voss"]);
  expect([missing(day), day.core.archive.report(1), day.state().characters]).toEqual([[], ...before]);
  await expect(day.asMarshal({ type: "camp.missing", characters: ["Mara"] })).rejects.toThrow("not marked as found");
});

test("the head count goes on after the close", async () => {
  const day = await halfCounted();
  await day.asMarshal(arrive("Voss"));
  await day.asMarshal({ type: "helmet.swap", character: "Mara" });
  expect(missing(day)).toEqual(["Mara", "Ike"]);
});

test.each([[[{ type: "mission.cancel" }]], [[{ type: "mission.start", force: true }, end(), close]]])(
  "checking in is being found, under a new name too, unless the check-in is taken back",
  async (ending) => {
    const day = await halfCounted();
    await day.send({ type: "character.edit", character: "Voss", name: "Vee" }, NEXT);
    expect((await day.asMarshal(join("Vee"))).warnings).toEqual([
      "Voss was missing after The Old Mill, and now counts as found.",
    ]);
    expect(missing(day)).toEqual(["Ike"]);
    await day.asMarshal({ type: "mission.leave", character: "Vee" });
    expect(missing(day)).toEqual(["Ike", "Voss"]);
    await day.asMarshal(join("Vee"));
    await day.send(ending, NEXT);
    expect(missing(day)).toEqual(["Ike"]);
    expect(day.core.archive.story("Voss", 1).at(-1)).toMatchObject({ text: "Voss is found", author: "Dee" });
  },
);

test("where nobody was counted, only whoever was already overdue from the field stays an alarm", async () => {
  const day = field();
  await day.send(cast({ ...PLAYERS, Zoë: { hits: 1 } }), hit("Ike"), hit("Ike"));
  day.wait(901);
  await day.send(hit("Zoë"), end(), close);
  day.wait(9000);
  expect(missing(day)).toEqual(["Ike"]);
  await day.asMarshal(found("Ike"));
  expect(day.state().camp).toMatchObject({ missing: [], headCount: { overdue: false } });
});

test("a script that never uses base camp leaves nobody missing", () => {
  const game = campaign();
  game.send(cast(PLAYERS), hits("Ike", 1, 2), end(5000), close, NEXT);
  expect(missing(game)).toEqual([]);
});

test("the alarm follows an amended check-in, and an added player raises none", async () => {
  const day = await halfCounted();
  const amend = { mission: 1, reason: "A slip at the desk" };
  await day.send(create("Rook"), create("Pip"), NEXT, join("Rook", { insteadOf: "Voss", ...amend }));
  expect(missing(day)).toEqual(["Ike", "Rook"]);
  await day.send({ type: "mission.cancel" }, mission("Mara"));
  day.wait(60);
  await day.send(end(), close, join("Pip", { ...amend, mission: 3 }), arrive("Mara"));
  expect(missing(day)).toEqual(["Ike", "Rook"]);
});

test("a search lasts through a restart and the close, and never covers a later absence", async () => {
  const day = field();
  const search = (name, stop?) => ({ type: "camp.search", characters: [name], stop });
  const sought = () => day.state().camp.searches.map(({ name, author }) => `${author}: ${name}`);
  await day.send(cast(PLAYERS), search("Ike"));
  day.wait(1);
  await day.send(hit("Ike"), hit("Ike"));
  day.wait(3600);
  expect([day.state().camp.fallen[0].overdue, sought()]).toEqual([true, []]);
  await day.asMarshal(search("ike"));
  day.crash();
  await day.send(end(), arrive("Mara"), close, NEXT);
  expect(sought()).toEqual(["Dee: Ike"]);
  await day.send(search("Voss"), search("Voss", true), found("Ike"), { type: "camp.missing", characters: ["Ike"] });
  expect(sought()).toEqual([]);
  await expect(day.send(search("Mara"))).rejects.toThrow("Nobody needs to look for Mara.");
});
