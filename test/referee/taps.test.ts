import { describe, expect, test } from "vitest";
import { end, hit } from "../support/script.ts";
import { threeHelmets, underWay } from "../support/three-helmets.ts";

const pause = { type: "mission.pause" };
const resume = { type: "mission.resume" };
const ago = (seconds, command) => ({ ...command, agoMs: seconds * 1000 });
const times = (day) => day.core.archive.hits().map(({ at, verdict }) => [Math.round(at), verdict]);

describe("a tap counts from when it was made", () => {
  test("through a pause that the phone missed", async () => {
    const { day, play } = await underWay();
    await day.send(pause);
    play(20);
    await day.send(resume);
    play(10);
    await day.send(ago(35, hit("Mara")), ago(15, hit("Mara")), ago(5, hit("Mara")));
    expect(times(day)).toEqual([
      [25, "scored"],
      [30, "paused"],
      [35, "scored"],
    ]);
  });

  test("for a Resume, so that the hits since count", async () => {
    const { day, h1, play, taken, clock } = await underWay();
    await day.send(pause);
    play(20);
    h1.send(h1.hit());
    play(5);
    await day.send(ago(10, resume));
    expect([taken(), clock()]).toEqual([1, 40]);
  });

  test("for a Start, which still waits for what helmets have not delivered since", async () => {
    const { day, h1, play, recruit, joins, taken, clock } = threeHelmets();
    await recruit();
    await day.send({ type: "mission.create", name: "The Old Mill" }, joins);
    play(20);
    h1.send(h1.hit());
    h1.hit();
    play(5);
    await day.send(ago(10, { type: "mission.start" }));
    expect([taken(), clock()]).toEqual([1, 10]);
    await day.send(end());
    play(5);
    expect(day.state().mission.reasonsToWait).toEqual(["Mara's helmet h1 has not delivered 1 event."]);
  });

  test("through a reboot, once its length is known, and after that is put right too", async () => {
    const { day, play } = await underWay();
    day.reboot(100);
    await expect(day.send(ago(110, hit("Mara")))).rejects.toMatchObject({ code: "gap-unknown" });
    await expect(day.send(ago(50, end()))).rejects.toMatchObject({ code: "gap-unknown" });
    await day.send({ type: "mission.gap", seconds: 120 }, ago(110, hit("Mara")), ago(50, hit("Mara")));
    play(10);
    expect(times(day)).toEqual([
      [20, "scored"],
      [80, "scored"],
    ]);
  });

  test.each([
    ["in a pause", pause],
    ["after the end", end()],
  ])("through a reboot %s, about which the board asks only then", async (_when, stop) => {
    const { day, play, taken } = await underWay();
    await day.send(stop);
    play(10);
    day.reboot(100);
    await day.send(ago(5, hit("Mara")), ago(115, { type: "note", text: "Rain" }));
    expect(day.state().mission.outage?.asking).toBeFalsy();
    await expect(day.send(ago(115, hit("Mara")))).rejects.toMatchObject({ code: "gap-unknown" });
    expect(day.state().mission.outage.asking).toBe(true);
    await day.send({ type: "mission.gap", seconds: 100 }, ago(115, hit("Mara")));
    expect([taken(), day.state().mission.outage?.asking ?? false]).toEqual([1, false]);
  });

  test.each([
    ["a helmet swap", { type: "helmet.swap", character: "Mara", helmet: "h9" }, "assign"],
    ["a withdrawal", { type: "mission.leave", character: "Mara" }, "withdraw"],
    ["a change of team", { type: "team.change", character: "Mara", team: "Raiders" }, "team"],
    ["an award", { type: "objective.award", objective: "Flag", team: "Settlers" }, "award"],
    ["an End", end(), "end"],
  ])("for %s from the play before a pause in which the Pi restarted", async (_what, command, type) => {
    const { day, play } = await underWay();
    await day.send({ type: "team.change", character: "Doc", team: "Settlers" });
    await day.send({ type: "mission.brief", objectives: [{ name: "Flag", points: 5 }] });
    play(10);
    await day.send(pause);
    play(10);
    day.reboot(100);
    await expect(day.send(ago(115, command))).rejects.toMatchObject({ code: "gap-unknown" });
    play(10);
    await day.send(ago(125, command));
    expect(day.state().mission.feed.find((line) => line.type === type).at).toBeCloseTo(35, 1);
  });

  test.each([
    ["Start", { type: "mission.start", force: true }, []],
    ["Resume", resume, [{ type: "mission.start" }, pause]],
  ])("for a %s while the Pi was off, though the phone is back before the helmets", async (_what, command, before) => {
    const { day, h1, play, recruit, joins, taken, clock } = threeHelmets();
    await recruit();
    await day.send({ type: "mission.create", name: "The Old Mill" }, joins);
    play(20);
    await day.send(before);
    play(10);
    day.reboot(100);
    const shot = h1.hit();
    shot.stamp.t -= 30_000;
    await expect(day.send(ago(60, command))).rejects.toMatchObject({ code: "gap-unknown" });
    expect(day.state().mission.outage.asking).toBe(true);
    h1.send(shot);
    play(10);
    await day.send(ago(70, command));
    expect([taken(), clock()]).toEqual([1, 70]);
  });

  test("for a pause, which does not wait to learn how long the Pi was off", async () => {
    const { day, play, clock } = await underWay();
    day.reboot(100);
    await day.send(ago(10, pause));
    expect(day.state().mission.phase).toBe("paused");
    play(10);
    expect(clock()).toBe(120);
  });
});

test("a tap that awaited an outage's length puts no question to the next mission", async () => {
  const { day, play } = await underWay();
  await day.send(end());
  play(10);
  day.reboot(100);
  await expect(day.send(ago(115, hit("Mara")))).rejects.toMatchObject({ code: "gap-unknown" });
  await day.send({ type: "mission.close", force: true }, { type: "mission.create", name: "Quarry" });
  expect(day.state().mission.outage).toBeUndefined();
});

test("a retry with a longer `agoMs` is the same command", async () => {
  const { day, play, taken } = await underWay();
  const first = await day.send(ago(0, { id: "tap", ...hit("Mara") }));
  play(5);
  expect([await day.send(ago(5, { id: "tap", ...hit("Mara") })), taken()]).toEqual([first, 1]);
});

test("`at` wins over `agoMs`", async () => {
  const { day } = await underWay();
  await day.send(ago(5, hit("Mara", 3)));
  expect(times(day)).toEqual([[3, "scored"]]);
});

test("an old Resume never ends a newer pause, nor an old End or Pause a newer start", async () => {
  const { day, play } = await underWay();
  await expect(day.send(ago(35, end()))).rejects.toThrow("tapped before The Old Mill started");
  await expect(day.send(ago(35, pause))).rejects.toMatchObject({ code: "too-early" });
  await day.send(pause);
  play(5);
  await expect(day.send(ago(6, resume))).rejects.toThrow("play stays paused");
});

test("a marshal's old tap on Arrived takes no hit away", async () => {
  const { day, h1, volley, play, taken } = await underWay();
  h1.send(...volley(h1, 4));
  play(5);
  const arrived = ago(7, { type: "camp.arrive", character: "Mara" });
  expect([(await day.asMarshal(arrived)).held, taken()]).toEqual([true, 4]);
  await day.send(end());
  await day.asMarshal(arrived);
  expect([day.state().camp.back, taken()]).toEqual([["Mara"], 4]);
});
