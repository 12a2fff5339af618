import { expect, test } from "vitest";
import { campaign } from "../support/campaign.ts";
import { table } from "../support/laffs-table.ts";

function checkedIn() {
  const game = campaign();
  game.send(
    { type: "character.create", name: "Mara", player: "dee" },
    { type: "character.create", name: "Ike", player: "DEE" },
    { type: "character.create", name: "Voss" },
    { type: "mission.create", name: "Raid" },
    { type: "mission.join", character: "Mara", team: "red", helmet: "h1", gun: 7 },
    { type: "mission.join", character: "Ike", team: "red" },
  );
  return { ...game, mara: () => game.state().mission.participants.find(({ name }) => name === "Mara") };
}

test("a swap keeps a gun number that is left out, and clears one that is null", () => {
  const game = checkedIn();
  game.send({ type: "mission.start" }, { type: "helmet.swap", character: "Mara", helmet: "h2", at: 5 });
  expect(game.mara().gun).toBe(7);
  game.send({ type: "helmet.swap", character: "Mara", helmet: "h2", gun: null, at: 9 });
  expect([game.mara().helmet, game.mara().gun]).toEqual(["h2", undefined]);
});

test.each(["before", "after"])("a check-in that is changed %s the start says whether it did change", (when) => {
  const game = checkedIn();
  if (when === "after") game.send({ type: "mission.start" });
  const same = { type: "mission.join", character: "Mara", replace: true, team: "red", helmet: "h1", gun: 7 };
  expect(game.send(same).unchanged).toBe(true);
  expect(game.send({ ...same, team: "Red" })).toMatchObject({
    unchanged: true,
    warnings: [expect.stringMatching(/still spelled red/)],
  });
  expect(game.send({ ...same, gun: null }).unchanged).toBeUndefined();
  expect(game.mara().gun).toBeUndefined();
});

test("retyping a player's name corrects it for all their characters, and choosing them does not", () => {
  const game = checkedIn();
  const edit = (character, player) => game.send({ type: "character.edit", character, player }).unchanged;
  const players = () => game.state().characters.map(({ player }) => player);
  expect([edit("Mara", "Dee"), players()]).toEqual([undefined, ["Dee", "Dee", undefined]]);
  expect([edit("Voss", "dEE"), players()]).toEqual([undefined, ["Dee", "Dee", "Dee"]]);
  expect([edit("Mara", " Dee "), edit("Voss", " "), players()]).toEqual([true, undefined, ["Dee", "Dee", undefined]]);
});

test("a foe whose hit points are cleared comes round, and is dazed by blows", () => {
  const game = table();
  const ogre = () => game.state().laffs.characters.find(({ name }) => name === "Ogre");
  game.boss("foe", { name: "Ogre", hitPoints: 2 });
  game.boss("attack", { character: "Max", target: "Ogre", rolls: [1] });
  expect(game.boss("edit", { character: "Ogre", hitPoints: null }).unchanged).toBeUndefined();
  expect([ogre().status, ogre().hitPoints, ogre().maxHitPoints]).toEqual(["up", undefined, undefined]);
  game.boss("attack", { character: "Max", target: "Ogre", rolls: [1] });
  expect(ogre().status).toBe("dazed");
});

test("a sheet or a table that is saved as it was says so", () => {
  const game = table();
  expect(game.boss("edit", { character: "Max", moves: 7, skill: " ", hitPoints: null, agoMs: 0 }).unchanged).toBe(true);
  expect(game.boss("tables", { stumbles: game.state().laffs.tables.stumbles, agoMs: 0 }).unchanged).toBe(true);
  expect(game.boss("tables", { stumbles: Array(10).fill("trips") }).unchanged).toBeUndefined();
});
