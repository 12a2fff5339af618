import type { Answer } from "../../rules/command.ts";
import { Refusal } from "../../rules/refusal.ts";
import { catchUp, hear, take } from "../helmets/intake.ts";
import { settle, settleMission } from "../missions/results.ts";
import type { DeviceMessage, Log } from "../ports/devices.ts";
import { StoreFailure, StoreLocked } from "../ports/store.ts";
import type { Referee } from "../referee.ts";
import { type Actor, execute } from "./execute.ts";
import { type Preview, preview } from "./preview.ts";

interface Arrival {
  report: DeviceMessage;
  monotonic: number;
  stored?: () => void;
}

interface Request {
  run(): unknown;
  resolve(result: never): void;
  reject(error: unknown): void;
}

export interface QueueOptions {
  log: Log;
  /** Runs after each commit, before anybody is answered. */
  committed(): void;
  /** Asks for `flush` to be called soon. */
  schedule?(flush: () => void): void;
}

const SAVE_CLOCKS_MS = 10_000;
const RETRY_MS = 1000;
const LOCK_TIMEOUT_MS = 5000;
/** Hits from devices that cannot resend wait in memory while the disk is full, up to this many. */
const MAX_WAITING = 50_000;

/** The one way in. All that arrives in a turn of the event loop is one commit, and is answered after it. */
export class Queue {
  readonly counts = { events: 0, repeats: 0, beats: 0, commands: 0, refusals: 0, commits: 0, failures: 0 };
  /** Why nothing can be stored just now. */
  problem?: string;
  readonly #referee: Referee;
  readonly #options: QueueOptions;
  #arrivals: Arrival[] = [];
  #requests: Request[] = [];
  #scheduled = false;
  #stale = true;
  #savedAt: number;
  #failedAt = 0;
  #lockedSince?: number;

  constructor(referee: Referee, options: QueueOptions) {
    this.#referee = referee;
    this.#options = options;
    this.#savedAt = referee.host.monotonic();
  }

  get waiting(): number {
    return this.#arrivals.length + this.#requests.length;
  }

