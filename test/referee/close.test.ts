import { expect, test } from "vitest";
import { concernLines } from "../../src/cli/account.ts";
import { campaign } from "../support/campaign.ts";
import { field } from "../support/field.ts";
import { aid, cast, check, close, end, heal, hit, MEDIC } from "../support/script.ts";

const PLAYERS = { Doc: MEDIC, Zoë: { hits: 1 }, Ike: { hits: 1 }, Mara: { gear: ["flak-jacket", "revolver"] } };
const amend = { mission: 1, reason: "Seen on film" };

/** Zoë and Ike are stable on 0 hits, and Mara's armour check is for a hit that has been voided. */
function aftermath() {
  const game = campaign();
  game.send(cast(PLAYERS), hit("Zoë", 1), hit("Ike", 2), hit("Mara", 3, { id: "graze" }));
  game.send(aid("Doc", "Zoë", 10), aid("Doc", "Ike", 200), end(600), check("Mara", "armour", "flak-jacket", "3H"));
  expect(game.send({ type: "void", event: "graze", mission: 1 }).held).toBe(true);
  const { warnings } = game.send({ type: "held.accept", event: game.state().mission.held[0].event });
  expect(warnings).toEqual([expect.stringContaining("was not needed")]);
  return game;
}

test("the close names those left on 0 hits and the draws that no longer fit", () => {
  const game = aftermath();
  game.send(heal("Doc", "Ike", ["5H"]));
  const final = [
    "Zoë is untreated on 0 hits, and sits out the next mission unless healed before it starts.",
    "Ike is still on 0 hits after treatment, and sits out every mission until healed in a later aftermath.",
    "Draw 1 (Mara's Flak jacket, armour check: 3H) was not needed: no such check was owed. It still counts.",
  ];
  expect(game.state().mission.closing).toEqual({ questions: ["1 weapon to ask about"], final });
  expect(concernLines(game.state()).join("\n")).toContain(`The close makes this final\n  ${final[0]}`);
  expect(game.send(close).warnings).toEqual(final);
});

test("a preview of the close says the same, and leaves the mission and the clock as they were", async () => {
  const day = field();
  await day.send(cast(PLAYERS), hit("Zoë"), aid("Doc", "Zoë"));
  day.wait(200);
  await day.send({ type: "note", text: "Rain" });
  day.reboot(30);
  await day.send({ type: "mission.gap", seconds: 30 }, end());
  const before = day.state();
  expect(before.mission.restart).toBeDefined();
  const { warnings } = await day.preview(close);
  expect(warnings).toEqual([expect.stringContaining("Zoë is untreated")]);
  expect(day.state()).toEqual(before);
  expect((await day.send(close)).warnings).toEqual(warnings);
});

test("an amendment says when it happened, and does not repeat a warning about another draw", () => {
  const game = aftermath();
  expect(game.send(close, hit("Doc", 240, amend)).warnings).toBeUndefined();
  game.send({ type: "mission.leave", character: "Mara", at: 300, ...amend });
  expect(game.archive.report(1).amendments.map(({ text }) => text)).toEqual([
    "Doc is hit at 4:00",
    "Mara is withdrawn at 5:00",
  ]);
});

test("a timeline explains a death on a drawn 2, and what a referee made of it", () => {
  const game = aftermath();
  game.send(heal("Doc", "Ike", ["2S"]));
  expect(game.archive.story("Ike").at(-1)).toMatchObject({
    text: "Doc treats Ike, and draws 2♠",
    effect: "dies: on a 2 the patient dies",
    author: "Test",
  });
  game.send({ type: "character.adjust", character: "Ike", status: "up", hits: 1, reason: "A miracle" }, close);
  expect(game.archive.story("Ike").at(-1)).toMatchObject({ effect: "up, on 1 of 1", reason: "A miracle" });
  expect(game.archive.story("Doc").at(-1).text).toBe("The mission ends");
});

test("a marshal's arrival of somebody in play says plainly why it is held", async () => {
  const day = field();
  await day.send(cast(PLAYERS));
  expect((await day.asMarshal({ type: "camp.arrive", character: "Mara" })).warnings).toEqual([
    expect.stringContaining("Mara is still in play, so a referee must agree"),
  ]);
  expect(day.state().mission.held[0].effect).toContain("while they were still in play");
});
