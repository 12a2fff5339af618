import type { Database } from "better-sqlite3";
import { versionOf } from "../inspect.ts";
import { MIGRATIONS } from "./migrations.ts";

export function migrate(db: Database): void {
  if (versionOf(db) === MIGRATIONS.length) return;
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
