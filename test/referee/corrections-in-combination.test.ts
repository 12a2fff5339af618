import { expect, test } from "vitest";
import { execute } from "../../src/referee/queue/execute.ts";
import { campaign } from "../support/campaign.ts";
import { cast, close, create, end, hit, join, mission } from "../support/script.ts";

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
