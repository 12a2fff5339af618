import { describe, expect, test } from "vitest";
import { field } from "../support/field.ts";
import { assertTablesAreTheFold } from "../support/record.ts";
import { check, close, create, end, heal, hit, hits, join, MEDIC, mission } from "../support/script.ts";

const AMEND = { mission: 1, reason: "seen on video" };
const forced = { ...close, force: true };

/** In mission 1, Mara dies without her jacket, and Ike and Voss each lose a hit. */
async function played() {
  const day = field();
  await day.send(
    create("Mara", { hits: 1, gear: ["flak-jacket", "revolver"] }),
    create("Ike", { ...MEDIC, gear: ["mini-gun"] }),
    create("Voss"),
    create("Nadia"),
    mission(join("Mara", { wear: [] }), join("Ike", { helmet: "h1" }), "Voss"),
  );
  day.wait(60);
  await day.send(hit("Mara", 10, { id: "fatal" }), hit("Ike", 11), hit("Voss", 12), end(), close);
  day.wait(60);
  return day;
}

const report = (day, id = 1) => day.core.archive.report(id);
const slipOf = (day, name, id?) => report(day, id).game.slips.find((slip) => slip.name === name);

async function secondMission(day, ...players) {
  await day.send(mission(...players));
  day.wait(60);
  await day.send(hits(players[0], 5), end(), forced);
}

