import { expect, test } from "vitest";
import { preview } from "../../../src/referee/queue/preview.ts";
import { Live } from "../../../src/referee/views/live.ts";
import { campaign } from "../../support/campaign.ts";
import { CAST, CHECKS, FIGHT } from "../../support/story.ts";

function changesOf(game, command) {
  const { consequences, warnings } = preview(game.referee, command, { name: "Test", role: "referee" });
  return [...consequences.map(({ text }) => text), ...warnings];
}

test("correcting a fatal card says beforehand that the patient lives, and changes nothing yet", () => {
  const game = campaign();
  const [{ id: draw }] = game.send(CAST, FIGHT, { type: "heal", healer: "Voss", patient: "Mara", cards: ["2C"] }).draws;
  expect(changesOf(game, { type: "draw.correct", draw, cards: ["JC"] })).toEqual([
    "Mara lives: up, on 3 of 4 hits and no armour",
  ]);
  expect(changesOf(game, { type: "draw.correct", draw, cards: ["2D"] })).toEqual([
    "Mara stays dead, as of 17 May 2031. Died under Voss's care after Water Tower, on 2♦",
  ]);
  expect(game.character("Mara").status).toBe("dead");
});

test("an end, and taking it back, name whom they kill or save, and not those who were dead already", () => {
  const game = campaign();
  game.send(CAST, FIGHT.slice(0, -2), Array(2).fill({ type: "hit", target: "Ike", at: 45 }));
  expect(game.character("Ike").status).toBe("dead");
  expect(changesOf(game, { type: "mission.end" })).toEqual(["Zoë dies"]);
  const { event } = game.send({ type: "mission.end" });
  expect(changesOf(game, { type: "void", event })).toEqual([expect.stringMatching(/^Zoë lives: bleeding/)]);
});

test("taking back a draw says what comes back: hits, the kit, the pack and the check", () => {
  const game = campaign();
  const heal = { type: "heal", healer: "Voss", patient: "Mara", kit: "medical-kit", cards: ["JC", "3C", "4C"] };
  const [healing] = game.send(CAST, FIGHT, heal).draws;
  const [[ammo], [armour]] = CHECKS.map((check) => game.send(check).draws);
  const strike = ({ id }) => changesOf(game, { type: "draw.strike", draw: id, reason: "wrong player" });
  expect(strike(healing)).toEqual(["Mara is on 2 of 4 hits and no armour", "Voss gets the Medical kit"]);
  expect(strike(ammo)).toEqual(["Mara's Sniper rifle has 1 pack, not 0", "1 more check will be owed."]);
  expect(strike(armour)).toEqual(["Mara's Hardened leather is in working order", "1 more check will be owed."]);
});

test("a preview wakes no screen, which would only ask for it again", () => {
  const game = campaign();
  const [{ id: draw }] = game.send(CAST, FIGHT, CHECKS[0]).draws;
  const [live, told] = [new Live(game.referee, () => []), []];
  live.publish();
  live.watch({ send: (events) => told.push(...events.map(({ name }) => name)), wantsCharactersAtOnce: () => true });
  changesOf(game, { type: "draw.correct", draw, cards: ["2D"] });
  live.publish();
  expect(told).toEqual([]);
  game.send({ type: "draw.correct", draw, cards: ["2D"] });
  live.publish();
  expect(told).toContain("state");
});

test("a repair before the first mission can be previewed and corrected too", () => {
  const game = campaign();
  const gear = [{ item: "revolver", condition: "broken" }];
  const [{ id: draw }] = game.send(
    { type: "character.create", name: "Ike", skills: { weaponRepair: 1 }, gear },
    { type: "repair", repairer: "Ike", owner: "Ike", item: "revolver", cards: ["9C"] },
  ).draws;
  expect(changesOf(game, { type: "draw.correct", draw, cards: ["6C"] })).toEqual([
    "Ike's Revolver is gone, with 1 pack",
  ]);
});
