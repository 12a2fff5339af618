import { expect, test } from "vitest";
import { hitRows } from "../../src/referee/views/hits.ts";
import { field } from "../support/field.ts";
import { close, create, end, mission } from "../support/script.ts";

/** Mara was hit 200 s before a tap that came 10 s after the Pi restarted, and her mission of 300 s had closed. */
async function tappedAcrossAnOutage() {
  const day = field();
  await day.send(create("Mara"), mission("Mara"));
  day.wait(300);
  await day.send(end(), { ...close, force: true });
  day.reboot(100);
  day.wait(10);
  await day.send({ type: "hit", target: "Mara", agoMs: 200_000 }, { type: "mission.create", name: "Next" });
  return day;
}

test("the stored hits of a closed mission follow a held tap each time that the outage's length moves it", async () => {
  const day = await tappedAcrossAnOutage();
  for (const seconds of [100, 130]) {
    await day.send({ type: "mission.gap", seconds });
    const stored = day.core.archive.hits(1);
    expect(stored).toMatchObject([{ at: expect.closeTo(300 + seconds + 10 - 200, 1), verdict: "held" }]);
    expect(stored).toMatchObject([...hitRows(day.core.referee.missions.numbered(1))].map(({ at }) => ({ at })));
  }
});

test("a sheet follows a counted tap that the outage's length moves out of play, and back", async () => {
  const day = await tappedAcrossAnOutage();
  await day.send({ type: "mission.gap", seconds: 100 });
  await day.send({ type: "held.accept", event: day.core.archive.hits(1)[0].event, mission: 1, reason: "She was hit" });
  for (const [seconds, hits] of [
    [300, 3],
    [100, 2],
  ]) {
    await day.send({ type: "mission.gap", seconds });
    expect(day.core.archive.characters()).toMatchObject([{ name: "Mara", hits }]);
  }
});
