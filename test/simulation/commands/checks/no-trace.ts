import Database from "better-sqlite3";
import { BROKEN, requireSame } from "../failure.ts";

function rowsIn(bytes) {
  const db = new Database(bytes);
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const rows = Object.fromEntries(tables.map((name) => [name, db.prepare(`SELECT * FROM "${name}"`).all()]));
  db.close();
  return rows;
}

/** Gives a function that fails if the database or the state has changed since this call. */
export function watchEverything(club) {
  const [bytes, state] = [club.store.db.serialize(), club.archive.state()];
  return () => {
    const now = club.store.db.serialize();
    // A rollback may leave other bytes in a free page.
    if (!now.equals(bytes)) requireSame(BROKEN.trace, "in the database", rowsIn(bytes), rowsIn(now));
    requireSame(BROKEN.trace, "in the state", state, club.archive.state());
  };
}
