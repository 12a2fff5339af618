import { existsSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKED_AT_ONCE_BYTES } from "../../src/store/open.ts";
import { aftermath, scratchFile, startDaemon } from "../support/daemon.ts";
import {
  backupsOf,
  databaseOf,
  digest,
  MARA,
  newData,
  play,
  playedOnce,
  sql,
  stateIn,
  succeed,
  wholeMission,
} from "../support/site.ts";

const serve = (data) =>
  aftermath("serve", "--data", data, "--host", "127.0.0.1", "--http-port", "0", "--mqtt-port", "0");

function spoilTable(file, table = "history") {
  const page = sql(file, (db) => db.prepare("SELECT rootpage FROM sqlite_schema WHERE name = ?").pluck().get(table));
  writeFileSync(file, readFileSync(file).fill(0x5a, (page - 1) * 4096, page * 4096));
}

function enlarge(file) {
  sql(file, (db) => db.exec(`CREATE TABLE ballast AS SELECT zeroblob(${CHECKED_AT_ONCE_BYTES})`));
}

const HARMS = {
  "is garbage": (file) => writeFileSync(file, "Not a database at all. ".repeat(500)),
  "is cut in half": (file) => truncateSync(file, readFileSync(file).length / 2),
  "has no bytes": (file) => truncateSync(file),
  "has one byte": (file) => truncateSync(file, 1),
  "has a bad page": (file) => spoilTable(file),
  "is large and has a bad page that start-up reads": (file) => {
    enlarge(file);
    spoilTable(file, "missions");
  },
};

test.each(Object.entries(HARMS))(
  "a database that %s is left alone, and the backup that is named mends it",
  async (_, harm) => {
    const data = await playedOnce();
    const state = await stateIn(data);
    harm(databaseOf(data));
    const before = digest(databaseOf(data));

    const { status, stderr } = await serve(data);
    expect([status, digest(databaseOf(data))]).toEqual([1, before]);
    expect((await aftermath("backup", "--data", data)).status).toBe(1);
    await succeed(.../aftermath (restore .*)/.exec(stderr)[1].split(" "));
    expect(await stateIn(data)).toEqual(state);
    expect(digest(join(data, "replaced-1", "aftermath.db"))).toBe(before);
  },
);

test("a database that has vanished from beside its backups is not started afresh", async () => {
  const data = await playedOnce();
  rmSync(databaseOf(data));
  expect((await serve(data)).stderr).toContain(`is missing. Restore the newest sound backup`);
  expect(existsSync(databaseOf(data))).toBe(false);
});

test("an empty file with no past is a new campaign", async () => {
  const data = newData();
  mkdirSync(data);
  writeFileSync(databaseOf(data), "");
  expect((await stateIn(data)).characters).toEqual([]);
});

test("a backup that is damaged too is passed over", async () => {
  const data = await playedOnce();
  await play(data, wholeMission("Quarry"));
  const [older, newer] = backupsOf(data);
  for (const file of [newer, databaseOf(data)]) spoilTable(file);
  expect((await serve(data)).stderr).toContain(`aftermath restore ${older}`);
});

test("a bad page deep in a large database is found while the game goes on, and no backup is lost to it", async () => {
  const data = await playedOnce();
  const backups = backupsOf(data);
  enlarge(databaseOf(data));
  spoilTable(databaseOf(data), "ballast");
  const daemon = await startDaemon({ data, config: { backups: { keep: 1 } } });
  await expect
    .poll(async () => (await daemon.state()).troubles)
    .toEqual([{ source: "storage", text: expect.stringContaining(`aftermath restore ${backups[0]}`) }]);
  await daemon.send(...wholeMission("Quarry"));
  await expect(daemon.api("/api/backups", {})).rejects.toThrow("damaged-database");
  expect(backupsOf(data)).toEqual(backups);
});

/** A data folder whose latest writes are only in its WAL. */
async function killedWithWal(lastly = (_db) => {}) {
  const daemon = await startDaemon({ data: await playedOnce() });
  await daemon.send({ ...MARA, name: "Voss" });
  sql(databaseOf(daemon.data), lastly);
  await daemon.kill();
  const files = [databaseOf(daemon.data), `${databaseOf(daemon.data)}-wal`];
  expect(readFileSync(files[0], "latin1")).not.toContain("Voss");
  return { data: daemon.data, files };
}

test("a newer version's database is refused with its file and its WAL untouched", async () => {
  const { data, files } = await killedWithWal((db) => db.pragma("user_version = 999"));
  const before = files.map(digest);
  expect(await serve(data)).toMatchObject({ status: 1, stderr: expect.stringContaining("newer version") });
  expect(files.map(digest)).toEqual(before);
});

test("the WAL of a database that has lost all its bytes is not thrown away", async () => {
  const { data, files } = await killedWithWal();
  truncateSync(files[0]);
  const before = files.map(digest);
  expect((await serve(data)).status).toBe(1);
  expect(files.map(digest)).toEqual(before);
});

test.each([0, 1])("another program's database at its version %i is refused untouched", async (version) => {
  const data = newData();
  mkdirSync(data);
  sql(databaseOf(data), (db) => db.exec(`CREATE TABLE recipes (name); PRAGMA user_version = ${version}`));
  const before = digest(databaseOf(data));
  expect(await serve(data)).toMatchObject({ status: 1, stderr: expect.stringContaining("another program's") });
  expect(digest(databaseOf(data))).toBe(before);
});

test("a restore can be undone, with what was only in the WAL", async () => {
  const { data } = await killedWithWal();
  const names = async () => (await stateIn(data)).characters.map(({ name }) => name);
  await succeed("restore", backupsOf(data)[0], "--data", data);
  expect(await names()).toEqual(["Mara"]);
  await succeed("restore", join(data, "replaced-1", "aftermath.db"), "--data", data);
  expect(await names()).toEqual(["Mara", "Voss"]);
});

test("a restore is refused while the daemon runs", async () => {
  const daemon = await startDaemon({ data: await playedOnce() });
  const refusal = await daemon.cli("restore", backupsOf(daemon.data)[0]);
  expect(refusal).toMatchObject({ status: 1, stderr: expect.stringContaining("Stop it first") });
});

test("a file that is no sound backup is refused, and nothing is replaced", async () => {
  const data = await playedOnce();
  const before = digest(databaseOf(data));
  const newer = (file) => sql(file, (db) => db.pragma("user_version = 999"));
  const foreign = (file) => sql(file, (db) => db.pragma("application_id = 7"));
  for (const harm of [...Object.values(HARMS), newer, foreign, rmSync]) {
    const file = scratchFile("backup.db", readFileSync(backupsOf(data)[0]));
    harm(file);
    expect(await aftermath("restore", file, "--data", data)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(file),
    });
  }
  expect([digest(databaseOf(data)), existsSync(join(data, "replaced-1"))]).toEqual([before, false]);
});
