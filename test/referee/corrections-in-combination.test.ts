import { expect, test } from "vitest";
import { execute } from "../../src/referee/queue/execute.ts";
import { campaign } from "../support/campaign.ts";
import { field } from "../support/field.ts";
import { assertTablesAreTheFold } from "../support/record.ts";
import { cast, check, close, create, end, hit, join, mission, repair, shot } from "../support/script.ts";

const asMarshal = ({ store, referee }, command) =>
  store.atomically(() => execute(referee, command, { name: "Marshal", role: "marshal" }));

test("a report lists a correction only once it is no longer held", () => {
  const game = campaign();
  game.send(cast({ Mara: {} }), end(60), close);
  const { event } = asMarshal(game, { type: "mission.leave", character: "Mara", at: 10 });
  expect(game.archive.report(1)).toMatchObject({ corrections: [], held: [{ event }] });
  game.send({ type: "held.accept", event });
  expect(game.archive.report(1).corrections.map(({ type }) => type)).toEqual(["withdraw", "accept"]);
});

test("a marshal's check-in is held if it would bring back the hits of a voided one", () => {
  const game = campaign();
  game.send(create("Mara"), create("Ike"), mission(join("Mara", { id: "first" }), "Ike"));
  game.send(hit("Mara", 10), { type: "void", event: "first" });
  expect(asMarshal(game, join("Mara")).held).toBe(true);
  expect(game.state().mission.participants.map(({ name }) => name)).toEqual(["Ike"]);
});

test("a marshal's check-in is held if moving it to the present would take a hit away", () => {
  const game = campaign();
  game.send(cast({ Mara: {} }), hit("Mara", 10));
  expect(asMarshal(game, join("Mara", { replace: true, at: 20 })).held).toBe(true);
  expect(game.state().mission.participants).toMatchObject([{ name: "Mara", hitsTaken: 1 }]);
});

test("a draw between missions that is corrected during one still follows an amendment of an earlier mission", () => {
  const game = campaign();
  game.send(cast({ Mara: { gear: ["revolver"], skills: { weaponRepair: 1 } } }), shot("Mara", 5), end(60));
  game.send(check("Mara", "ammo", "revolver", "3H"), check("Mara", "weapon", "revolver", "KH"), close);
  game.send(repair("Mara", "Mara", "revolver", ["9H"]), create("Ike"), mission("Ike"), end(60));
  game.send({ type: "draw.correct", draw: 3, cards: ["10H"] }, close);
  game.send({ type: "draw.correct", draw: 2, cards: ["4H"], mission: 1, reason: "Mistyped" });
  expect(game.archive.query("aftermath", "draws")[2].outcome).toBe("no effect");
  assertTablesAreTheFold(game.store);
});

test("coming back to camp after the close leaves the report as it is", () => {
  const game = campaign();
  const arrive = { type: "camp.arrive", character: "Mara" };
  game.send(cast({ Mara: {} }));
  expect(asMarshal(game, arrive).held).toBe(true);
  game.send(end(60), { ...close, force: true });
  const report = game.archive.report(1);
  asMarshal(game, arrive);
  expect(game.archive.report(1)).toEqual(report);
});

test("a late hit on a shooter makes a foul of their hit on nobody, in the stored hits too", () => {
  const game = campaign();
  game.send(create("Mara", { hits: 1 }), create("Ike"), mission("Mara", join("Ike", { id: "ike" })));
  game.send(hit("Ike", 20, { shooter: "Mara" }), { type: "void", event: "ike" }, end(60), hit("Mara", 10));
  expect(game.archive.hits(1).map(({ at, foul }) => [at, foul])).toEqual([
    [10, false],
    [20, true],
  ]);
});

test("nobody is withdrawn from a mission that ended as it started", () => {
  const game = campaign();
  game.send(cast({ Mara: {} }), end(0), close);
  expect(() => asMarshal(game, { type: "mission.leave", character: "Mara" })).toThrow("ended as it started");
});

test("a hit is not timed in the future after a helmet has shortened the gap that the referee gave", async () => {
  const day = field();
  const witness = day.helmet("h1");
  await day.send(create("Mara"), mission(join("Mara", { helmet: "h2" })));
  witness.beat();
  day.wait(5);
  witness.beat();
  day.wait(5);
  day.reboot(50);
  await day.send({ type: "mission.gap", seconds: 170 });
  const fresh = day.helmet("h2");
  fresh.send(fresh.hit());
  witness.beat();
  day.wait(5);
  witness.beat();
  day.wait(5);
  fresh.send(fresh.hit());
  expect(day.core.archive.hits().map(({ at }) => Math.round(at))).toEqual([60, 70]);
});

test("a marshal's shot in a closed mission is held, even one that falls in a pause", () => {
  const game = campaign();
  game.send(cast({ Mara: {} }), { type: "mission.pause", at: 10 }, end(60), close);
  expect(asMarshal(game, shot("Mara", 20)).held).toBe(true);
  expect(game.archive.report(1).amendments).toEqual([]);
});

test("a start that is put back after a second false start can be ended", () => {
  const game = campaign();
  const voidStart = () => game.send({ type: "void", event: game.state().mission.start });
  game.send(cast({ Mara: {} }));
  const first = voidStart();
  game.send({ type: "mission.start" }, { type: "mission.pause" });
  voidStart();
  game.send({ type: "void", event: first.event });
  expect(game.state().mission.phase).toBe("running");
  game.send(end());
  expect(game.state().mission.phase).toBe("aftermath");
});
