// SQLite takes a bad frame in its WAL for the end of the log, and drops every commit after it without a word. So the
// database counts its commits, and a small file beside it repeats the count.
import { closeSync, constants, fsyncSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Database, Statement } from "better-sqlite3";
import { z } from "zod";
import { counted } from "../rules/words.ts";
import { OWNER_ONLY, replaceFile, sizeOf, sync } from "./disk.ts";

const position = z.object({ commits: z.int(), moment: z.string() });
const loss = z.object({ kept: position, reached: position });

/** How many commits a database has had, and when the last was, in words. */
export type Position = z.infer<typeof position>;
type Loss = z.infer<typeof loss>;

const MAX_RECORD_BYTES = 2048;
const LONGEST_MOMENT = 120;
/** How far the stored moment may lag. */
const MOMENT_MS = 1000;

/** Each journal entry since the row was written is a change too, so a volley of hits need not write the row. */
const CHANGES = "commits + (SELECT coalesce(max(id), 0) FROM journal) - entry";
const POSITION = `SELECT ${CHANGES} AS commits, moment FROM progress`;

const markIn = (folder: string): string => join(folder, "progress.mark");
const lossIn = (folder: string): string => join(folder, "gone-back.mark");

function encode(value: object): string {
  const json = JSON.stringify(value);
  return `${crc32(json)} ${json}\n`;
}

/** Only the first line counts. A file that is missing, torn or garbled says nothing. */
function decode<Value>(path: string, shape: z.ZodType<Value>): Value | undefined {
  if (sizeOf(path) === undefined) return undefined;
  const [file, bytes] = [openSync(path, "r"), Buffer.alloc(MAX_RECORD_BYTES)];
  try {
    const [, sum, json = ""] = /^(\d+) ([^\n]*)\n/.exec(bytes.toString("utf8", 0, readSync(file, bytes))) ?? [];
    return Number(sum) === crc32(json) ? shape.safeParse(JSON.parse(json)).data : undefined;
  } finally {
    closeSync(file);
  }
}

export const countsCommits = (db: Database): boolean =>
  db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'progress'").get() !== undefined;

/** The mark is read first: it is written after its commit, so it is never ahead of a sound database. */
function newLoss(folder: string, db: Database): Loss | undefined {
  const reached = decode(markIn(folder), position);
  const kept = db.prepare(POSITION).get() as Position;
  return reached && reached.commits > kept.commits ? { kept, reached } : undefined;
}

/** A second loss before anybody has seen the first is told from the earlier point. */
function lossOf(folder: string, db: Database): Loss | undefined {
  const [unseen, found] = [decode(lossIn(folder), loss), newLoss(folder, db)];
  if (!unseen || !found) return unseen ?? found;
  return { ...found, kept: unseen.kept.commits < found.kept.commits ? unseen.kept : found.kept };
}

function describe({ kept, reached }: Loss): string {
  const lost = `${counted(reached.commits - kept.commits, "saved change")} after that, up to ${reached.moment}`;
  return `The record has gone back to ${kept.moment}. It has lost ${lost}. Enter again by hand what is missing. The card may be failing.`;
}

/** Says how far a folder's record has gone back, if nobody has seen that yet. It changes nothing. */
export function goneBack(folder: string, db: Database): string | undefined {
  const found = countsCommits(db) ? lossOf(folder, db) : undefined;
  return found && describe(found);
}

/** For a database that has been replaced on purpose. */
export function forgetProgress(folder: string): void {
  for (const path of [markIn(folder), lossIn(folder)]) rmSync(path, { force: true });
  sync(folder);
}

/** Counts an open database's commits, and knows whether it had gone back when it was opened. */
export class Progress {
  readonly #folder: string;
  readonly #read: Statement;
  readonly #write: Statement;
  #writtenAt = Number.NEGATIVE_INFINITY;
  /** By this process's last commit. Another may have gone further since. */
  #reached: Position | undefined;
  #unmarked: Position | undefined;
  #file: number | undefined;
  #now: () => string;
  #loss: Loss | undefined;
  /** Until the loss is in its own file, the mark is the only evidence of it. */
  #lossSaved = false;

  constructor(folder: string, db: Database, now: () => string) {
    [this.#folder, this.#now] = [folder, now];
    this.#read = db.prepare(POSITION);
    this.#write = db.prepare(
      `UPDATE progress SET commits = ${CHANGES} + ?, moment = ?, entry = (SELECT coalesce(max(id), 0) FROM journal)`,
    );
    this.#loss = lossOf(folder, db);
    if (this.#loss) this.#mark(this.#position());
  }

  /** `now` says when it is, in words by which a referee can tell what came after. */
  labelBy(now: () => string): void {
    this.#now = now;
  }

  /** To be called last in a transaction, with how many of its writes added to the journal and how many did not. */
  count(entries: number, others: number): Position {
    const last = this.#reached;
    const now = performance.now();
    if (last && others === 0 && now - this.#writtenAt < MOMENT_MS)
      return { commits: last.commits + entries, moment: last.moment };
    this.#writtenAt = now;
    this.#write.run(entries > 0 ? 0 : 1, this.#now().slice(0, LONGEST_MOMENT));
    return this.#position();
  }

  /** To be called once that is on disk. The screens are told first, and the answers leave after it. */
  markSoon(reached: Position): void {
    this.#reached = this.#unmarked = reached;
    process.nextTick(() => this.#unmarked && this.#mark(this.#unmarked));
  }

  /** It is not synced: a mark that lags raises no alarm. */
  #mark(reached: Position): void {
    this.#unmarked = undefined;
    if (this.#loss && !this.#lossSaved) this.#lossSaved = replaceFile(lossIn(this.#folder), encode(this.#loss));
    if (this.#loss && !this.#lossSaved) return;
    try {
      this.#file ??= openSync(markIn(this.#folder), constants.O_WRONLY | constants.O_CREAT, OWNER_ONLY);
      writeSync(this.#file, encode(reached), 0);
    } catch {
      // The commit stands, and must be answered.
    }
  }

  get goneBack(): string | undefined {
    // Another process may have been told that it is seen.
    if (this.#loss && this.#lossSaved && sizeOf(lossIn(this.#folder)) === undefined) this.#loss = undefined;
    return this.#loss && describe(this.#loss);
  }

  acknowledge(): void {
    this.#loss = undefined;
    this.#mark(this.#position());
    if (this.#file !== undefined) fsyncSync(this.#file);
    rmSync(lossIn(this.#folder), { force: true });
  }

  #position(): Position {
    return this.#read.get() as Position;
  }

  close(): void {
    if (this.#unmarked) this.#mark(this.#unmarked);
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }
}
