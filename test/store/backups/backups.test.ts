import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, readlinkSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { makeBackup } from "../../../src/store/backups/make.ts";
import { MIGRATIONS } from "../../../src/store/migrations/migrations.ts";
import { aftermath, BIN, scratchFile, startDaemon } from "../../support/daemon.ts";
import {
  backupsOf,
  CLOSE,
  databaseOf,
  firstVersion,
  MARA,
  namesIn,
  newData,
  play,
  playedOnce,
  sql,
  startBackupsOf,
  stateIn,
  succeed,
  untilAftermath,
  usbStick,
  wholeMission,
} from "../../support/site.ts";

test("the backup made at a mission's close, downloaded and restored in an empty folder, gives the same state and printouts", async () => {
  const daemon = await startDaemon();
  await daemon.send(MARA, ...wholeMission());
  await expect.poll(() => backupsOf(daemon.data)).toHaveLength(1);
  const latest = async () => (await daemon.api("/api/backups")).backups[0];
  await expect.poll(latest).toMatchObject({ reason: "mission", mission: "Water Tower", secret: false, damaged: false });
  const backup = await latest();

  const download = await daemon.request(`/api/backups/${backup.name}`);
  const elsewhere = newData();
  await succeed("restore", scratchFile("saved.db", new Uint8Array(await download.arrayBuffer())), "--data", elsewhere);
  expect(await stateIn(elsewhere)).toEqual(await stateIn(daemon.data));
  expect((await stateIn(elsewhere)).characters).toHaveLength(1);
  const printed = async (data) => {
    const pdf = scratchFile("mission.pdf", "");
    await succeed("print", "--out", pdf, "--data", data);
    return execFileSync("pdftotext", ["-layout", pdf, "-"], { encoding: "utf8" });
  };
  expect(await printed(elsewhere)).toContain("Water Tower");
  expect(await printed(elsewhere)).toBe(await printed(daemon.data));
});

test("a daemon that is stopped straight after the close still makes the backup", async () => {
  const daemon = await startDaemon();
  await daemon.send(MARA, ...wholeMission());
  process.kill(daemon.pid(), "SIGTERM");
  await expect.poll(() => daemon.output.stderr).toContain("stopped");
  expect(backupsOf(daemon.data)).toHaveLength(1);
});

test("a backup that a power cut forestalled is made at the next start", async () => {
  const data = await playedOnce();
  await play(data, wholeMission("Quarry"));
  rmSync(backupsOf(data)[1]);
  await startDaemon({ data });
  await expect.poll(() => backupsOf(data)[1]).toMatch(/-mission-2\.db$/);
});

const STARTS = "SELECT count(*) FROM journal WHERE type = 'start'";

test("a start backs up what has changed: a mission's, and the daemon's", async () => {
  const daemon = await startDaemon();
  const restart = () => daemon.stop().then(() => daemon.start());
  const starts = (name) => sql(join(daemon.data, "backups", name), (db) => db.prepare(STARTS).pluck().get());
  await daemon.send(MARA);
  await restart();
  await expect.poll(() => startBackupsOf(daemon.data)).toHaveLength(1);
  await restart();
  // Backups are made in turn, so one for that start would come before this.
  await daemon.api("/api/backups", {});
  expect(startBackupsOf(daemon.data)).toHaveLength(1);
  await daemon.send(...untilAftermath().slice(0, 3));
  await expect.poll(() => startBackupsOf(daemon.data).map(starts)).toEqual([0, 1]);
});

test("a replay backs up only when it closes a mission", async () => {
  const data = newData();
  await play(data, [MARA, ...untilAftermath()]);
  expect(backupsOf(data)).toEqual([]);
  for (const command of CLOSE) await play(data, [command]);
  await play(data, [{ type: "character.create", name: "Voss" }]);
  expect(backupsOf(data)).toEqual([expect.stringMatching(/-0001-.*-mission-1\.db$/)]);
});

test("rotation keeps the latest though the clock runs backwards, and backups by hand push no mission's out", async () => {
  const data = await playedOnce();
  for (const year of [2040, 2031, 1970, 1969]) makeBackup(data, { reason: "manual", date: `${year}-01-01T00:00` }, 2);
  expect(backupsOf(data).map((path) => basename(path).slice(17))).toEqual([
    expect.stringMatching(/^0001-.*-mission-1/),
    "0004-1970-01-01T0000-manual.db",
    "0005-1969-01-01T0000-manual.db",
  ]);
});

