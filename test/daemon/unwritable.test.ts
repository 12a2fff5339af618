import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { plainClient, tasmotaShot } from "../devices/bench.ts";
import { startDaemon } from "../support/daemon.ts";
import { query } from "../support/database.ts";
import { create, join, mission } from "../support/script.ts";
import { databaseOf } from "../support/site.ts";
import { watch } from "../support/stream.ts";
import { untilClockShows } from "../support/time.ts";

/** A running mission, with Mara on a native helmet and Tas on a Tasmota board. */
async function inPlay() {
  const daemon = await startDaemon();
  const helmet = await daemon.helmet("h1");
  const board = await plainClient(daemon.mqttUrl, await daemon.api("/api/helmets", { id: "t1", kind: "tasmota" }));
  await daemon.send(create("Mara"), create("Tas", { hits: 9 }));
  await daemon.send(...mission(join("Mara", { helmet: "h1" }), join("Tas", { helmet: "t1" })));
  const as = (token) => (body) =>
    daemon.request("/api/commands", { body, headers: { authorization: `Bearer ${token}` } });
  const limitFilesTo = (bytes) => execFileSync("prlimit", ["--pid", `${daemon.pid()}`, `--fsize=${bytes}:`]);
  return {
    ...{ daemon, helmet, as },
    waitingFile: joinPath(daemon.data, "waiting.json"),
    async shoot(gun) {
      board.publish("tele/t1/RESULT", tasmotaShot(gun));
      await board.publishAsync("stat/t1/POWER", "", { qos: 1 });
    },
    /** Each gives the function that mends it. */
    "another program's lock"() {
      const other = new Database(databaseOf(daemon.data));
      onTestFinished(() => void other.close());
      other.exec("BEGIN IMMEDIATE");
      return () => other.close();
    },
    "a full disk"() {
      limitFilesTo(0);
      return () => limitFilesTo("unlimited");
    },
  };
}

test.each([
  ["referee", "another program's lock"],
  ["marshal", "another program's lock"],
  ["referee", "a full disk"],
  ["marshal", "a full disk"],
])("a %s's pause under %s stops play at once, and is stored later with its own time and id", async (role, fault) => {
  const field = await inPlay();
  const { daemon, helmet, shoot, as } = field;
  const [send, sendAsDisplay] = [as(await daemon.tokenOf(role)), as(await daemon.tokenOf("display"))];
  const { events } = await watch(daemon.url, { authorization: `Bearer ${daemon.token}` });
  const mend = field[fault]();
  expect((await sendAsDisplay({ type: "mission.pause" })).status).toBe(403);
  await shoot(1);
  await untilClockShows(daemon, (await daemon.state()).mission.clock + 0.005);
  const pause = { type: "mission.pause", id: "stop", at: (await daemon.state()).mission.clock };
  const answer = { event: "stop", warnings: [expect.stringContaining("not stored yet")] };
  expect(await (await send(pause)).json()).toEqual(answer);
  expect(await (await send(pause)).json()).toEqual(answer);
  await expect.poll(() => helmet.status.signal).toBe("pause");
  await expect
    .poll(() => events.findLast(({ name }) => name === "state").data)
    .toMatchObject({
      mission: { phase: "paused" },
      troubles: expect.arrayContaining([expect.objectContaining({ code: "pause-unstored" })]),
    });
  await shoot(2);
  await expect(daemon.send({ type: "mission.resume" })).rejects.toThrow(/^507/);
  expect([(await daemon.state()).mission.phase, helmet.status.signal]).toEqual(["paused", "pause"]);

  mend();
  await expect.poll(async () => (await daemon.state()).troubles).toEqual([]);
  expect(await (await send(pause)).json()).toEqual({ event: "stop" });
  expect(query(daemon.data, "SELECT event, held FROM journal WHERE type = 'pause'")).toEqual([["stop", null]]);
  expect((await daemon.state()).mission).toMatchObject({ phase: "paused", clock: pause.at });
  expect((await daemon.character("Tas")).hitsTaken).toBe(1);
  const phases = events.flatMap(({ name, data }) => (name === "state" ? [data.mission.phase] : []));
  expect(phases.slice(phases.indexOf("paused"))).not.toContain("running");

  // The retry of a pause that is stored and over stops nothing.
  await daemon.send({ type: "mission.resume" });
  field[fault]();
  await send(pause);
  expect((await daemon.state()).mission.phase).toBe("running");
});

