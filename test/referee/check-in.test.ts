import { describe, expect, test } from "vitest";
import { field } from "../support/field.ts";
import { assertTablesAreTheFold } from "../support/record.ts";
import { aid, check, close, create, end, hit, hits, join, MEDIC, mission, shot } from "../support/script.ts";

const undo = ({ event }) => ({ type: "void", event, reason: "a mistake" });
const leave = (character, at?) => ({ type: "mission.leave", character, at });
const texts = ({ consequences }) => consequences.map(({ text }) => text);

/** Mara's jacket was forgotten at check-in, and her helmet reports three hits by 0:30. */
async function forgottenJacket() {
  const day = field();
  await day.send(
    create("Mara", { hits: 2, gear: ["flak-jacket", "revolver", "mini-gun"] }),
    create("Ike", MEDIC),
    create("Voss", { hits: 5 }),
    mission(join("Mara", { helmet: "h1", gun: 7, team: "Red", wear: [], carry: ["revolver"] }), "Ike"),
  );
  const helmet = day.helmet("h1");
  for (const _hit of [1, 2, 3]) {
    day.wait(10);
    helmet.send(helmet.hit());
  }
  const finish = async () => {
    await day.send(end());
    day.wait(1);
    helmet.beat();
  };
  return { day, helmet, finish };
}

const jacket = join("Mara", { replace: true, wear: ["flak-jacket"], reason: "she wore it" });

describe("a wrong check-in", () => {
  test("is put right in play, keeping what is not given again, and can be taken back", async () => {
    const { day } = await forgottenJacket();
    expect(texts(await day.preview(jacket))).toEqual(["Mara lives: up, on 2 of 2 hits and no armour"]);
    expect(day.player("Mara").status).toBe("dead");
    const corrected = await day.send(jacket);
    expect(day.player("Mara")).toMatchObject({ status: "up", hits: 2, team: "Red", helmet: "h1", gun: 7 });
    expect(day.state().aftermath.loadouts[0].carry).toEqual(["revolver"]);
    expect(day.core.archive.report().corrections).toMatchObject([
      {
        text: "Mara's check-in is corrected: Flak jacket; Revolver; team Red; helmet h1",
        author: "Test",
        reason: "she wore it",
      },
    ]);
    await day.send(undo(corrected));
    expect(day.player("Mara").status).toBe("dead");
  });

  test("is put right after the end, and its armour then owes a check", async () => {
    const { day, finish } = await forgottenJacket();
    await finish();
    expect((await day.preview(jacket)).warnings).toEqual(["1 more check will be owed."]);
    await day.send(jacket);
    expect(day.character("Mara")).toMatchObject({ status: "up", hits: 2, fate: undefined, died: undefined });
    expect(day.state().aftermath.table.checks).toMatchObject([{ kind: "armour", item: "flak-jacket" }]);
    assertTablesAreTheFold(day.store);
  });

  test("is held after the first card, and names the draws for a weapon that was never carried", async () => {
    const { day, finish } = await forgottenJacket();
    await day.send(shot("Mara", 5));
    await finish();
    await day.send(check("Mara", "weapon", "revolver", "KS"));
    const { event, held } = await day.send(join("Mara", { replace: true, carry: ["mini-gun"] }));
    expect(held).toBe(true);
    expect((await day.send({ type: "held.accept", event })).warnings).toEqual([
      expect.stringMatching(/Draw 1 .* no such check/),
    ]);
    expect(day.state().aftermath.table.checks.map(({ item }) => item)).toEqual(["mini-gun", "mini-gun"]);
  });

  test("may name an item that was put on the sheet only afterwards", async () => {
    const { day, finish } = await forgottenJacket();
    await day.send(hits("Ike", 1));
    await finish();
    await day.send({ type: "gear.give", character: "Ike", item: "riot-helmet" });
    await day.send(join("Ike", { replace: true, wear: ["riot-helmet"] }), check("Ike", "armour", "riot-helmet", "2H"));
    expect(day.character("Ike").hits).toBe(3);
  });

  test("changes or clears the team", async () => {
    const { day } = await forgottenJacket();
    expect(texts(await day.preview(join("Mara", { replace: true, team: "Blue" })))).toEqual(["Mara is on team Blue"]);
    await day.send(join("Mara", { replace: true, team: null }));
    expect(day.player("Mara")).toMatchObject({ team: undefined, helmet: "h1" });
  });

  test.each([{ insteadOf: "Mara" }, { replace: true, helmet: "h1" }])(
    "of the wrong character gives the right one every hit, those entered by hand too: %o",
    async (which) => {
      const { day, finish } = await forgottenJacket();
      await day.send(hit("Mara", 1), hit("Ike", 2, { shooter: "Mara" }));
      await finish();
      const swap = join("Voss", which);
      expect(texts(await day.preview(swap))).toEqual([
        "Mara is taken out of the mission, and lives",
        "Voss is in the mission: up, on 1 of 5 hits",
      ]);
      const corrected = await day.send(swap);
      expect(day.state().characters).toMatchObject([{ status: "up", hits: 2 }, { hits: 2 }, { hits: 1 }]);
      expect(day.core.archive.report().participants[0]).toMatchObject({ name: "Voss", team: "Red", hitsDealt: 1 });
      expect(day.core.archive.query("aftermath", "character", "Mara").missions).toEqual([]);
      await day.send(undo(corrected));
      expect(day.state().characters).toMatchObject([{ status: "dead" }, { hits: 2 }, { hits: 5 }]);
      assertTablesAreTheFold(day.store);
    },
  );

  test("cannot be taken back once the wrong character has joined in their own right", async () => {
    const { day } = await forgottenJacket();
    const corrected = await day.send(join("Voss", { insteadOf: "Mara" }));
    await day.send(join("Mara"), hit("Mara"));
    expect([day.player("Mara").hitsTaken, day.player("Voss").hitsTaken]).toEqual([1, 3]);
    await expect(day.send(undo(corrected))).rejects.toThrow("Mara would be checked in twice");
  });
});