  report(report: DeviceMessage, stored?: () => void): void {
    const monotonic = this.#referee.host.monotonic();
    this.#referee.helmets.present.notice(report, monotonic);
    if (this.problem && (report.stamp || report.type === "beat" || this.#arrivals.length >= MAX_WAITING)) return;
    this.#arrivals.push({ report, monotonic, stored });
    if (!this.problem) this.#schedule();
  }

  command(input: unknown, actor: Actor): Promise<Answer> {
    return this.#request(() => execute(this.#referee, input, actor));
  }

  preview(input: unknown, actor: Actor): Promise<Preview> {
    return this.#request(() => preview(this.#referee, input, actor), false);
  }

  /** Does a job of many commands, whole or not at all. */
  job<Result>(work: () => Result): Promise<Result> {
    return this.#request(work);
  }

  #request<Result>(work: () => Result, writes = true): Promise<Result> {
    const run = writes ? (): Result => this.#attempt(work) : work;
    return new Promise((resolve, reject) => {
      this.#requests.push({ run, resolve, reject });
      this.#schedule();
    });
  }

  #schedule(): void {
    if (this.#scheduled || (this.#lockedSince !== undefined && !this.problem)) return;
    this.#scheduled = true;
    (this.#options.schedule ?? setImmediate)(() => this.#scheduled && this.flush());
  }

  /** To be called a few times a second. It saves the clocks, sees others' writes, and tries a full disk again. */
  tick(): void {
    const now = this.#referee.host.monotonic();
    if (this.problem && now - this.#failedAt < RETRY_MS) return;
    this.flush(this.problem !== undefined || (now - this.#savedAt >= SAVE_CLOCKS_MS && this.#clocksMatter()));
  }

  #clocksMatter(): boolean {
    return this.#referee.mission?.underWay === true || this.#referee.helmets.boots.some((boot) => boot.unsaved);
  }

  /** Reads what another process has written, such as an imported roster. */
  refresh(): void {
    if (this.#referee.store.changedElsewhere()) this.#stale = true;
    if (this.#stale && !this.problem) this.flush();
  }

  flush(saveClocks = false): void {
    this.#scheduled = false;
    const [arrivals, requests] = [this.#arrivals, this.#requests];
    [this.#arrivals, this.#requests] = [[], []];
    if (arrivals.length + requests.length === 0 && !saveClocks) {
      this.#stale ||= this.#referee.store.changedElsewhere();
      if (!this.#stale) return;
    }

    let answers: (() => void)[];
    try {
      answers = this.#referee.store.atomically(() => this.#work(arrivals, requests, saveClocks));
    } catch (error) {
      if (this.#mayWait(error)) [this.#arrivals, this.#requests] = [arrivals, requests];
      else this.#fail(error, arrivals, requests);
      return;
    }
    this.#lockedSince = undefined;
    this.counts.commits++;
    if (this.problem && saveClocks) {
      this.problem = undefined;
      this.#options.log.info({}, "the database can be written again");
    }
    this.#options.committed();
    for (const answer of answers) answer();
  }

  /** Another program's write, such as an import, is soon over. Nothing has been begun, so the next tick tries again. */
  #mayWait(error: unknown): boolean {
    if (!(error instanceof StoreLocked)) return false;
    const now = this.#referee.host.monotonic();
    this.#lockedSince ??= now;
    return now - this.#lockedSince < LOCK_TIMEOUT_MS;
  }

  #work(arrivals: Arrival[], requests: Request[], saveClocks: boolean): (() => void)[] {
    const referee = this.#referee;
    if (referee.store.changedElsewhere() || this.#stale) referee.load();
    this.#stale = false;

    for (const { report, monotonic } of arrivals) hear(referee, report, monotonic);
    catchUp(referee);
    const answers = arrivals.flatMap((arrival) => this.#take(arrival));
    for (const mission of referee.loadedMissions()) {
      const warnings = settleMission(referee, mission);
      // No command's answer can carry these, so they go into the feed. After the first card a helmet changes nothing.
      if (!mission.timeline.clock.sealed)
        for (const text of warnings) referee.record({ type: "note", text }, { mission });
    }
    settle(referee);
    for (const { run, resolve, reject } of requests) {
      try {
        const result = run();
        this.counts.commands++;
        answers.push(() => resolve(result as never));
      } catch (error) {
        if (error instanceof StoreFailure) throw error;
        this.counts.refusals++;
        answers.push(() => reject(error));
      }
    }
    if (saveClocks) {
      referee.saveClocks();
      this.#savedAt = referee.host.monotonic();
    }
    return answers;
  }

  #take({ report, monotonic, stored }: Arrival): (() => void)[] {
    if (report.type === "beat") {
      this.counts.beats++;
      return [];
    }
    try {
      this.counts[this.#attempt(() => take(this.#referee, report, monotonic)) ? "events" : "repeats"]++;
      return stored ? [stored] : [];
    } catch (error) {
      if (error instanceof StoreFailure) throw error;
      this.counts.refusals++;
      if (!(error instanceof Refusal)) this.#options.log.error({ err: error, report }, "a report could not be taken");
      return [];
    }
  }

  /** Does one job whole or not at all. If it had begun to write, memory is read back from the store. */
  #attempt<Result>(work: () => Result): Result {
    const { store } = this.#referee;
    const writes = store.writes.all;
    try {
      return store.atomically(work);
    } catch (error) {
      if (!(error instanceof StoreFailure) && store.writes.all !== writes) this.#referee.load();
      throw error;
    }
  }

  #fail(error: unknown, arrivals: Arrival[], requests: Request[]): void {
    const problem = error instanceof StoreFailure ? error.message : "The referee has a fault. See the log.";
    if (problem !== this.problem) this.#options.log.error({ err: error }, "nothing can be stored");
    [this.problem, this.#stale, this.#failedAt] = [problem, true, this.#referee.host.monotonic()];
    this.counts.failures++;
    if (error instanceof StoreFailure)
      this.#arrivals = arrivals.filter(({ report }) => report.type !== "beat" && !report.stamp);
    // Nothing that was rolled back may be shown.
    this.#referee.load({ writing: false });
    this.#options.committed();
    for (const { reject } of requests) reject(error);
  }
}