test("a pause under a lock outlasts a kill, and a restart under that lock", async () => {
  const field = await inPlay();
  const { daemon } = field;
  const mend = field["another program's lock"]();
  await daemon.send({ type: "mission.pause" });
  const { clock } = (await daemon.state()).mission;
  await daemon.kill();
  await daemon.start();
  expect((await daemon.state()).mission).toMatchObject({ phase: "paused", clock });
  mend();
  await expect.poll(() => existsSync(field.waitingFile)).toBe(false);
  expect((await daemon.state()).mission).toMatchObject({ phase: "paused", clock });
});

test("a stop under a lock fails and says so, and the next start stores what waited once, at its own time", async () => {
  const field = await inPlay();
  const { daemon, shoot, waitingFile } = field;
  const mend = field["another program's lock"]();
  await shoot(1);
  await shoot(2);
  const { clock } = (await daemon.state()).mission;
  expect(await daemon.stop()).toBe(1);
  expect(daemon.output.stderr).toContain("for the next start to store: 2 hits");
  mend();
  copyFileSync(waitingFile, `${waitingFile}.copy`);
  await daemon.start();
  const hits = (await daemon.state()).mission.feed.filter(({ type }) => type === "hit");
  expect(hits.map(({ verdict, at }) => [verdict, at <= clock])).toEqual(Array(2).fill(["scored", true]));

  // As after a crash between the commit and the file's removal.
  await daemon.kill();
  copyFileSync(`${waitingFile}.copy`, waitingFile);
  await daemon.start();
  expect([(await daemon.character("Tas")).hitsTaken, existsSync(waitingFile)]).toEqual([2, false]);
  expect(await daemon.stop()).toBe(0);
});

test("after a reboot, a hit that was set aside is held and the pause stands", async () => {
  const field = await inPlay();
  const { daemon, shoot, waitingFile } = field;
  const mend = field["another program's lock"]();
  await shoot(1);
  await daemon.send({ type: "mission.pause" });
  await daemon.kill();
  mend();
  query(daemon.data, "UPDATE clock SET boot = 'the boot before'");
  writeFileSync(waitingFile, JSON.stringify({ ...JSON.parse(readFileSync(waitingFile, "utf8")), boot: "before" }));
  await daemon.start();
  expect((await daemon.state()).mission).toMatchObject({ phase: "paused", held: [{ helmet: "t1" }] });
});

test("a stop waits for a lock that soon ends", async () => {
  const field = await inPlay();
  const mend = field["another program's lock"]();
  await field.shoot(1);
  const stopped = field.daemon.stop();
  // It closes its port before it stores what waits.
  await expect.poll(() => fetch(`${field.daemon.url}/healthz`).catch(() => "closed")).toBe("closed");
  mend();
  expect(await stopped).toBe(0);
  expect(query(field.daemon.data, "SELECT helmet FROM journal WHERE type = 'hit'")).toEqual([["t1"]]);
});

test("a stop on a disk with no room at all fails, and the log lists each hit that is lost", async () => {
  const field = await inPlay();
  field["a full disk"]();
  await field.shoot(13);
  expect(await field.daemon.stop()).toBe(1);
  expect(field.daemon.output.stderr).toMatch(/"helmet":"t1".*"by":"13".*"at":[\d.]+,"msg":"this was not stored"/);
  expect(field.daemon.output.stderr).toContain("to be entered by hand: 1 hit");
});
