import { readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { refuse } from "../../rules/refusal.ts";
import { copy, databaseIn, ensureFolder, publish, sizeOf, sync } from "../disk.ts";
import { guarded } from "../failure.ts";
import { inspect } from "../inspect.ts";
import { lockFolder, withLock } from "../lock.ts";
import { forgetProgress } from "../progress.ts";
import { withDraft } from "./files.ts";

const PARTS = ["", "-wal", "-shm", "-journal"].map((ending) => `aftermath.db${ending}`);

/**
 * A database and its WAL cannot be replaced atomically, and mixing an old one with a new one corrupts the data. So a
 * restore is committed once this file exists, and whoever opens the folder next finishes the swap.
 */
const incomingIn = (data: string): string => join(data, "restored.db");
const replacedIn = (data: string, number: number): string => join(data, `replaced-${number}`);
const partsIn = (data: string): string[] => PARTS.filter((part) => sizeOf(join(data, part)) !== undefined);

function lastReplaced(data: string): number {
  return Math.max(0, ...readdirSync(data).map((name) => Number(/^replaced-(\d+)$/.exec(name)?.[1] ?? 0)));
}

export const isRestoring = (data: string): boolean => sizeOf(incomingIn(data)) !== undefined;

function swap(data: string): void {
  if (!isRestoring(data)) return;
  const kept = replacedIn(data, lastReplaced(data));
  for (const part of partsIn(data)) {
    ensureFolder(kept);
    renameSync(join(data, part), join(kept, part));
    sync(kept);
  }
  forgetProgress(data);
  publish(incomingIn(data), databaseIn(data));
}

/** Finishes a restore that was cut short, if there is one. */
export function finishRestore(data: string): void {
  if (isRestoring(data)) withLock(data, "backup", () => swap(data));
}

/** Also copies the file's WAL, if any, so that a database from a `replaced-N` folder is restored in full. */
function stage(file: string, draft: string): void {
  copy(file, draft);
  if (sizeOf(`${file}-wal`)) copy(`${file}-wal`, `${draft}-wal`);
  const finding = inspect(draft);
  if (finding.is !== "sound") {
    const remedy = finding.is === "newer" ? "Upgrade this one first" : "Choose another backup";
    refuse("bad-backup", `${file} ${finding.why}. Nothing was changed. ${remedy}.`);
  }
  const db = new Database(draft);
  try {
    guarded(() => db.pragma("journal_mode = DELETE"));
  } finally {
    db.close();
  }
}

/** Makes a backup the folder's database. Gives the folder that now holds what it replaced, if there was anything. */
export function restore(data: string, file: string): string | undefined {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    refuse("not-found", `There is no file ${file}. \`aftermath backup --list\` shows the backups.`);
  const unlock = lockFolder(
    data,
    `The daemon is running on ${data}. Stop it first; on a Pi, with \`sudo systemctl stop aftermath\`.`,
  );
  try {
    return withLock(data, "backup", () =>
      withDraft(data, (draft) => {
        stage(file, draft);
        swap(data);
        const kept = partsIn(data).length > 0 ? replacedIn(data, lastReplaced(data) + 1) : undefined;
        if (kept) ensureFolder(kept);
        publish(draft, incomingIn(data));
        swap(data);
        return kept;
      }),
    );
  } finally {
    unlock();
  }
}
