import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { makeBackup } from "../../../src/store/backups/make.ts";
import { inspect } from "../../../src/store/inspect.ts";
import { MIGRATIONS } from "../../../src/store/migrations/migrations.ts";
import { openStore } from "../../../src/store/open.ts";
import { BIN, scratchFile, startDaemon } from "../../support/daemon.ts";
import { IS_LONG } from "../../support/long.ts";
import { backupsOf, databaseOf, firstVersion, MARA, newData, playedOnce, sql } from "../../support/site.ts";

const SLOW = { timeout: 600_000 };
const SYNCS_BETWEEN_KILLS = IS_LONG ? 1 : 4;

async function traced(options: string[], args: string[]) {
  const [status, signal] = await once(
    spawn("strace", ["-qq", ...options, process.execPath, BIN, ...args], { stdio: "ignore" }),
    "close",
  );
  return signal ?? status;
}

/** Runs a command on copies of a folder, killing it at each of its syncs in turn, which lie between all its steps. */
async function killAtEachSync(template: string, args: (data: string) => string[], check: (data: string) => void) {
  for (let kills = 0; ; kills++) {
    const nth = 1 + kills * SYNCS_BETWEEN_KILLS;
    const data = newData();
    cpSync(template, data, { recursive: true });
    const end = await traced(
      ["-e", "trace=fsync", "-e", `inject=fsync:signal=KILL:when=${nth}`],
      [...args(data), "--data", data],
    );
    check(data);
    if (end === 0) return kills;
    expect(end).toBe("SIGKILL");
  }
}

function namesAfterOpening(data: string, table = "characters") {
  const store = openStore(data);
  const names = store
    .table<{ id: number; name: string }>(table)
    .all()
    .map(({ name }) => name);
  expect(store.db.pragma("user_version", { simple: true })).toBe(MIGRATIONS.length);
  store.close();
  return names.join();
}

function expectSoundBackups(data: string) {
  expect(backupsOf(data)).not.toEqual([]);
  for (const path of backupsOf(data)) expect(inspect(path).is).toBe("sound");
}

test("a backup killed at any step leaves only sound backups, and the next one works", SLOW, async () => {
  const kills = await killAtEachSync(
    await playedOnce(),
    () => ["backup"],
    (data) => {
      expectSoundBackups(data);
      expect(inspect(makeBackup(data, { reason: "manual", date: "2031-05-17T14:00" })).is).toBe("sound");
    },
  );
  expect(kills).toBeGreaterThanOrEqual(2 / SYNCS_BETWEEN_KILLS);
});

test("a restore killed at any step leaves the old campaign or the new, and the old is never lost", SLOW, async () => {
  const daemon = await startDaemon({ data: await playedOnce() });
  await daemon.send({ ...MARA, name: "Voss" });
  await daemon.kill();
  const outcomes = new Set();
  await killAtEachSync(
    daemon.data,
    (data) => ["restore", backupsOf(data)[0]],
    (data) => {
      const names = namesAfterOpening(data);
      outcomes.add(names);
      if (names === "Mara") expect(namesAfterOpening(join(data, "replaced-1"))).toBe("Mara,Voss");
    },
  );
  expect([...outcomes]).toEqual(["Mara,Voss", "Mara"]);
});

test("a migration killed at any step is finished by the next start, with a backup from before it", SLOW, async () => {
  const kills = await killAtEachSync(
    firstVersion(),
    () => ["status"],
    (data) => {
      expect(namesAfterOpening(data, "players")).toBe("Ada");
      expectSoundBackups(data);
      expect(sql(backupsOf(data)[0], (db) => db.pragma("user_version", { simple: true }))).toBe(1);
    },
  );
  expect(kills).toBeGreaterThanOrEqual(4 / SYNCS_BETWEEN_KILLS);
});

test("the very first start, killed at any step, leaves a folder that the next can use", SLOW, async () => {
  const empty = newData();
  mkdirSync(empty);
  const kills = await killAtEachSync(
    empty,
    () => ["status"],
    (data) => {
      expect(namesAfterOpening(data)).toBe("");
      expect(existsSync(databaseOf(data))).toBe(true);
    },
  );
  expect(kills).toBeGreaterThanOrEqual(2 / SYNCS_BETWEEN_KILLS);
});

test("a backup is synced before it is named, and its name before an old one goes", async () => {
  const data = await playedOnce();
  makeBackup(data, { reason: "manual", date: "2031-05-17T14:00" });
  const [log, config] = [scratchFile("trace", ""), scratchFile("config.yaml", { backups: { keep: 1 } })];
  await traced(
    ["-y", "-o", log, "-e", "trace=/^(fsync|rename|unlink)"],
    ["backup", "--data", data, "--config", config],
  );
  expect(readFileSync(log, "utf8")).toMatch(
    /fsync\(.*unfinished\.tmp>.*\nrename.*-0003-.*\nfsync\(.*-0003-.*\nfsync\(.*backups>[\s\S]*\nunlink.*-0002-/,
  );
});
