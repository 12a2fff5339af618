import { chmodSync, statSync } from "node:fs";
import Database from "better-sqlite3";
import { dateOf } from "../referee/time/calendar.ts";
import { localTimeOf } from "../rules/dates.ts";
import { makeBackup } from "./backups/make.ts";
import { finishRestore } from "./backups/restore.ts";
import { databaseIn, ensureFile, ensureFolder, OWNER_ONLY } from "./disk.ts";
import { guarded } from "./failure.ts";
import { versionOf } from "./inspect.ts";
import { MIGRATIONS } from "./migrations/migrations.ts";
import { countsCommits, forgetProgress, Progress } from "./progress.ts";
import { requireSound } from "./soundness.ts";
import { SqliteStore } from "./store.ts";

/** A database up to this size has every page checked before it is used. The daemon checks a larger one as it runs. */
export const CHECKED_AT_ONCE_BYTES = 2 << 20;

const today = (): string => dateOf(localTimeOf(new Date()));

function migrate(db: Database.Database): void {
  // The version is read again under the write lock, since another command may be opening the same new folder.
  const upgrade = db.transaction(() => {
    for (const step of MIGRATIONS.slice(versionOf(db))) step(db);
    db.pragma(`user_version = ${MIGRATIONS.length}`);
  });
  // A step may rebuild a table that others refer to.
  db.pragma("foreign_keys = OFF");
  upgrade.immediate();
  db.pragma("foreign_keys = ON");
  // A damaged WAL can then never take the database back to before it counted its commits.
  db.pragma("wal_checkpoint(TRUNCATE)");
}

/** Leaves a private file that is sound or new, and backed up if it is about to be migrated. */
function prepare(folder: string, secondFolder?: string): string {
  const file = databaseIn(folder);
  ensureFolder(folder);
  finishRestore(folder);
  const finding = requireSound(folder, { maxBytes: CHECKED_AT_ONCE_BYTES, secondFolder });
  if (finding.is === "sound" && finding.version < MIGRATIONS.length) {
    makeBackup(folder, { reason: "upgrade", date: today() });
  }
  ensureFile(file);
  // A file that was copied here by hand may be open to all.
  for (const path of [file, `${file}-wal`, `${file}-shm`]) {
    const found = statSync(path, { throwIfNoEntry: false });
    if (found && found.mode & 0o077 && found.uid === process.getuid?.()) chmodSync(path, OWNER_ONLY);
  }
  return file;
}

/** Opens a data folder's database, making or migrating it as needed. Without a folder, nothing is kept. */
export function openStore(folder?: string, secondFolder?: string): SqliteStore {
  return guarded(() => {
    const db = new Database(folder === undefined ? ":memory:" : prepare(folder, secondFolder));
    try {
      // The change to WAL writes one page. A journal left on disk by a kill just then would bar a read-only look.
      if (db.pragma("journal_mode", { simple: true }) !== "wal") db.pragma("journal_mode = MEMORY");
      db.pragma("journal_mode = WAL");
      // In WAL mode the driver's default is NORMAL, under which a power cut can undo a commit.
      db.pragma("synchronous = FULL");
      // A mark beside such a database is from another: a deleted one, or one that an older version's restore replaced.
      if (folder !== undefined && !countsCommits(db)) forgetProgress(folder);
      if (versionOf(db) < MIGRATIONS.length) migrate(db);
      const now = (): string => today().replace("T", " ");
      return new SqliteStore(db, folder === undefined ? undefined : new Progress(folder, db, now));
    } catch (error) {
      db.close();
      throw error;
    }
  });
}
