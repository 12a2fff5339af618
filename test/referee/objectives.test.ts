import { expect, test } from "vitest";
import { resultText } from "../../src/referee/views/report-words.ts";
import { field } from "../support/field.ts";
import { close, create, end, join } from "../support/script.ts";

const OBJECTIVES = [
  { name: "Rescue the prisoner", points: 10 },
  { name: "The tower", points: 6, helmet: "P1" },
];
const award = (team, more = {}) => ({ type: "objective.award", objective: "rescue the prisoner", team, ...more });

async function underWay() {
  const day = field();
  const post = day.helmet("p1");
  post.beat();
  await day.send(
    create("Mara", { gear: ["revolver"] }),
    create("Voss"),
    { type: "mission.create", name: "Raid", briefing: "Go.", objectives: OBJECTIVES },
    join("Mara", { team: "Settlers", helmet: "h1" }),
    join("Voss", { team: "Raiders", helmet: "h2" }),
  );
  day.wait(1);
  post.send(post.hit("h2"));
  day.wait(1);
  await day.send({ type: "mission.start", force: true });
  return { day, post, score: () => day.state().mission.score };
}

test("an objective counts once for a team, whoever awards it, and can be voided", async () => {
  const { day, score } = await underWay();
  expect(score()).toEqual({ Settlers: 0, Raiders: 0 });
  const { event } = await day.send(award("settlers"));
  await expect(day.send(award("Settlers"))).rejects.toMatchObject({ code: "already-awarded" });
  await expect(day.send(award("Pirates"))).rejects.toThrow("The teams are: Raiders and Settlers");
  await expect(day.asMarshal(award("Raiders"))).rejects.toMatchObject({ code: "forbidden" });
  expect(score()).toEqual({ Settlers: 10, Raiders: 0 });

  const undone = await day.send({ type: "void", event });
  expect(score()).toEqual({ Settlers: 0, Raiders: 0 });
  await day.send(award("Settlers"), { type: "void", event: undone.event });
  expect(score().Settlers).toBe(10);
  expect((await day.send(award("Raiders"))).warnings).toEqual(["Rescue the prisoner was awarded to Settlers too."]);
  await expect(day.send({ type: "mission.brief", objectives: [] })).rejects.toMatchObject({ code: "already-awarded" });
});

test("a post earns for whoever shot it last, by the mission clock, and follows late and voided hits", async () => {
  const { day, post, score } = await underWay();
  day.wait(60);
  expect(score(), "a test shot takes nothing").toEqual({ Settlers: 0, Raiders: 0 });
  post.send(post.hit("h1"));
  day.wait(60);
  const late = post.hit("h2");
  day.wait(30);
  await day.send({ type: "mission.pause" });
  day.wait(600);
  post.send(post.hit("h1"));
  await day.send({ type: "mission.resume" });
  day.wait(30);
  expect(score()).toEqual({ Settlers: 12, Raiders: 0 });

  post.send(late);
  expect(score()).toEqual({ Settlers: 6, Raiders: 6 });
  expect(day.state().mission.objectives[1].holder).toBe("Raiders");
  expect(day.state().mission.feed[0]).toMatchObject({
    text: "Voss hits The tower",
    effect: "Raiders hold the control point",
  });
  await day.send({ type: "void", event: "p1:1:3" });
  expect(score()).toEqual({ Settlers: 12, Raiders: 0 });

  await day.send({ type: "objective.award", objective: "The tower", team: "Raiders", at: 170 }, end());
  day.wait(600);
  expect(score()).toEqual({ Settlers: 11, Raiders: 1 });
  expect(day.state().mission.checksOwed, "a shot at a post is a shot").toBe(2);
});

test("a shot takes a post for the team that the shooter was on then", async () => {
  const { day, post, score } = await underWay();
  post.send(post.hit("h1"));
  day.wait(60);
  const { event } = await day.send({ type: "team.change", character: "Mara", team: "raiders" });
  day.wait(60);
  post.send(post.hit("h1"));
  day.wait(60);
  expect(day.player("Mara")).toMatchObject({ team: "Raiders", checkIn: { team: "Settlers" } });
  expect(score()).toEqual({ Settlers: 12, Raiders: 6 });
  await day.send({ type: "void", event });
  expect([day.player("Mara").team, score()]).toEqual(["Settlers", { Settlers: 18, Raiders: 0 }]);
});

test("a hit on a post that comes after the close is held in sight, and amends the result", async () => {
  const { day, post } = await underWay();
  await day.send(award("Settlers"));
  const late = post.hit("h2");
  day.wait(120);
  await day.send(end(), { ...close, force: true });
  expect(resultText(day.core.archive.report(1))).toBe("Settlers win: Settlers 10, Raiders 0");
  await day.send({ type: "mission.create", name: "Next" });
  post.send(late);
  expect(day.state().unfinished).toMatchObject([{ id: 1, held: 1 }]);
  await day.send({ type: "held.accept", event: "p1:1:2", reason: "It was seen" });
  expect(resultText(day.core.archive.report(1))).toBe("Raiders win: Raiders 12, Settlers 10");

  const objectives = [{ ...OBJECTIVES[0], points: 12 }, OBJECTIVES[1]];
  await day.send({ type: "mission.brief", mission: 1, objectives, reason: "It was worth more" });
  expect(resultText(day.core.archive.report(1))).toMatch(/^A draw/);
});

test("a hit on a post after the close is held too if its gun names only a team", async () => {
  const day = field();
  const post = day.helmet("p1");
  post.beat();
  await day.send(
    { type: "mission.create", name: "Raid", objectives: OBJECTIVES },
    ...["Mara", "Ike"].flatMap((name) => [create(name), join(name, { team: "Settlers", gun: 22 })]),
    { type: "mission.start", force: true },
  );
  day.wait(1);
  const late = post.hit("22");
  day.wait(120);
  await day.send(end(), { ...close, force: true });
  post.send(late);
  expect(day.core.archive.report(1).score).toEqual({ Settlers: 0 });
  await day.send({ type: "held.accept", event: "p1:1:1", mission: 1, reason: "It was seen" });
  expect(day.core.archive.report(1).score).toEqual({ Settlers: 12 });
});

test("one helmet is never both worn and on a post", async () => {
  const { day } = await underWay();
  await expect(day.send({ type: "helmet.swap", character: "Mara", helmet: "p1" })).rejects.toThrow(
    "on the control point The tower",
  );
  const objectives = [{ name: "The gate", points: 1, helmet: "h1" }];
  await expect(day.send({ type: "mission.brief", objectives })).rejects.toThrow("Mara has helmet h1");
});

test("the start waits for a post that is silent, and the first card for one that may still hold hits", async () => {
  const silent = field();
  await silent.send(create("Mara"), { type: "mission.create", name: "Raid", objectives: OBJECTIVES }, join("Mara"));
  await expect(silent.send({ type: "mission.start" })).rejects.toThrow("The tower's helmet P1 is silent");

  const { day, post } = await underWay();
  post.beat();
  day.wait(60);
  await day.send(end());
  expect(day.state().mission.reasonsToWait).toEqual([
    expect.stringContaining("The tower's helmet p1 has not reported"),
  ]);
  day.wait(1);
  post.beat();
  expect(day.state().mission.reasonsToWait).toEqual([]);
});
