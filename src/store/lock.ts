import { join } from "node:path";
import Database from "better-sqlite3";
import { refuse } from "../rules/refusal.ts";
import { ensureFile, ensureFolder, sizeOf } from "./disk.ts";

const DAEMON = "daemon.lock";
/** `isLocked` holds the lock briefly, so a starting daemon waits this long before it gives up. */
const DAEMON_LOCK_TIMEOUT_MS = 500;
const WORK_LOCK_TIMEOUT_MS = 120_000;

const isBusy = (error: unknown): boolean => error instanceof Database.SqliteError && error.code === "SQLITE_BUSY";

/** It is a file lock, which the kernel drops when the process dies, so there is never a stale one to remove. */
function claim(folder: string, name: string, timeout: number): (() => void) | undefined {
  ensureFolder(folder);
  ensureFile(join(folder, name));
  const lock = new Database(join(folder, name), { timeout });
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN EXCLUSIVE");
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
}

/** Locks a data folder for one daemon, and returns the function that unlocks it. */
export function lockFolder(
  folder: string,
  taken = `Another daemon is already running on ${folder}. Stop it first.`,
): () => void {
  return claim(folder, DAEMON, DAEMON_LOCK_TIMEOUT_MS) ?? refuse("already-running", taken);
}

/** Whether a daemon holds the folder's lock. It creates no file. */
export function isLocked(folder: string): boolean {
  if (sizeOf(join(folder, DAEMON)) === undefined) return false;
  const lock = new Database(join(folder, DAEMON), { readonly: true, timeout: 0 });
  try {
    lock.pragma("user_version");
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    throw error;
  } finally {
    lock.close();
  }
}

/** Runs `work` under a cross-process lock, so that it can safely delete temporary files left by a killed process. */
export function withLock<Result>(folder: string, kind: "backup" | "copy", work: () => Result): Result {
  const release =
    claim(folder, `${kind}.lock`, WORK_LOCK_TIMEOUT_MS) ??
    refuse("busy", `Another ${kind} is still being made. Try again later.`);
  try {
    return work();
  } finally {
    release();
  }
}
