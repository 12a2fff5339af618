import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { toLine } from "../../src/devices/native/lines.ts";
import { statusMessage } from "../../src/devices/native/messages.ts";
import { field } from "../support/field.ts";
import { create, join } from "../support/script.ts";
import { compile, execute, jsonLines, SANITIZED } from "./build.ts";
import { bytes } from "./compile.ts";
import { hit, receive, record, start } from "./console.ts";

let program: string;
beforeAll(async () => {
  program = await compile("console", SANITIZED);
});

const run = (...script: string[]) => jsonLines(execute(program, [], [start(), ...script]));
const shownAfter = (...script: string[]) => run(...script, "status").at(-1);
const status = (signal: string, hits: number, included = "") =>
  receive(`A1,status,h07,7,${signal},up,${hits},0,${included}`);
const ack = (seq: number, boot = 3) => receive(`A1,ack,h07,${boot},${seq}`);

test("out of range the helmet's count is the referee's after every hit, whatever the house rules", async () => {
  const rules = fc.record({
    echoMs: fc.constantFrom(0, 50, 200),
    hitGraceMs: fc.constantFrom(0, 0, 100, 1000),
    ricochetsCount: fc.boolean(),
  });
  const shot = fc.record({
    gap: fc.constantFrom(1, 25, 49, 50, 100, 600),
    by: fc.constantFrom("13", "14", "21", "h07", ""),
  });
  const played = fc.asyncProperty(rules, fc.array(shot, { minLength: 8, maxLength: 16 }), async (rules, shots) => {
    const day = field({ rules });
    const helmet = day.helmet("h07");
    await day.send(create("Mara", { hits: 4, gear: ["flak-jacket"] }), { type: "mission.create", name: "Quarry" });
    helmet.beat();
    await day.send(join("Mara", { helmet: "h07", gun: 21 }), { type: "mission.start" });
    const first = day.core.live.statusOf("h07");
    expect(first.armour).toBeGreaterThan(0);

    const [script, judged] = [[`wire ${bytes(`${toLine("h07", statusMessage(first))}\n`)}`], []];
    let now = 0;
    for (const { gap, by } of shots) {
      now += gap;
      day.wait(gap / 1000);
      helmet.send(helmet.hit(by || undefined));
      script.push(`clock ${now}`, record("hit", by), "status");
      const { signal, hits, armour } = day.core.live.statusOf("h07");
      judged.push({ signal: signal === "out" ? "down" : signal, hits, armour });
    }
    expect(run(...script)).toMatchObject(judged);
    day.store.close();
  });
  await fc.assert(played, { seed: 13, numRuns: 60 });
});

test.each(["idle", "pause"])("a hit while the signal is %s costs nothing, then or later", (signal) => {
  expect(shownAfter(status(signal, 1), hit, status("play", 1))).toMatchObject({ signal: "play", hits: 1 });
});

test("in a game that counts no hits, the helmet waits for the referee", () => {
  expect(shownAfter(status("play", 0), hit)).toMatchObject({ signal: "play" });
});

test("a status that leaves out the hit that felled does not free the gun, whether or not that was acknowledged", () => {
  const fallen = [status("play", 2, "3,0"), hit, ack(1), hit];
  for (const since of [[], [ack(2)], [ack(2), status("down", 0, "3,2")], ["reboot 4"]]) {
    expect(shownAfter(...fallen, ...since, status("play", 1, "3,1")), `${since}`).toMatchObject({ signal: "down" });
  }
  for (const included of ["3,0", "2,9", ""])
    expect(shownAfter(...fallen, status("play", 2, included)), included).toMatchObject({ signal: "down" });
});

test("a status that includes the hit corrects the count, and is not charged for it twice", () => {
  const fallen = [status("play", 1, "3,0"), hit];
  expect(shownAfter(...fallen, status("play", 1, "3,1"))).toMatchObject({ signal: "play", hits: 1, kept: 1 });
  expect(shownAfter(...fallen, "reboot 4", ack(1), status("play", 1, "4,0"))).toMatchObject({ signal: "play" });
});

test("a helmet whose hit changed nothing asks for a status in its next beat, and says what has been acknowledged", () => {
  const beats = run(status("play", 3, "3,0"), hit, ack(1), "wait 1000", status("play", 3, "3,1"), "wait 6000");
  expect(beats.map(({ message: { tag, acked } }) => [tag, acked])).toEqual([
    [undefined, 1],
    [7, 1],
  ]);
});

test("even a stale status pauses the game", () => {
  expect(shownAfter(status("play", 3, "3,0"), hit, ack(1), status("pause", 3, "3,0"))).toMatchObject({
    signal: "pause",
  });
});
