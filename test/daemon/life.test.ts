import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { AGREE_MS } from "../../src/referee/time/runs.ts";
import { aftermath, scratchFile, startDaemon } from "../support/daemon.ts";
import { query } from "../support/database.ts";
import { scratchFolder } from "../support/program.ts";
import { aid, cast, close, create, end, hit, join, MEDIC, mission } from "../support/script.ts";
import { outlast, untilClockShows } from "../support/time.ts";

test("a second daemon on the same data, or on a port in use, refuses to start and leaves the first alone", async () => {
  const daemon = await startDaemon();
  const listeners = ["--host", "127.0.0.1", "--mqtt-port", "0", "--http-port"];
  expect(await daemon.cli("serve", ...listeners, "0")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("already running"),
  });
  const other = await aftermath("serve", ...listeners, `${daemon.httpPort}`, "--data", scratchFolder());
  expect(other).toMatchObject({ status: 1, stderr: expect.stringContaining("another program has that port") });
  expect((await fetch(`${daemon.url}/healthz`)).status).toBe(200);
});

test("SIGTERM stops it cleanly, with a screen and a helmet connected", async () => {
  const daemon = await startDaemon();
  await daemon.helmet("h1");
  await daemon.request("/api/live");
  await daemon.send(create("Mara"));
  expect(await daemon.stop()).toBe(0);
  expect(existsSync(joinPath(daemon.data, "aftermath.db-wal"))).toBe(false);
  expect((await daemon.cli("status")).stdout).toMatch(/Mara +up +3 of 3/);
});

test("a script that is stored while the daemon runs shows at once, and the daemon carries its mission on", async () => {
  const daemon = await startDaemon();
  expect((await daemon.cli("replay", scratchFile("a.jsonl", [...cast({ Mara: {} }), hit("Mara", 600)]))).status).toBe(
    0,
  );
  await daemon.send(hit("Mara"));
  const { mission: running, characters } = await daemon.state();
  expect([characters[0].hits, Math.floor(running.clock / 100)]).toEqual([1, 6]);
  const hurried = await daemon.cli("replay", scratchFile("b.jsonl", [end(9000)]));
  expect(hurried).toMatchObject({ status: 1, stderr: expect.stringContaining("has not come yet") });
});

test("on a full disk nothing is acknowledged and the board says so; with room again, every hit counts once", async () => {
  const daemon = await startDaemon();
  const helmet = await daemon.helmet("h1");
  await daemon.send(create("Mara", { hits: 9 }), ...mission(join("Mara", { helmet: "h1" })));
  const limitFilesTo = (bytes) => execFileSync("prlimit", ["--pid", `${daemon.pid()}`, `--fsize=${bytes}:`]);
  limitFilesTo(statSync(joinPath(daemon.data, "aftermath.db-wal")).size);
  await untilClockShows(daemon, 0.2);
  helmet.hit();
  await expect
    .poll(async () => (await daemon.state()).troubles)
    .toMatchObject([{ source: "storage", text: /disk is full/ }]);
  await expect(daemon.send(hit("Mara", undefined, { id: "tap" }))).rejects.toThrow(/^507/);
  expect([
    helmet.pending,
    (await daemon.character("Mara")).hits,
    (await fetch(`${daemon.url}/healthz`)).status,
  ]).toEqual([1, 9, 503]);

  limitFilesTo("unlimited");
  await expect.poll(() => helmet.pending).toBe(0);
  await daemon.send(hit("Mara", undefined, { id: "tap" }));
  expect([(await daemon.character("Mara")).hits, (await daemon.state()).troubles]).toEqual([7, []]);
  expect(daemon.output.stderr.match(/nothing can be stored/g)).toHaveLength(1);
});

test("started on a full disk, it serves, says why there is no pairing link, and still stops cleanly", async () => {
  const daemon = await startDaemon();
  for (const name of ["Mara", "Ike", "Voss"]) await daemon.send(create(name));
  await daemon.kill();
  const full = statSync(joinPath(daemon.data, "aftermath.db-wal")).size;
  await daemon.start({ under: ["prlimit", `--fsize=${full}:`] });
  await expect.poll(() => daemon.output.stderr).toMatch(/disk is full.*aftermath pair/);
  expect((await daemon.state()).characters).toHaveLength(3);
  expect(await daemon.stop()).toBe(0);
});

