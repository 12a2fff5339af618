import { expect, test } from "vitest";
import { campaign } from "../../support/campaign.ts";
import { field } from "../../support/field.ts";
import { cast, check, close, end, hit, join, mission, shot } from "../../support/script.ts";

const say = (character, item, fired, more = {}) => ({ type: "weapon.answer", character, item, fired, ...more });
const OTHERS = { type: "weapons.others-fired" };
const ARMED = {
  Mara: { gear: ["revolver"] },
  Ike: { hits: 1, gear: ["revolver"] },
  Voss: { gear: ["revolver", "sniper-rifle"] },
};
const TWINS = { Mara: { gear: ["revolver", "revolver"] } };

const weapons = (game) => game.state().aftermath.table.weapons.flatMap(({ carried }) => carried);
const answers = (game) => weapons(game).map(({ fired, unanswered }) => (unanswered ? "?" : fired ? "yes" : "no"));
const owedFor = (game) => [...new Set(game.state().aftermath.table.checks.map(({ gear }) => gear))];

function ended(characters, ...play) {
  const game = campaign();
  game.send(cast(characters), ...play, end(60));
  return game;
}

test("a marshal says yes and no, changes a slip, and answers for the rest at once; it survives a restart", async () => {
  const day = field();
  await day.send(cast(ARMED), end());
  expect(day.state().mission.closing.questions).toEqual(["4 weapons to ask about"]);
  await day.asMarshal(say("Mara", "revolver", true));
  await day.asMarshal(say("Mara", "revolver", false));
  expect((await day.asMarshal(say("Mara", "revolver", false))).event, "a second tap adds nothing").toBeUndefined();
  day.reboot(5);
  expect((await day.asMarshal({ ...OTHERS, id: "tap" })).weapons).toHaveLength(3);
  expect((await day.asMarshal(OTHERS)).weapons).toEqual([]);
  expect(answers(day)).toEqual(["no", "yes", "yes", "yes"]);
  expect(day.state().mission).toMatchObject({ checksOwed: 6, closing: { questions: [] } });
  expect(day.story("Mara").at(-1)).toMatchObject({ text: "Mara did not fire the Revolver", author: "Dee" });
});

test("a no can be voided, and lapses if play goes on", () => {
  const game = campaign();
  game.send(cast(ARMED), { ...end(60), id: "end" }, say("Mara", "revolver", false, { id: "no" }));
  game.send({ type: "void", event: "no" }, say("Ike", "revolver", false), say("Voss", "revolver", true));
  expect(answers(game)).toEqual(["?", "no", "yes", "?"]);
  game.send({ type: "void", event: "end" }, end(90));
  expect(answers(game)).toEqual(["?", "?", "yes", "?"]);
});

test("a late hit beats a no, and with several weapons asks again", () => {
  const game = ended(ARMED);
  game.send(say("Mara", "revolver", false), say("Voss", "revolver", false), say("Voss", "sniper-rifle", false));
  game.send(hit("Voss", 10, { shooter: "Mara", id: "late" }), hit("Mara", 20, { shooter: "Voss" }));
  expect(answers(game)).toEqual(["yes", "?", "?", "?"]);
  expect(() => game.send(say("Mara", "revolver", false))).toThrow("The record shows that Mara fired the Revolver");
  expect(() => game.send(say("Voss", "revolver", false))).toThrow("First say yes");
  game.send(say("Voss", "sniper-rifle", true), { type: "void", event: "late" });
  expect(answers(game)).toEqual(["no", "?", "no", "yes"]);
});

test("of two weapons alike, the one that is named is marked", () => {
  const game = ended(TWINS);
  const [first, second] = weapons(game).map(({ gear }) => gear);
  game.send(say("Mara", "revolver", true, { gear: second }));
  expect([answers(game), owedFor(game)]).toEqual([["?", "yes"], [second]]);
  expect(game.archive.story("Mara").at(-1).text).toBe("Mara fired the Revolver no. 2");
  expect(() => game.send(say("Mara", "revolver", true, { gear: 99 }))).toThrow("did not carry that Revolver");

  const shown = ended(TWINS, shot("Mara", 5, "revolver"));
  expect(owedFor(shown)).toEqual([first]);
  shown.send(say("Mara", "revolver", false, { gear: first }));
  expect(owedFor(shown)).toEqual([second]);
  expect(() => shown.send(say("Mara", "revolver", false, { gear: second }))).toThrow("The record shows");
});

test("the dead and the withdrawn are asked; crew, and weapons left behind or gone, are not", () => {
  const game = campaign();
  game.send(cast(ARMED).slice(0, 3), mission("Mara", "Ike", join("Voss", { carry: ["revolver"] })));
  game.send(
    join("Raider", { crew: true }),
    hit("Ike", 5),
    { type: "mission.leave", character: "Mara", at: 9 },
    end(60),
  );
  game.send({ type: "gear.drop", character: "Voss", item: "revolver" });
  expect(game.send(OTHERS).weapons.map(({ character }) => character)).toEqual(["Mara", "Ike"]);
});

test("a program closes with no answers, and a referee amends them in later", async () => {
  const day = field();
  await expect(day.send(cast(ARMED), say("Mara", "revolver", true))).rejects.toThrow("has not ended");
  expect(await day.send(end(), close)).toEqual({});
  const late = say("Mara", "revolver", true, { mission: 1, reason: "She owned up" });
  for (const command of [OTHERS, say("Mara", "revolver", true)])
    await expect(day.send(command)).rejects.toThrow("is closed");
  await day.send(mission("Voss"));
  await expect(day.asMarshal(late)).rejects.toThrow("A marshal may not amend a mission. Ask a referee.");
  await expect(day.send({ ...late, reason: undefined })).rejects.toThrow("needs a reason");
  expect((await day.preview(late)).warnings).toEqual(["2 more checks will be owed."]);
  await day.send(late, { ...check("Mara", "ammo", "revolver", "KS"), mission: 1 });
  expect(day.character("Mara").gear[0].packs).toBe(0);
  expect(day.core.archive.report(1).amendments[0]).toMatchObject({ text: "Mara fired the Revolver" });
});

test("a tap that was stuck on a phone does not undo a later answer", async () => {
  const day = field();
  await day.send(cast(ARMED), end());
  day.wait(60);
  await day.send(say("Mara", "revolver", true));
  await expect(day.asMarshal(say("Mara", "revolver", false, { agoMs: 30_000 }))).rejects.toThrow("answered since");
  expect(answers(day)[0]).toBe("yes");
});
