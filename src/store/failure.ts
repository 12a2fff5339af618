import Database from "better-sqlite3";
import { StoreDamaged, StoreFailure, StoreLocked } from "../referee/ports/store.ts";

const CAUSES: [prefix: string, text: string][] = [
  ["SQLITE_FULL", "The disk is full, so nothing is being stored. Free some space: helmets keep their hits until then."],
  [
    "SQLITE_IOERR",
    "The disk is full or failing, so nothing is being stored. Free some space: helmets keep their hits until then.",
  ],
  ["SQLITE_BUSY", "Another program has locked the database, so nothing is being stored. Close that program."],
  [
    "SQLITE_READONLY",
    "The database cannot be written, so nothing is being stored. Check the data folder's permissions.",
  ],
  [
    "SQLITE_CANTOPEN",
    "The database cannot be opened. Check the data folder's permissions, and that the disk has room.",
  ],
];

/** Turns the errors that are the disk's fault, not the program's, into a `StoreFailure`. */
export function guarded<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Database.SqliteError && isDamage(error)) throw new StoreDamaged(error);
    const cause = error instanceof Database.SqliteError && CAUSES.find(([prefix]) => error.code.startsWith(prefix));
    if (!cause) throw error;
    throw new (cause[0] === "SQLITE_BUSY" ? StoreLocked : StoreFailure)(cause[1], { cause: error });
  }
}

/** Whether an error says that the file itself is damaged. */
export function isDamage(error: unknown): boolean {
  if (error instanceof StoreDamaged) return true;
  return error instanceof Database.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code);
}