test("backups asked for all at once, while the daemon writes, each get a file", async () => {
  const daemon = await startDaemon();
  await daemon.send(MARA);
  const paths = await Promise.all(
    [1, 2, 3].map(() => succeed("backup", "--data", daemon.data)).concat(daemon.api("/api/backups", {})),
  );
  expect(backupsOf(daemon.data)).toHaveLength(4);
  expect(sql(paths[0], (db) => db.prepare("SELECT name FROM characters").pluck().all())).toEqual(["Mara"]);
});

test("a folder with no campaign is not backed up", async () => {
  expect(await aftermath("backup", "--data", newData())).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no campaign"),
  });
});

test("a database of the first version is backed up as it was, and then migrated", async () => {
  const data = firstVersion();
  await stateIn(data);
  await stateIn(data);
  const read = (db) => [
    db.pragma("user_version", { simple: true }),
    db.prepare("SELECT name FROM players").pluck().get(),
  ];
  expect(backupsOf(data).map((path) => sql(path, read))).toEqual([[1, "Ada"]]);
  expect(sql(databaseOf(data), read)).toEqual([MIGRATIONS.length, "Ada"]);
});

test("a database is not migrated while its backup cannot be made", async () => {
  const data = firstVersion();
  writeFileSync(join(data, "backups"), "in the way");
  expect((await aftermath("status", "--data", data)).status).toBe(1);
  expect(sql(databaseOf(data), (db) => db.pragma("user_version", { simple: true }))).toBe(1);
});

test("a backup that fails is a trouble on the screens until one succeeds", async () => {
  const daemon = await startDaemon();
  const obstacle = join(daemon.data, "backups", "aftermath-unfinished.tmp");
  mkdirSync(obstacle, { recursive: true });
  await daemon.send(MARA, ...wholeMission());
  await expect.poll(async () => (await daemon.state()).troubles).toMatchObject([{ source: "backup" }]);
  rmSync(obstacle, { recursive: true });
  await daemon.api("/api/backups", {});
  expect((await daemon.state()).troubles).toEqual([]);
});

