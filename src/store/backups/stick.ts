import { readdir } from "node:fs/promises";
import { type Backup, backupFolderIn, backupsAmong } from "./files.ts";
import { missingFrom, visit } from "./second-folder.ts";
import type { Site } from "./settings.ts";

/** A copy that has failed is tried again after this many looks, or as soon as the stick has been out and in. */
const LOOKS_BEFORE_RETRY = 12;

interface Parts {
  site: Site;
  /** Differs whenever the set of secret decks does. */
  secrets(): string;
  copy(): Promise<unknown>;
}

/** Watches the second folder, and has it caught up whenever it is there and lacks a backup. */
export class Stick {
  copies: Backup[] = [];
  problem?: string;
  readonly #parts: Parts;
  #looking = false;
  /** What the last copying left undone, which it is no use asking for again. */
  #settled?: string;
  #rest = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async look(): Promise<void> {
    const { data, backups } = this.#parts.site;
    if (!backups.secondFolder || this.#looking) return;
    this.#looking = true;
    try {
      this.copies = await visit(data, backups.secondFolder);
      if (this.#rest-- <= 0) await this.#catchUp(data, backups.secondFolder);
    } catch (error) {
      [this.copies, this.problem, this.#rest] = [[], (error as Error).message, 0];
    }
    this.#looking = false;
  }

  async #catchUp(data: string, folder: string): Promise<void> {
    const own = backupsAmong(backupFolderIn(data), await readdir(backupFolderIn(data)).catch(() => []));
    const secrets = this.#parts.secrets();
    const undone = (): string => [secrets, ...missingFrom(this.copies, own).map(({ name }) => name)].join();
    if (missingFrom(this.copies, own).length > 0 && undone() !== this.#settled) {
      try {
        await this.#parts.copy();
      } catch (error) {
        [this.problem, this.#rest] = [(error as Error).message, LOOKS_BEFORE_RETRY];
        return;
      }
      this.copies = await visit(data, folder);
      this.#settled = undone();
    }
    this.problem = undefined;
  }
}
