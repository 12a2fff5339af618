import { closeSync, openSync, writeSync } from "node:fs";
import { expect } from "vitest";
import { databaseOf, sql } from "./site.ts";

/** Overwrites the first page of a table or index under a running daemon, and makes the daemon drop its cache. */
export async function spoilInUse(daemon: { data: string; pid(): number }, name: string) {
  const file = databaseOf(daemon.data);
  const page = sql(file, (db) => db.prepare("SELECT rootpage FROM sqlite_schema WHERE name = ?").pluck().get(name));
  // It must stand still outside a transaction, or the WAL cannot be emptied.
  const emptyWal = () => {
    process.kill(daemon.pid(), "SIGSTOP");
    const busy = sql(file, (db) => db.pragma("wal_checkpoint(TRUNCATE)", { simple: true }));
    if (busy) process.kill(daemon.pid(), "SIGCONT");
    return busy;
  };
  await expect.poll(emptyWal).toBe(0);
  const command = "INSERT INTO commands (type, fields, answer, author, date) VALUES ('note', '{}', '{}', 'Ada', '')";
  sql(file, (db) => db.exec(command));
  const descriptor = openSync(file, "r+");
  writeSync(descriptor, Buffer.alloc(4096, 0x5a), 0, 4096, (Number(page) - 1) * 4096);
  closeSync(descriptor);
  process.kill(daemon.pid(), "SIGCONT");
}