test("somebody who played without checking in takes their helmet's hits from when they joined", async () => {
  const day = field();
  await day.send(create("Ike"), mission());
  const helmet = day.helmet("h2");
  for (const _hit of [1, 2]) {
    day.wait(20);
    helmet.send(helmet.hit());
  }
  day.wait(5);
  await day.send(end());
  await expect(day.send(join("Ike", { at: 45 }))).rejects.toThrow(/had ended by then/);
  const joined = await day.send(join("Ike", { helmet: "h2", at: 30 }));
  expect((await day.send(hit("Ike", 10))).warnings[0]).toMatch(/not in the mission then/);
  expect(day.character("Ike").hits).toBe(2);
  expect(day.core.archive.report()).toMatchObject({
    participants: [{ joined: 30 }],
    game: { slips: [{ name: "Ike" }] },
  });
  await day.send(undo(joined), join("Ike", { helmet: "h2" }));
  expect(day.character("Ike")).toMatchObject({ hitsTaken: 3, status: "dead" });
});

test("somebody who was checked in but never played has no wounds, no slip and no mission, until it is put back", async () => {
  const { day, finish } = await forgottenJacket();
  await finish();
  const voided = await day.send(undo(day.player("Mara").checkIn));
  expect(day.character("Mara")).toMatchObject({ status: "up", hits: 2, hitsTaken: 0 });
  expect(day.core.archive.report().game.slips.map(({ name }) => name)).toEqual(["Ike"]);
  expect(day.state().camp.headCount.missing).toEqual(["Ike"]);
  await day.send(undo(voided));
  expect(day.character("Mara").status).toBe("dead");
});

describe("a withdrawn player", () => {
  async function bleeding() {
    const day = field();
    await day.send(create("Mara", { hits: 1 }), create("Ike", MEDIC), mission(join("Mara", { helmet: "h1" }), "Ike"));
    day.wait(10);
    await day.send(hit("Mara"), hit("Ike"));
    day.wait(10);
    return day;
  }

  test("is stable, takes no more hits, has their gun locked, and stays in the head count", async () => {
    const day = await bleeding();
    expect((await day.asMarshal(leave("Mara", 19))).held).toBeUndefined();
    const helmet = day.helmet("h1");
    helmet.send(helmet.hit());
    expect(day.player("Mara")).toMatchObject({ status: "withdrawn", hitsTaken: 1 });
    expect(day.core.live.statusOf("h1").signal).toBe("out");
    expect(day.state().camp.fallen).toMatchObject([{ name: "Mara", status: "withdrawn", walking: true }]);
    await expect(day.send(leave("Mara"))).rejects.toThrow(/withdrawn already/);
    helmet.beat();
    day.wait(5);
    // Her helmet goes home with her, and nothing waits for it.
    await day.send(leave("Ike"), end(), close);
    expect(day.state().characters).toMatchObject([
      { status: "stable", hits: 0 },
      { status: "up", hits: 2 },
    ]);
    expect(day.state().camp.headCount.missing).toEqual(["Mara", "Ike"]);
  });

  test("stops giving first aid, and is back in play when that is voided", async () => {
    const day = await bleeding();
    await day.send(aid("Ike", "Mara"));
    day.wait(130);
    const withdrawn = await day.send(leave("Ike", 60));
    expect(day.player("Mara").status).toBe("bleeding");
    await day.send(undo(withdrawn));
    expect([day.player("Mara").status, day.player("Ike").status]).toEqual(["stable", "up"]);
  });

  test("who is remembered only after the end did not bleed to death", async () => {
    const day = await bleeding();
    await day.send(end());
    const { event, held } = await day.asMarshal(leave("Mara"));
    expect([held, day.character("Mara").status]).toEqual([true, "dead"]);
    await day.send({ type: "held.accept", event });
    expect(day.character("Mara").status).toBe("stable");
  });
});

