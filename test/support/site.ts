import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { Command } from "commander";
import { expect, onTestFinished, vi } from "vitest";
import * as replayCommand from "../../src/cli/replay.ts";
import * as statusCommand from "../../src/cli/status.ts";
import { FIRST_TABLES } from "../../src/store/migrations/1-first-tables.ts";
import { aftermath, scratchFile } from "./daemon.ts";
import { scratchFolder } from "./program.ts";

export const MARA = { type: "character.create", name: "Mara", gear: ["flak-jacket"] };

/** A mission as far as its aftermath, when the deck is on the table. */
export const untilAftermath = (name = "Water Tower") => [
  { type: "mission.create", name },
  { type: "mission.join", character: "Mara" },
  { type: "mission.start", force: true },
  { type: "mission.end" },
];
export const CLOSE = [{ type: "checks.draw" }, { type: "mission.close" }];
export const wholeMission = (name?: string) => [...untilAftermath(name), ...CLOSE];

export const newData = () => join(scratchFolder(), "data");
export const databaseOf = (data: string) => join(data, "aftermath.db");

export async function succeed(...args: string[]) {
  const { status, stdout, stderr } = await aftermath(...args);
  expect(status, stderr).toBe(0);
  return stdout.trim();
}

/** Sets a test up or looks at its outcome, without the cost of a process. One at a time; a refusal is thrown. */
async function outputOf(...args: string[]) {
  const program = new Command().exitOverride();
  for (const command of [replayCommand, statusCommand]) command.register(program);
  using stdout = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  using _warnings = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  await program.parseAsync(args, { from: "user" });
  return stdout.mock.calls.map(([text]) => text).join("");
}

export const play = (data: string, script: object[], ...args: string[]) =>
  outputOf("replay", scratchFile("script.jsonl", script), "--data", data, ...args);

export const stateIn = async (data: string) => JSON.parse(await outputOf("status", "--json", "--data", data));

/** A data folder with one closed mission, and so one backup. */
export async function playedOnce() {
  const data = newData();
  await play(data, [MARA, ...wholeMission()]);
  return data;
}

const filesIn = (folder: string, pattern: RegExp) =>
  (existsSync(folder) ? readdirSync(folder) : []).filter((name) => pattern.test(name)).sort();

/** The backups in a folder, but for those made at a start, which come whenever a daemon or a mission does. */
export const namesIn = (folder: string) => filesIn(folder, /-(mission-\d+|manual|upgrade)\.db$/);
export const backupsOf = (data: string) => namesIn(join(data, "backups")).map((name) => join(data, "backups", name));
export const startBackupsOf = (data: string) => filesIn(join(data, "backups"), /-start\.db$/);
export const liveFilesOn = (stick: string) => filesIn(stick, /-(live|earlier)\.db$/);
export const digest = (path: string) => createHash("sha256").update(readFileSync(path)).digest("hex");

export function sql<Result>(file: string, work: (db: Database.Database) => Result) {
  const db = new Database(file);
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** A data folder as the first version of the schema left it. */
export function firstVersion() {
  const data = newData();
  mkdirSync(data);
  sql(databaseOf(data), (db) => {
    db.pragma("journal_mode = WAL");
    db.exec(`${FIRST_TABLES}; PRAGMA user_version = 1; INSERT INTO players (name, key) VALUES ('Ada', 'ada')`);
  });
  return data;
}

/** A mount point. Plugged in, it leads to another file system; pulled out, it is an empty folder beside the data. */
export function usbStick() {
  const disk = mkdtempSync("/dev/shm/aftermath-");
  onTestFinished(() => rmSync(disk, { recursive: true }));
  const folder = join(scratchFolder(), "usb");
  mkdirSync(folder);
  return {
    ...{ disk, folder },
    plug() {
      rmSync(folder, { recursive: true });
      symlinkSync(disk, folder);
    },
    pull() {
      rmSync(folder);
      mkdirSync(folder);
    },
  };
}
