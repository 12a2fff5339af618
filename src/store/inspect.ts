import Database from "better-sqlite3";
import { sizeOf } from "./disk.ts";
import { guarded, isDamage } from "./failure.ts";
import { APPLICATION_ID } from "./migrations/1-first-tables.ts";
import { MIGRATIONS } from "./migrations/migrations.ts";

export type Finding = { is: "sound"; version: number } | { is: "empty" | "damaged" | "newer" | "foreign"; why: string };

/**
 * Opens a database for `work` without changing its files. It is read-only if a WAL exists, since closing a writable
 * connection would checkpoint it. Otherwise it is writable, since a read-only one would leave an empty WAL behind.
 */
export function peek<Result>(file: string, work: (db: Database.Database) => Result): Result {
  const readonly = ["-wal", "-journal"].some((ending) => sizeOf(file + ending) !== undefined);
  const db = new Database(file, { readonly, fileMustExist: true });
  try {
    return work(db);
  } finally {
    db.close();
  }
}

const numberOf = (db: Database.Database, pragma: string): number => db.pragma(pragma, { simple: true }) as number;

export const versionOf = (db: Database.Database): number => numberOf(db, "user_version");
export const bytesIn = (db: Database.Database): number => numberOf(db, "page_count") * numberOf(db, "page_size");

function judge(db: Database.Database, maxBytes: number): Finding {
  const [owner, version] = [numberOf(db, "application_id"), versionOf(db)];
  const tables = db.prepare("SELECT count(*) FROM sqlite_schema").pluck().get();
  if (owner === 0 && version === 0 && tables === 0) return { is: "empty", why: "is empty" };
  if (owner !== APPLICATION_ID) return { is: "foreign", why: "is another program's database" };
  if (version > MIGRATIONS.length) return { is: "newer", why: "was written by a newer version of Aftermath Referee" };
  if (bytesIn(db) <= maxBytes && db.pragma("integrity_check(1)", { simple: true }) !== "ok")
    return { is: "damaged", why: "is damaged: some of its pages are wrong" };
  return { is: "sound", version };
}

/** Classifies a database file without changing it. Files larger than `maxBytes` skip the full integrity check. */
export function inspect(file: string, maxBytes = Number.POSITIVE_INFINITY): Finding {
  const size = sizeOf(file);
  // SQLite takes a file this short for a new one, and would delete the WAL beside it.
  if ((size ?? 0) <= 1) {
    if (size || sizeOf(`${file}-wal`)) return { is: "damaged", why: "is damaged: its content is gone" };
    return { is: "empty", why: size === undefined ? "is missing" : "is empty" };
  }
  return guarded(() => {
    try {
      return peek(file, (db) => db.transaction(() => judge(db, maxBytes))());
    } catch (error) {
      if (!isDamage(error) && (error as { code?: string }).code !== "SQLITE_ERROR") throw error;
      return { is: "damaged", why: `is damaged: ${(error as Error).message}` };
    }
  });
}

/** For a look at a file that may be damaged, or on a failing disk. */
export function orNothing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