test("while another program holds the database, the daemon answers, says so in time, and then loses nothing", async () => {
  const daemon = await startDaemon();
  await daemon.send(...cast({ Mara: {} }));
  const browser = new Database(joinPath(daemon.data, "aftermath.db"));
  browser.exec("BEGIN IMMEDIATE");
  const waiting = daemon.send(hit("Mara"));
  await expect.poll(async () => (await daemon.request("/metrics")).text()).toContain("aftermath_queue_waiting 1");
  expect((await daemon.character("Mara")).hits).toBe(3);
  browser.exec("COMMIT");
  await waiting;
  browser.exec("BEGIN IMMEDIATE");
  await expect(daemon.send(hit("Mara"))).rejects.toThrow(/Another program has locked/);
  browser.close();
  await expect.poll(async () => (await daemon.state()).troubles).toEqual([]);
  expect((await daemon.character("Mara")).hits).toBe(2);
});

test("after a reboot the real daemon takes the gap from a helmet", async () => {
  const daemon = await startDaemon();
  const helmet = await daemon.helmet("h1", { beatMs: 200 });
  await daemon.send(create("Mara"), ...mission(join("Mara", { helmet: "h1" })));
  const [asked, { clock }, answered] = [performance.now(), (await daemon.state()).mission, performance.now()];
  // A clock is believed once two of its messages agree.
  await expect.poll(() => query(daemon.data, "SELECT segments ->> '$[0].confirmed' FROM helmet_boots")).toEqual([[1]]);
  await daemon.kill();
  // This is all that a reboot leaves for the daemon to see: the monotonic clock that it stood on is gone.
  query(daemon.data, "UPDATE clock SET boot = 'the boot before', base = base - 1e7");
  await outlast(AGREE_MS);
  helmet.hit();
  const [earliest, latest] = [answered, asked].map((time) => clock + (performance.now() - time) / 1000);
  await outlast(AGREE_MS);
  await daemon.start();
  await expect.poll(() => helmet.pending).toBe(0);
  await expect
    .poll(async () => (await daemon.state()).mission)
    .toMatchObject({ held: [], restart: { source: "helmets" } });
  const scored = (await daemon.state()).mission.feed.find(({ verdict }) => verdict === "scored");
  expect(scored.at).toBeGreaterThan(earliest - 1);
  expect(scored.at).toBeLessThan(latest + 1);
});

test("a wall clock that jumps years either way changes no outcome, and the date comes from a referee's phone", async () => {
  const offset = scratchFile("faketime", "-20y");
  const under = ["faketime", "-m", "--exclude-monotonic", "-f", "+0", "env", "-u", "FAKETIME"];
  const daemon = await startDaemon({ under, env: { FAKETIME_TIMESTAMP_FILE: offset, FAKETIME_NO_CACHE: "1" } });
  const helmet = await daemon.helmet("h1");
  await daemon.send(
    create("Mara", { hits: 1 }),
    create("Doc", MEDIC),
    create("Ike"),
    ...mission("Mara", "Doc", join("Ike", { helmet: "h1" })),
  );
  await daemon.send(hit("Mara"), aid("Doc", "Mara"));
  const thisYear = new Date().getFullYear();
  expect(Number.parseInt((await daemon.state()).mission.date, 10)).toBeLessThan(thisYear - 18);

  for (const jump of ["+9y", "-30y"]) {
    writeFileSync(offset, jump);
    await untilClockShows(daemon, (await daemon.state()).mission.clock + 1.2);
    helmet.hit();
    await expect.poll(() => helmet.pending).toBe(0);
    const { mission: now, camp } = await daemon.state();
    expect([now.participants[0].status, now.clock > 1 && now.clock < 119, camp.fallen]).toEqual(["bleeding", true, []]);
    await daemon.kill();
    await daemon.start();
  }
  await daemon.request("/api/commands", { body: end(), headers: { "x-local-time": "2040-06-01T12:00:00" } });
  await daemon.send({ ...close, force: true });
  expect((await daemon.state()).characters.map(({ status, hits }) => `${status} ${hits}`)).toEqual([
    "dead 0",
    "up 3",
    "up 1",
  ]);
  expect((await daemon.api("/api/missions/1")).date).toMatch(/^2040-06-01T11:5/);
});

test("the demo plays through the broker in a folder of its own, and leaves nothing behind", async () => {
  const real = scratchFolder();
  const daemon = await startDaemon({ data: real, args: ["--demo"] });
  await expect
    .poll(async () => (await daemon.state()).mission.feed.some(({ helmet, verdict }) => helmet && verdict === "scored"))
    .toBe(true);
  expect(await daemon.stop()).toBe(0);
  expect([readdirSync(real), existsSync(daemon.data)]).toEqual([[], false]);
});

test("the demo of Skirmish scores", async () => {
  const daemon = await startDaemon({ args: ["--demo", "skirmish"] });
  await expect.poll(async () => (await daemon.state()).mission.score.Red).toBeGreaterThan(0);
  expect(await daemon.stop()).toBe(0);
});
