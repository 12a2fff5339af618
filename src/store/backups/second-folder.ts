import { rmSync, statSync } from "node:fs";
import { access, constants, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { refuse } from "../../rules/refusal.ts";
import { copy, databaseIn, inPlainWords, publish, sizeOf, sync } from "../disk.ts";
import { inspect, orNothing, peek } from "../inspect.ts";
import { withLock } from "../lock.ts";
import { type Backup, backupFolderIn, backupsAmong, backupsIn, surplus, withDraft } from "./files.ts";
import { holdsAny, secretsOf } from "./secrets.ts";
import type { StorageConfig } from "./settings.ts";

async function isOnAnotherDisk(data: string, folder: string): Promise<boolean> {
  const [there, ...own] = await Promise.all([folder, data, "/"].map((path) => stat(path).catch(() => undefined)));
  return there?.isDirectory() === true && own.every((one) => one?.dev !== there.dev);
}

/**
 * Lists the backups in the second folder, and throws unless it is writable and on another disk. With the USB stick
 * unplugged its mount point still exists, but copies there would be lost along with the SD card.
 */
export async function listSecondFolder(data: string, folder: string): Promise<Backup[]> {
  const absent = (why: string): never =>
    refuse("no-stick", `Backups are not being copied: ${folder} ${why}. Plug the USB stick in, and they will be.`);
  await stat(folder).catch(() => absent("is not there"));
  if (!(await isOnAnotherDisk(data, folder))) absent("is not on another disk");
  await access(folder, constants.W_OK).catch(() =>
    refuse("no-stick", `Backups are not being copied: ${folder} may not be written. Check how it is mounted.`),
  );
  return backupsAmong(folder, await readdir(folder));
}

/** Where an installed Pi mounts a stick with the label AFTERMATH. */
const USUAL_STICK = "/media/aftermath";

/** The stick that the settings name, or else the usual one if it is in. */
export async function stickOf({ data, backups }: StorageConfig): Promise<string | undefined> {
  if (backups.secondFolder) return backups.secondFolder;
  return (await isOnAnotherDisk(data, USUAL_STICK)) ? USUAL_STICK : undefined;
}

export interface Copied {
  /** The names of the copies that are sound and would survive a pull. */
  safe: string[];
  problem?: string;
}

/**
 * Makes sure that the second folder has a sound copy of each backup, newest first, except any that contains a deck
 * still in use. Those named in `checked` have been found sound since the stick went in.
 */
export async function catchUp(config: StorageConfig, checked: string[] = []): Promise<Copied> {
  const [{ data, backups }, secondFolder] = [config, await stickOf(config)];
  if (!secondFolder) return { safe: [] };
  const disk = (await stat(secondFolder).catch(() => undefined))?.dev;
  await listSecondFolder(data, secondFolder);
  return withLock(data, "copy", () => {
    const own = backupsIn(backupFolderIn(data));
    const secrets = peek(databaseIn(data), secretsOf);
    const copied: Copied = { safe: own.map(({ name }) => name).filter((name) => checked.includes(name)) };
    for (const { name, path } of own.filter((one) => !checked.includes(one.name))) {
      try {
        if (statSync(secondFolder).dev !== disk) refuse("no-stick", "It was pulled out.");
        const there = join(secondFolder, name);
        // A process that was killed may have left a sound copy that is not synced yet.
        if (orNothing(() => inspect(there))?.is === "sound") for (const one of [there, secondFolder]) sync(one);
        else if (peek(path, (db) => holdsAny(db, secrets))) continue;
        else copyChecked(path, secondFolder, name);
        copied.safe.push(name);
      } catch (error) {
        copied.problem ??= `A backup could not be copied to ${secondFolder}, which may be full or worn out. ${inPlainWords(error)}`;
      }
    }
    const copies = backupsIn(secondFolder).filter(({ series }) => series === own[0]?.series);
    // An empty file whose original has gone cannot be mended, and must not take a sound one's place in the rotation.
    const [empty, whole] = [true, false].map((is) => copies.filter(({ path }) => (sizeOf(path) === 0) === is)) as [
      Backup[],
      Backup[],
    ];
    for (const { name, path } of [...empty, ...surplus(whole, backups.keep)])
      if (!own.some((one) => one.name === name)) rmSync(path);
    return copied;
  });
}

function copyChecked(path: string, folder: string, name: string): void {
  withDraft(folder, (draft) => {
    copy(path, draft);
    const finding = inspect(draft);
    if (finding.is !== "sound") refuse("no-copy", `the copy ${finding.why}`);
    publish(draft, join(folder, name));
  });
}

/** The folders at which another disk is mounted, where an installed Pi may write. */
export async function findSticks(data: string, roots = ["/media", "/mnt"]): Promise<string[]> {
  async function under(folder: string, depth: number): Promise<string[]> {
    if (!roots.includes(folder) && (await isOnAnotherDisk(data, folder))) return [folder];
    const names = depth > 0 ? await readdir(folder).catch(() => []) : [];
    return (await Promise.all(names.map((name) => under(join(folder, name), depth - 1)))).flat();
  }
  return (await Promise.all(roots.map((root) => under(root, 2)))).flat();
}
