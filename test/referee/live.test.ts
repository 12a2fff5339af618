import { expect, test } from "vitest";
import { field } from "../support/field.ts";
import { aid, cast, close, end, hit, MEDIC } from "../support/script.ts";

async function watched({ charactersAtOnce = true } = {}) {
  const day = field();
  await day.send(cast({ Mara: { hits: 1 }, Doc: { ...MEDIC, hits: 1 }, Voss: {} }));
  const told = [];
  day.core.live.watch({
    send: (events) => told.push(...events.map(({ name, json }) => ({ name, data: JSON.parse(json) }))),
    wantsCharactersAtOnce: () => charactersAtOnce,
  });
  const characters = () =>
    told.splice(0).flatMap(({ name, data }) => (name === "character" ? [`${data.name} ${data.status}`] : []));
  return { day, told, characters };
}

test("screens hear of a character when a hit, the clock, or a late hit on their medic changes them", async () => {
  const { day, characters } = await watched();
  await day.send(hit("Mara"), aid("Doc", "Mara"));
  expect(characters()).toEqual(["Mara bleeding"]);
  day.wait(119.9);
  expect(characters()).toEqual([]);
  day.wait(0.1);
  expect(characters()).toEqual(["Mara stable"]);
  await day.send(hit("Doc", 60));
  expect(characters().sort()).toEqual(["Doc bleeding", "Mara bleeding"]);
  await day.send(end());
  expect(characters()).toEqual(["Mara dead", "Doc dead"]);
});

test("a phone gets each hit at once on the board, and the character once, with the feed", async () => {
  const { day, told } = await watched({ charactersAtOnce: false });
  const hitsTold = () =>
    told.splice(0).flatMap(({ name, data }) => (data.name === "Voss" ? [`${name} ${data.hitsTaken}`] : []));
  day.wait(1);
  await day.send(hit("Voss"), hit("Voss"));
  expect(hitsTold()).toEqual(["participant 1", "participant 2"]);
  day.wait(0.2);
  expect(hitsTold()).toEqual(["character 2"]);
  await day.send(hit("Voss"), end());
  day.wait(1);
  expect(hitsTold()).toEqual(["participant 3", "character 3"]);
});

test("a preview names who would die or live, and changes nothing", async () => {
  const { day, characters } = await watched();
  await day.send(hit("Mara", 0, { id: "felling" }));
  characters();
  day.wait(5);
  const before = day.state();
  expect((await day.preview({ ...end(), id: "end" })).consequences).toEqual([
    { character: "Mara", from: "bleeding", to: "dead", text: "Mara dies" },
  ]);
  expect([day.state(), characters()]).toEqual([before, []]);
  await day.send({ ...end(), id: "end" });
  expect((await day.preview({ type: "void", event: "felling" })).consequences[0].text).toBe(
    "Mara lives: up, on 1 of 1 hit",
  );
  await expect(day.preview({ type: "checks.draw" })).rejects.toThrow(/no preview/);
});

test("base camp lists the dead until they are back, through pauses, and counts heads after the end", async () => {
  const { day } = await watched();
  const camp = () => day.core.live.camp();
  await day.send(hit("Mara"), hit("Mara"), hit("Doc"));
  day.wait(60);
  await day.send({ type: "mission.pause" });
  day.wait(841);
  expect(camp().fallen).toEqual([{ name: "Mara", status: "dead", seconds: 901, walking: true, overdue: true }]);
  await day.send({ type: "camp.arrive", character: "Mara" }, end());
  day.wait(10);
  expect(camp()).toMatchObject({
    fallen: [{ name: "Doc", seconds: 10, overdue: false }],
    headCount: { missing: ["Doc", "Voss"], of: 3 },
  });
  await day.send(close, { type: "camp.arrive", character: "Doc" });
  day.wait(900);
  expect(camp().headCount).toEqual({ missing: ["Voss"], of: 3, overdue: true });
});