describe("a false start", () => {
  test("returns to check-in, with its hits as test shots and its dead back in their helmets", async () => {
    const { day, helmet } = await forgottenJacket();
    await day.send({ type: "camp.arrive", character: "Mara" }, { type: "mission.pause" });
    const falseStart = undo({ event: day.state().mission.start });
    expect((await day.preview(falseStart)).warnings[0]).toMatch(/goes back to check-in/);
    const voided = await day.send(falseStart);
    expect(day.state().mission).toMatchObject({
      phase: "setup",
      clock: 0,
      participants: [{ status: "up", helmet: "h1" }, {}],
    });
    await day.send({ ...jacket, helmet: "h1" }, { type: "mission.start", force: true });
    await expect(day.send(undo(voided))).rejects.toThrow(/started again since/);
    day.wait(5);
    helmet.send(helmet.hit());
    expect(day.state().mission).toMatchObject({ phase: "running", clock: 5 });
    expect(day.player("Mara")).toMatchObject({ hitsTaken: 1, armour: 2 });
    expect(day.core.archive.report()).toMatchObject({ pauses: [], corrections: [{ reason: "a mistake" }] });
    assertTablesAreTheFold(day.store);
  });

  test("can be put back, or the mission cancelled, even after a card for a skill", async () => {
    const { day } = await forgottenJacket();
    const { start: event } = day.state().mission;
    await day.send({ type: "skill.draw", character: "Ike", skill: "medical" });
    await day.send(undo(await day.send(undo({ event }))));
    expect([day.state().mission.phase, day.player("Mara").status]).toEqual(["running", "dead"]);
    await day.send(undo({ event }), { type: "mission.cancel" });
    expect([day.state().mission, day.character("Mara").status]).toEqual([null, "up"]);
    assertTablesAreTheFold(day.store);
  });

  test("is too late after the first card", async () => {
    const { day, finish } = await forgottenJacket();
    await finish();
    await day.send(close);
    await expect(day.send(undo({ event: day.state().mission.start }))).rejects.toThrow(/cannot be taken back/);
  });
});

test("voiding a note before the start leaves the mission in setup", async () => {
  const day = field();
  await day.send({ type: "mission.create", name: "Dawn" });
  await day.send(undo(await day.send({ type: "note", text: "Wet grass." })));
  expect(day.state().mission.phase).toBe("setup");
  await day.send({ type: "mission.start" });
  expect(day.state().mission.phase).toBe("running");
});

test("whoever lives again after handing in their helmet is said to need it back", async () => {
  const { day } = await forgottenJacket();
  await day.asMarshal({ type: "camp.arrive", character: "Mara" });
  const mercy = undo({ event: "h1:1:3" });
  expect((await day.preview(mercy)).warnings).toEqual([expect.stringMatching(/helmet h1 and needs it back/)]);
  await day.send(mercy);
  expect(day.player("Mara")).toMatchObject({ status: "bleeding", helmet: undefined, needsHelmet: "h1" });
  await day.asMarshal({ type: "helmet.swap", character: "Mara", helmet: "h1" });
  expect(day.player("Mara")).toMatchObject({ helmet: "h1", needsHelmet: undefined });
});

describe("a marshal", () => {
  test.each([
    { type: "helmet.swap", character: "Ike", helmet: "h1", at: 0 },
    jacket,
    join("Voss", { insteadOf: "Mara" }),
    leave("Mara", 15),
  ])("changes no past wound by $type until a referee accepts it, who can then void it", async (command) => {
    const { day } = await forgottenJacket();
    const statuses = () => day.state().characters.map(({ status }) => status);
    const { event, held } = await day.asMarshal(command);
    expect([held, statuses()]).toEqual([true, ["dead", "up", "up"]]);
    await day.send({ type: "held.accept", event });
    expect(statuses()[0]).toBe("up");
    await day.send(undo({ event }));
    expect(statuses()).toEqual(["dead", "up", "up"]);
  });

  test("stops play at once with a backdated pause, whose earlier time waits for a referee", async () => {
    const { day } = await forgottenJacket();
    const { event } = await day.asMarshal({ type: "mission.pause", at: 0 });
    expect(day.state().mission).toMatchObject({ phase: "paused", clock: 30, participants: [{ status: "dead" }, {}] });
    await day.send({ type: "mission.resume" }, { type: "held.accept", event });
    expect(day.state().mission).toMatchObject({ phase: "running", clock: 0, participants: [{ status: "up" }, {}] });
  });

  test("cannot take a living player out of the hits by marking them as back", async () => {
    const day = field();
    await day.send(create("Ike"), mission(join("Ike", { helmet: "h2" })));
    expect((await day.asMarshal({ type: "camp.arrive", character: "Ike" })).held).toBe(true);
    const helmet = day.helmet("h2");
    day.wait(1);
    helmet.send(helmet.hit());
    expect(day.player("Ike").hits).toBe(2);
    await day.send(end());
    await day.asMarshal({ type: "camp.arrive", character: "Ike" });
    expect([day.state().mission.held, day.state().camp.back]).toEqual([[], ["Ike"]]);
  });

  test("needs nobody for a backdated swap or pause that changes no wound", async () => {
    const { day } = await forgottenJacket();
    day.wait(10);
    expect((await day.asMarshal({ type: "helmet.swap", character: "Ike", helmet: "h5", at: 0 })).held).toBeUndefined();
    expect((await day.asMarshal({ type: "mission.pause", at: 39 })).held).toBeUndefined();
  });
});