describe("an amendment", () => {
  test("needs a referee and a reason, counts at once, is dated, and can be taken back", async () => {
    const day = await played();
    await secondMission(day, "Nadia");
    const mercy = { type: "void", event: "fatal", ...AMEND };
    await expect(day.send({ ...mercy, reason: undefined })).rejects.toThrow(/needs a reason/);
    await expect(day.send({ ...mercy, mission: 9 })).rejects.toThrow("There is no mission 9.");
    await expect(day.asMarshal(join("Mara", { replace: true, ...AMEND }))).rejects.toThrow(
      /A marshal may not amend a mission. Ask a referee/,
    );
    expect((await day.preview(mercy)).consequences).toMatchObject([{ character: "Mara", from: "dead", to: "up" }]);
    expect(day.character("Mara").status).toBe("dead");

    day.wait(7 * 86_400);
    const { event } = await day.send(mercy);
    expect(day.character("Mara")).toMatchObject({ status: "up", hits: 1, fate: undefined });
    expect(report(day).amendments).toEqual([
      { date: "2031-05-24T14:03", text: "Taken back: Mara is hit at 0:10", author: "Test", reason: "seen on video" },
    ]);
    expect(day.core.archive.hits(1)[0].verdict).toBe("voided");
    await day.send({ type: "void", event, ...AMEND });
    expect(day.character("Mara")).toMatchObject({ status: "dead", died: "2031-05-17T14:00" });
    assertTablesAreTheFold(day.store);
  });

  test("changes only its own effects, whatever has happened since", async () => {
    const day = await played();
    const before = report(day).game.slips;
    await day.send(
      { type: "gear.trade", from: "Mara", to: "Ike", item: "revolver" },
      { type: "skill.train", character: "Ike", skill: "medical" },
      { type: "character.adjust", character: "Mara", status: "up", hits: 1, reason: "a twin sister" },
      { type: "character.edit", character: "Ike", name: "Isaac", player: "Bo" },
    );
    const { event } = await day.send(hit("Voss", 20));
    await day.send({ type: "held.accept", event });
    const after = report(day).game.slips;
    expect(after.slice(0, 2)).toEqual(before.slice(0, 2));
    expect([after[2].after.hits, day.character("Voss").hits]).toEqual([1, 1]);
  });

  test("leaves today's sheet of whoever has played or been adjusted since, says so, and leaves later missions", async () => {
    const day = await played();
    await secondMission(day, "Ike");
    await day.send({ type: "character.adjust", character: "Voss", maxHits: 4, reason: "veteran" });
    const second = report(day, 2);
    expect((await day.preview(hit("Ike", 40, AMEND))).warnings).toEqual([
      expect.stringMatching(/Ike has played since .* today's sheet stands: 1 of 3 hits/),
    ]);
    expect(
      (
        await day.send(
          hits("Ike", 40, 41).map((one) => ({ ...one, ...AMEND })),
          hit("Voss", 40, AMEND),
        )
      ).warnings,
    ).toEqual([expect.stringMatching(/Voss has been adjusted by hand since, so today's sheet stands: 2 of 4/)]);
    expect([slipOf(day, "Ike").after.status, slipOf(day, "Voss").after.hits]).toEqual(["dead", 1]);
    expect([day.character("Ike").hits, day.character("Voss").hits]).toEqual([1, 2]);
    await day.send({ type: "note", text: "Checked.", mission: 2, reason: "audit" });
    expect(report(day, 2).game).toEqual(second.game);
  });

  test("reaches somebody who was only healed since, whose later slip stays as it was", async () => {
    const day = await played();
    await day.send(mission("Ike"), end(), heal("Ike", "Voss", ["JH"]), forced);
    const second = report(day, 2);
    await day.send(hit("Voss", 40, AMEND), { type: "note", text: "Checked.", mission: 2, reason: "audit" });
    expect(day.character("Voss").hits).toBe(2);
    expect(report(day, 2).game).toEqual(second.game);
    assertTablesAreTheFold(day.store);
  });

  test("made while its character is in the field does not touch them, and reaches them if they never played", async () => {
    const day = await played();
    await day.send(mission("Voss"), hit("Voss", 40, AMEND));
    expect([day.player("Voss").hits, day.character("Voss").hits]).toEqual([2, 2]);
    await day.send({ type: "void", event: day.player("Voss").checkIn.event });
    expect(day.character("Voss").hits).toBe(1);
  });

  test("reaches the check-in for the next mission, which cannot start with somebody whom it killed", async () => {
    const day = await played();
    await day.send({ type: "mission.create", name: "Dusk" }, join("Voss"), hit("Voss", 40, AMEND));
    expect(day.player("Voss").hits).toBe(1);
    expect((await day.send(hit("Voss", 41, AMEND))).warnings).toEqual([
      expect.stringMatching(/Voss is dead.*check-in to Dusk/),
    ]);
    await expect(day.send({ type: "mission.start", force: true })).rejects.toThrow(/Voss is dead/);
  });

  test("may make a check owed, which a marshal draws without touching the open aftermath's deck", async () => {
    const day = await played();
    await day.send({ type: "gear.trade", from: "Mara", to: "Ike", item: "revolver" }, mission("Nadia"), end());
    const { warnings } = await day.send(join("Mara", { replace: true, wear: ["flak-jacket"], ...AMEND }));
    expect(warnings).toEqual(["Mara has been looted of the Revolver (now with Ike)."]);
    expect(day.state().unfinished).toEqual([{ id: 1, name: "The Old Mill", held: 0, checksOwed: 1 }]);
    const [{ id: draw }] = (await day.asMarshal({ type: "checks.draw", mission: 1 })).draws;
    expect([day.state().unfinished, day.state().aftermath.table.unseen.program.length]).toEqual([[], 52]);
    await day.send(
      { type: "draw.strike", draw, ...AMEND },
      { ...check("Mara", "armour", "flak-jacket", "KS"), mission: 1 },
    );
    expect(day.character("Mara").gear).toMatchObject([{ item: "flak-jacket", condition: "broken" }]);
    expect(slipOf(day, "Mara").gear.map(({ after }) => after.condition)).toEqual(["broken", "ok"]);
    expect(report(day).amendments).toHaveLength(4);
    expect(day.core.archive.query("aftermath", "decks").flatMap(({ faults }) => faults)).toEqual([]);
    assertTablesAreTheFold(day.store);
  });

  test("goes by the names of that day, and its report by identity", async () => {
    const day = await played();
    await day.send({ type: "character.edit", character: "Mara", name: "Old Mara" }, create("Mara"));
    await secondMission(day, "Nadia");
    await day.send({ type: "mission.leave", character: "Mara", at: 30, ...AMEND });
    expect([day.character("Old Mara").status, day.character("Mara").status]).toEqual(["stable", "up"]);
    expect(report(day).participants[0]).toMatchObject({
      name: "Mara",
      id: day.character("Old Mara").id,
      withdrawn: 30,
    });
  });

  test("can add somebody whose character was made only later", async () => {
    const day = await played();
    await secondMission(day, "Nadia");
    await day.send(create("Zed"), join("Zed", AMEND), hit("Zed", 5, AMEND));
    expect([day.character("Zed").hits, slipOf(day, "Zed").after.hits]).toEqual([2, 2]);
    assertTablesAreTheFold(day.store);
  });
});

describe("a late hit waits on its own mission", () => {
  async function undelivered() {
    const day = field();
    await day.send(create("Ike"), create("Voss"), mission(join("Ike", { helmet: "h1" })));
    const helmet = day.helmet("h1");
    helmet.beat();
    day.wait(30);
    const kept = helmet.hit();
    day.wait(30);
    await day.send(end(), forced);
    return { day, helmet, kept };
  }

  async function expectHeld(day) {
    expect(report(day).held).toMatchObject([{ event: "h1:1:1", to: "Ike", at: 30 }]);
    await day.send({ type: "held.accept", event: "h1:1:1", reason: "it was late" });
    expect([day.character("Ike").hits, report(day).held]).toEqual([2, []]);
  }

  test("when the next one is cancelled", async () => {
    const { day, helmet, kept } = await undelivered();
    await day.send({ type: "mission.create", name: "Dusk" });
    expect(helmet.send(kept)).toBe(true);
    await day.send({ type: "mission.cancel" });
    expect(day.state().mission.held).toHaveLength(1);
    await expectHeld(day);
  });

  test("from two missions back, and holds up no other", async () => {
    const { day, helmet, kept } = await undelivered();
    await secondMission(day, "Voss");
    await day.send(mission("Voss"));
    helmet.send(kept);
    await day.send(end(), close);
    await expect(day.send({ type: "held.accept", event: "h1:1:1" })).rejects.toThrow(/needs a reason/);
    await expectHeld(day);
  });

  test.each([0, 1, 3])("after the Pi was off, and %i more missions began", async (count) => {
    const { day, helmet, kept } = await undelivered();
    day.reboot(3600);
    for (let played = 0; played < count; played++) {
      await secondMission(day, "Voss");
      await day.send({ type: "character.adjust", character: "Voss", hits: 3, reason: "rested" });
      if (played === 0) helmet.beat();
      day.reboot(600);
    }
    helmet.send(kept);
    await expectHeld(day);
  });

  test("when its helmet cannot say when it was", async () => {
    const { day } = await undelivered();
    await day.send({ type: "mission.create", name: "Dusk" });
    day.deliver({ type: "hit", helmet: "h1", kind: "native", stamp: { boot: 2, seq: 1, t: 500 } });
    expect(report(day).held).toMatchObject([{ to: "Ike", effect: expect.stringMatching(/cannot say when/) }]);
  });
});
