import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";

// Closing a file drops all of this process's locks on it, so nothing here may open a database that is in use.

export const OWNER_ONLY = 0o600;

/** An error's message, but a system call's as a sentence, without its code and its paths. */
export function inPlainWords(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  const [, words] = getSystemErrorMap().get(errno) ?? [];
  return words ? `The system says: ${words}.` : message;
}

export const databaseIn = (folder: string): string => join(folder, "aftermath.db");

/** Undefined where there is no such file. */
export const sizeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.size;

function using(descriptor: number, work: (descriptor: number) => void): void {
  try {
    work(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export function sync(path: string): void {
  using(openSync(path, "r"), fsyncSync);
}

export function ensureFolder(folder: string): void {
  if (mkdirSync(folder, { recursive: true, mode: 0o700 })) sync(dirname(resolve(folder)));
}

/** SQLite would make the file readable by all. It gives its WAL the mode of the file that it finds. */
export function ensureFile(path: string): void {
  if (sizeOf(path) === undefined) closeSync(openSync(path, "a", OWNER_ONLY));
}

/** Node's `copyFile` also copies the mode, which could leave the copy readable by all, and can fail on a FAT stick. */
export function copy(from: string, to: string): void {
  const chunk = Buffer.allocUnsafe(1 << 20);
  using(openSync(from, "r"), (source) =>
    using(openSync(to, "w", OWNER_ONLY), (target) => {
      for (let count = readSync(source, chunk); count > 0; count = readSync(source, chunk))
        writeFileSync(target, chunk.subarray(0, count));
    }),
  );
}

/** Renames a finished file into place. After a power cut, `path` is either absent or complete. */
export function publish(draft: string, path: string): void {
  sync(draft);
  renameSync(draft, path);
  // On FAT a file's size is in its directory entry, and the new entry says 0 until the file itself is synced again.
  sync(path);
  sync(dirname(path));
}

/** Writes a small file whole or not at all, and says whether it is on disk. */
export function replaceFile(path: string, text: string): boolean {
  const draft = `${path}.new`;
  try {
    try {
      writeFileSync(draft, text, { mode: OWNER_ONLY });
      publish(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
    return true;
  } catch {
    return false;
  }
}