test("a backup's process outlasts Ctrl-C, and one that is killed is a trouble", async () => {
  const daemon = await startDaemon();
  const lock = new Database(join(daemon.data, "backup.lock"));
  onTestFinished(() => void lock.close());
  lock.exec("BEGIN EXCLUSIVE");
  const refused = expect(daemon.api("/api/backups", {})).rejects.toThrow("The backup was cut short (SIGKILL).");
  const waitingForLock = () =>
    (readFileSync(`/proc/${daemon.pid()}/task/${daemon.pid()}/children`, "utf8").match(/\d+/g) ?? []).find((pid) =>
      readdirSync(`/proc/${pid}/fd`).some((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`).endsWith("backup.lock")),
    );
  const pid = Number(await vi.waitFor(() => waitingForLock() ?? expect.unreachable(), 30_000));
  for (const signal of ["SIGINT", "SIGKILL"]) process.kill(pid, signal);
  await refused;
  expect((await daemon.state()).troubles).toMatchObject([{ text: expect.stringContaining("cut short (SIGKILL)") }]);
});

test("a backups folder that cannot be read is a trouble, and does not stop the game", async () => {
  const data = await playedOnce();
  rmSync(join(data, "backups"), { recursive: true });
  writeFileSync(join(data, "backups"), "in the way");
  const daemon = await startDaemon({ data });
  await expect.poll(async () => (await daemon.state()).troubles).toMatchObject([{ source: "backup" }]);
});

test("a missing stick is a trouble, its mount point stays empty, and it is caught up once it is in", async () => {
  const stick = usbStick();
  const daemon = await startDaemon({ config: { backups: { secondFolder: stick.folder } } });
  await daemon.send(MARA, ...wholeMission());
  expect(await daemon.cli("backup")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("Plug the USB stick in"),
  });
  await expect.poll(() => backupsOf(daemon.data)).toHaveLength(2);
  expect((await daemon.state()).troubles).toMatchObject([{ source: "backup" }]);
  expect(readdirSync(stick.folder)).toEqual([]);

  stick.plug();
  await expect.poll(async () => (await daemon.state()).troubles).toEqual([]);
  await expect.poll(() => namesIn(stick.disk)).toEqual(backupsOf(daemon.data).map((path) => basename(path)));
});

test("copies that are empty or cut short are made again, at the start and whenever the stick comes back", async () => {
  const stick = usbStick();
  stick.plug();
  const data = await playedOnce();
  const [original] = backupsOf(data);
  const copy = join(stick.disk, basename(original));
  for (const empty of [copy, copy.replace("-0001-", "-0000-")]) writeFileSync(empty, "");
  const config = { backups: { secondFolder: stick.folder } };
  const doctor = await aftermath("doctor", "--data", data, "--config", scratchFile("config.yaml", config));
  expect(doctor.stdout).toContain("lacks 1 backup");
  const daemon = await startDaemon({ data, config });
  const expectMended = async () => {
    await expect.poll(async () => (await daemon.api("/api/backups")).backups.at(-1).copied).toBe(true);
    expect([namesIn(stick.disk), readFileSync(copy).equals(readFileSync(original))]).toEqual([[basename(copy)], true]);
  };
  await expectMended();

  stick.pull();
  await expect.poll(async () => (await daemon.state()).troubles).toMatchObject([{ source: "backup" }]);
  writeFileSync(copy, readFileSync(copy).subarray(0, 8192));
  stick.plug();
  await expectMended();
});

test("a copy is synced under its own name, without which it is empty on a FAT stick that is pulled", async () => {
  const stick = usbStick();
  stick.plug();
  const [config, trace] = [
    scratchFile("config.yaml", { backups: { secondFolder: stick.folder } }),
    scratchFile("trace", ""),
  ];
  const command = [process.execPath, BIN, "backup", "--data", await playedOnce(), "--config", config];
  const name = basename(
    execFileSync("strace", ["-fy", "-e", "fsync", "-o", trace, ...command], { encoding: "utf8" }).trim(),
  );
  expect(readFileSync(trace, "utf8")).toContain(`<${join(stick.disk, name)}>`);
});

test("the stick is rotated too, but another campaign's backups on it are left alone", async () => {
  const stick = usbStick();
  stick.plug();
  const config = ["--config", scratchFile("config.yaml", { backups: { secondFolder: stick.folder, keep: 1 } })];
  const [old, fresh] = [newData(), newData()];
  await play(old, [MARA, ...wholeMission()], ...config);
  await play(fresh, [MARA, ...wholeMission()], ...config);
  await play(fresh, wholeMission("Quarry"), ...config);
  expect(namesIn(stick.disk)).toEqual([...backupsOf(old), ...backupsOf(fresh)].map((path) => basename(path)).sort());
  expect(namesIn(stick.disk)).toHaveLength(2);
});

test("a backup with the deck on the table leaves neither by download nor by stick until the close", async () => {
  const stick = usbStick();
  stick.plug();
  const daemon = await startDaemon({ config: { backups: { secondFolder: stick.folder } } });
  const before = await daemon.api("/api/backups", {});
  await daemon.send(MARA, ...untilAftermath());
  const during = basename((await daemon.cli("backup")).stdout.trim());
  const salt = sql(databaseOf(daemon.data), (db) => db.prepare("SELECT salt FROM decks").pluck().get());
  expect(readFileSync(join(daemon.data, "backups", during), "latin1")).toContain(salt);

  await expect(daemon.api(`/api/backups/${during}`)).rejects.toThrow("secret-deck");
  expect((await daemon.request(`/api/backups/${before.name}`)).status).toBe(200);
  await expect.poll(() => namesIn(stick.disk)).toEqual([before.name]);

  await daemon.send(...CLOSE);
  expect((await daemon.request(`/api/backups/${during}`)).status).toBe(200);
  await expect.poll(() => namesIn(stick.disk)).toHaveLength(3);

  // Going back into the aftermath makes the same deck secret again, in the later backup too.
  await daemon.stop();
  await succeed("restore", join(daemon.data, "backups", during), "--data", daemon.data);
  await daemon.start();
  await expect(daemon.api(`/api/backups/${basename(backupsOf(daemon.data)[2])}`)).rejects.toThrow("secret-deck");
});

test("only a referee may download, and only a backup", async () => {
  const daemon = await startDaemon({ data: await playedOnce() });
  const marshal = await daemon.tokenOf("marshal");
  const path = `/api/backups/${basename(backupsOf(daemon.data)[0])}`;
  expect((await daemon.request(path, { headers: { authorization: `Bearer ${marshal}` } })).status).toBe(403);
  expect((await daemon.request("/api/backups/..%2Faftermath.db")).status).toBe(404);
});

test("no data file can be read by other users, even in a folder that is open to them", async () => {
  const data = firstVersion();
  await succeed("restore", await succeed("backup", "--data", data), "--data", data);
  const daemon = await startDaemon({ data });
  await daemon.api("/api/backups", {});
  const open = readdirSync(data, { recursive: true }).filter((name) => statSync(join(data, `${name}`)).mode & 0o077);
  // The test itself wrote that one, and its folder is private.
  expect(open).toEqual(["replaced-1/aftermath.db"]);

  const copiedByHand = firstVersion();
  await startDaemon({ data: copiedByHand });
  for (const name of readdirSync(copiedByHand)) expect(statSync(join(copiedByHand, name)).mode & 0o077, name).toBe(0);
});
