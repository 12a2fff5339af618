import { basename } from "node:path";
import { setTimeout as sleep, setImmediate as turn } from "node:timers/promises";
import type { Database } from "better-sqlite3";
import type { BackupService, BackupsView, BackupView } from "../../referee/ports/backups.ts";
import type { Log } from "../../referee/ports/devices.ts";
import type { Trouble } from "../../referee/views/state.ts";
import { type Refusal, refuse } from "../../rules/refusal.ts";
import { sizeOf } from "../disk.ts";
import { bytesIn, peek } from "../inspect.ts";
import { CHECKED_AT_ONCE_BYTES } from "../open.ts";
import { type Backup, backupFolderIn, backupsIn, type Occasion } from "./files.ts";
import { holdsAny, secretsOf } from "./secrets.ts";
import type { Site } from "./settings.ts";
import { Stick } from "./stick.ts";
import { runBackupWorker, type Task } from "./worker.ts";

const LOOK_MS = 5000;
const RETRY_MS = 60_000;
const STOP_MS = 10_000;

export function lastClosed(db: Database): number | undefined {
  return db.prepare("SELECT mission FROM reports ORDER BY mission DESC LIMIT 1").pluck().get() as number;
}

/** Keeps a running daemon's backups. All that takes long is done by another process. */
export class Backups implements BackupService {
  readonly #site: Site;
  readonly #db: Database;
  readonly #date: () => string;
  readonly #log: Log;
  readonly #stick: Stick;
  readonly #stopped = new AbortController();
  #line: Promise<unknown> = Promise.resolve();
  #byHand?: Promise<string>;
  #advising?: Promise<unknown>;
  #timers: Partial<Record<"look" | "retry", NodeJS.Timeout>> = {};
  #failure?: string;
  #damage?: string;

  constructor(site: Site, db: Database, date: () => string, log: Log) {
    [this.#site, this.#db, this.#date, this.#log] = [site, db, date, log];
    this.#stick = new Stick({ site, secrets: () => secretsOf(db).join(), copy: () => this.#run({ task: "copy" }) });
  }

  /** Does what start-up had no time for: the check of a large file, and a backup that a power cut forestalled. */
  start(): void {
    const closed = lastClosed(this.#db);
    if (closed !== undefined && closed !== this.#lastSaved()) this.afterMission(closed);
    else if (bytesIn(this.#db) > CHECKED_AT_ONCE_BYTES)
      this.#run({ task: "check" }).catch((error) => this.#fail(error));
    if (!this.#site.backups.secondFolder) return;
    void this.#stick.look();
    this.#timers.look = setInterval(() => this.#stick.look(), LOOK_MS);
  }

  /** Finds the backup to restore, for the troubles to name. */
  noticeDamage(): void {
    if (this.#damage) return;
    this.#advising ??= this.#run({ task: "advise" }).catch((error) => {
      this.#advising = undefined;
      this.#fail(error);
    });
  }

  async stop(): Promise<void> {
    await Promise.race([this.#line, sleep(STOP_MS, undefined, { ref: false })]);
    this.#stopped.abort();
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
  }

  afterMission(mission: number): void {
    clearTimeout(this.#timers.retry);
    this.#backUp({ reason: "mission", mission, date: this.#date() }).catch(() => {
      clearTimeout(this.#timers.retry);
      if (!this.#damage) this.#timers.retry = setTimeout(() => this.afterMission(mission), RETRY_MS).unref();
    });
  }

  /** Those who ask while one is being made get that one. */
  make(): Promise<string> {
    this.#byHand ??= this.#backUp({ reason: "manual", date: this.#date() }).finally(() => {
      this.#byHand = undefined;
    });
    return this.#byHand;
  }

  troubles(): Trouble[] {
    const troubles: Partial<Trouble>[] = [
      { source: "storage", text: this.#damage },
      { source: "backup", text: this.#failure },
      { source: "backup", text: this.#stick.problem },
    ];
    return troubles.filter((one): one is Trouble => one.text !== undefined);
  }

  async view(): Promise<BackupsView> {
    const backups: BackupView[] = [];
    for (const backup of this.#own()) {
      backups.push(this.#describe(backup));
      await turn();
    }
    return { ...this.#site.backups, backups, problems: this.troubles().map(({ text }) => text) };
  }

  release(name: string): string {
    const backup = this.#own().find((one) => one.name === name) ?? refuse("not-found", "There is no such backup.");
    const { secret, damaged } = this.#describe(backup);
    if (damaged) refuse("bad-backup", "That backup is damaged. Make a new one.");
    if (secret) refuse("secret-deck", "That backup holds the order of the deck in use. Close the mission first.");
    return backup.path;
  }

  /** Backups that cannot be listed do not stop a game. The attempt at another will say what is wrong. */
  #lastSaved(): number | undefined {
    try {
      return this.#own().find(({ reason }) => reason === "mission")?.mission;
    } catch {
      return undefined;
    }
  }

  #own(): Backup[] {
    return backupsIn(backupFolderIn(this.#site.data));
  }

  #describe({ name, number, date, reason, path, mission }: Backup): BackupView {
    const copied = this.#stick.copies.some((one) => one.name === name);
    const known = { name, number, date, reason, copied, bytes: sizeOf(path) ?? 0 };
    try {
      return peek(path, (db) => ({
        ...known,
        mission: db
          .prepare("SELECT name FROM missions WHERE id = ?")
          .pluck()
          .get(mission ?? 0) as string | undefined,
        secret: holdsAny(db, secretsOf(this.#db)),
        damaged: false,
      }));
    } catch {
      return { ...known, secret: false, damaged: true };
    }
  }

  #run(task: Task): Promise<string> {
    return runBackupWorker(this.#site, task, this.#stopped.signal);
  }

  async #backUp(occasion: Occasion): Promise<string> {
    const made = this.#line.then(() => this.#run({ task: "backup", occasion }));
    this.#line = made.catch((error) => this.#fail(error));
    const name = basename(await made);
    this.#failure = undefined;
    this.#log.info({ backup: name }, "backed up");
    void this.#stick.look();
    return name;
  }

  #fail({ code, message }: Refusal): void {
    if (this.#stopped.signal.aborted) return;
    if (!this.#failure) this.#log.error({ problem: message }, "the campaign is not being backed up");
    if (code === "damaged-database") this.#damage = message;
    else this.#failure = `The campaign is not being backed up. ${message}`;
  }
}
