import { expect, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";
import { query } from "../support/database.ts";
import { create, join, MEDIC } from "../support/script.ts";
import { baseStation, emulatedHelmet } from "./emulated-helmet.ts";
import { shotBy } from "./pulses.ts";

const FRAMES = { voss: shotBy(13), ike: shotBy(21), own: shotBy(7) };

/** A daemon with a base station, and Mara checked in with h07. */
async function club(kind: string) {
  const station = await baseStation();
  // On a busy machine, two shots that the test keeps apart can reach the emulator together.
  const daemon = await startDaemon({ config: { serial: [{ path: station.port, kind }], rules: { echoMs: 0 } } });
  const { flash = "" } = kind === "radio" ? await daemon.api("/api/helmets", { id: "h07", kind }) : {};
  await daemon.send(
    ...[create("Mara", { hits: 3 }), create("Voss"), create("Ike", MEDIC)],
    { type: "mission.create", name: "Water Tower" },
    ...[join("Mara", { helmet: "h07", gun: 7 }), join("Voss", { gun: 13 }), join("Ike", { gun: 21 })],
  );
  const feed = async () => (await daemon.state()).mission.feed.toReversed();
  return { daemon, station, feed, settings: flash.split(" ").filter((word: string) => word.includes("=")) };
}

test("an Uno in QEMU falls out of range, loses its power, and agrees with its daemon and with no other", async () => {
  const [{ daemon, station, feed, settings }, neighbour] = [await club("radio"), await club("radio")];
  await neighbour.daemon.send({ type: "mission.start", force: true });
  const helmet = await emulatedHelmet("h07", settings, FRAMES, [station, neighbour.station]);
  const isLocked = () => helmet.locks.at(-1);
  const stored = () => query(daemon.data, "SELECT type FROM journal WHERE device = 'radio' AND held IS NULL").flat();
  const hitsScored = async () => (await feed()).filter(({ verdict }) => verdict === "scored");
  helmet.powerOn();
  await expect.poll(async () => (await daemon.state()).helmets).toMatchObject([{ silent: false, battery: 75 }]);

  // The lock shows when the helmet has heard of the pause, and so that it knows of the mission.
  await daemon.send({ type: "mission.start" }, { type: "mission.pause" });
  await expect.poll(isLocked).toBe(true);
  await daemon.send({ type: "mission.resume" });
  await expect.poll(isLocked).toBe(false);
  helmet.fire();
  await expect.poll(stored).toEqual(["shot"]);
  await expect.poll(helmet.saved).toBe(0);

  station.inRange = false;
  for (const [index, frame] of (["voss", "own", "ike", "voss"] as const).entries()) {
    expect(isLocked()).toBe(false);
    helmet.see(frame);
    await expect.poll(helmet.saved).toBe(index + 1);
  }
  await expect.poll(() => isLocked() && helmet.savedState().fell).toBe(true);
  helmet.setKey(21);
  await expect.poll(() => helmet.savedState().medic).toBe(21);

  helmet.powerOff();
  await daemon.kill();
  await daemon.start();
  helmet.setKey(0);
  helmet.locks.length = 0;
  helmet.powerOn();
  await expect.poll(helmet.saved).toBe(6);
  const polls = neighbour.station.chunksSent;
  await expect.poll(() => neighbour.station.chunksSent).toBeGreaterThan(polls + 3);
  expect([helmet.locks, helmet.saved()]).toEqual([[true], 6]);
  expect(await daemon.character("Mara")).toMatchObject({ status: "up", hitsTaken: 0 });

  station.inRange = true;
  await expect.poll(helmet.saved).toBe(0);
  expect(await daemon.character("Mara")).toMatchObject({ status: "bleeding", hitsTaken: 3 });
  const scored = await hitsScored();
  expect(scored).toMatchObject([2, 4, 5].map((seq) => ({ event: `h07:100:${seq}`, to: "Mara" })));
  expect(scored.map(({ by }) => by)).toEqual(["Voss", "Ike", "Voss"]);
  expect(stored()).toEqual(["shot", "hit", "hit", "hit", "hit", "touch", "release"]);
  expect((await daemon.state()).mission.participants[0].tendedBy).toBeUndefined();
  expect(helmet.locks).toEqual([true]);

  // The daemon stays the judge.
  await daemon.send({ type: "void", event: scored[2].event, reason: "A test shot" });
  await expect.poll(isLocked).toBe(false);
  await daemon.send({ type: "mission.end" });
  await expect.poll(async () => (await daemon.state()).mission.reasonsToWait).toEqual([]);

  expect(await neighbour.daemon.character("Mara")).toMatchObject({ status: "up", hitsTaken: 0 });
  expect((await neighbour.daemon.state()).helmets).toMatchObject([{ id: "h07", silent: true }]);
}, 240_000);

test("an Uno in QEMU that talks in text lines falls while its daemon is down, and is freed by a correction", async () => {
  const { daemon, station, feed } = await club("native");
  const helmet = await emulatedHelmet("h07", [], FRAMES, [station]);
  await daemon.send({ type: "mission.start", force: true });
  helmet.powerOn();
  await expect.poll(() => helmet.savedState().signal).toBe("play");

  await daemon.kill();
  for (const saved of [1, 2, 3]) {
    helmet.see("voss");
    await expect.poll(helmet.saved).toBe(saved);
  }
  await expect.poll(() => helmet.locks).toEqual([false, true]);
  await daemon.start();
  await expect.poll(helmet.saved).toBe(0);
  expect(await daemon.character("Mara")).toMatchObject({ status: "bleeding", hitsTaken: 3 });
  expect(helmet.locks).toEqual([false, true]);

  // A daemon that has restarted learns from the helmet's beat which events its status includes.
  await daemon.kill();
  await daemon.start();
  await daemon.send({
    type: "void",
    event: (await feed()).findLast(({ type }) => type === "hit").event,
    reason: "Stray",
  });
  await expect.poll(() => helmet.locks).toEqual([false, true, false]);
}, 240_000);
