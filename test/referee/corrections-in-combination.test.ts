import { expect, test } from "vitest";
import { execute } from "../../src/referee/queue/execute.ts";
import { campaign } from "../support/campaign.ts";
import { cast, close, end } from "../support/script.ts";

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
