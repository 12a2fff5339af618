import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import type { Log } from "../referee/ports/devices.ts";
import type { PrintingView, PrintJob, PrintOrder, PrintService } from "../referee/ports/printing.ts";
import type { Archive } from "../referee/views/archive.ts";
import type { Trouble } from "../referee/views/state.ts";
import { GAMES } from "../rules/games.ts";
import type { Records } from "../rules/records.ts";
import { Refusal, refuse } from "../rules/refusal.ts";
import { counted } from "../rules/words.ts";
import { nudge, type Printer, printerOf, progressOf, submit, withdraw } from "./cups.ts";
import { follow, isOnItsWay } from "./follow.ts";
import { isUnfinished, type Job, JobBook } from "./job-book.ts";
import { PdfRenderer } from "./pdf-renderer.ts";
import type { Printout } from "./printout.ts";
import type { PrintSettings } from "./settings.ts";

const viewOf = ({ digest: _digest, printer: _printer, number: _number, ...job }: Job): PrintJob => job;
const digestOf = (printout: Printout): string => createHash("sha256").update(JSON.stringify(printout)).digest("hex");

/** The daemon's printing. Nothing here is ever awaited by the game. */
export class PrintQueue implements PrintService {
  readonly #settings: PrintSettings;
  readonly #archive: Archive;
  readonly #log: Log;
  readonly #book: JobBook;
  readonly #stopping = new AbortController();
  readonly #renderer = new PdfRenderer(this.#stopping.signal);
  /** Jobs are handed to CUPS and changed there one at a time, so that two phones cannot both resend one. */
  #line: Promise<unknown> = Promise.resolve();

  constructor(settings: PrintSettings, archive: Archive, records: Records, log: Log) {
    [this.#settings, this.#archive, this.#log] = [settings, archive, log];
    this.#book = new JobBook(records, log);
    // Each job that is being followed listens to it.
    setMaxListeners(0, this.#stopping.signal);
    for (const job of this.#book.jobs.filter(isOnItsWay)) {
      if (job.state !== "sending") void this.#follow(job);
      else
        this.#book.change(job, {
          state: "failed",
          problem: "The daemon stopped while sending it. If nothing came out, print it again.",
        });
    }
  }

  async view(): Promise<PrintingView> {
    const { pagesOf } = await import("./games.ts");
    const games = GAMES.map(({ id, title }) => ({ id, title, certificates: "certificates" in pagesOf(id) }));
    const { paper, printer, atClose } = this.#settings;
    const jobs = this.#book.jobs.map(viewOf).reverse();
    return { paper, printer, atClose: atClose === "off" ? undefined : atClose, games, jobs };
  }

  async slipOwners(mission: number): Promise<string[]> {
    const report = this.#archive.report(mission);
    return (await import("./games.ts")).pagesOf(report.ruleset).slipOwners(report);
  }

  troubles(): Trouble[] {
    const [first, ...more] = this.#book.jobs.filter(({ problem }) => problem !== undefined);
    const what = more.length > 0 ? counted(more.length + 1, "printout") : first?.title;
    return first ? [{ source: "printer", text: `Not printed yet: ${what}. ${first.problem}` }] : [];
  }

  async #gather(order: PrintOrder): Promise<Printout> {
    return (await import("./printout.ts")).gather(this.#archive, order, this.#settings.paper);
  }

  async pdf(order: PrintOrder): Promise<{ title: string; bytes: Uint8Array }> {
    const printout = await this.#gather(order);
    return { title: printout.title, bytes: (await this.#renderer.render(printout)).bytes };
  }

  async send(order: PrintOrder): Promise<PrintJob> {
    printerOf(this.#settings);
    const printout = await this.#gather(order);
    const digest = digestOf(printout);
    const twin = this.#book.jobs.find((job) => job.digest === digest && isUnfinished(job));
    if (twin) return twin.state === "sending" ? viewOf(twin) : this.again(twin.id);
    const [{ title }, date] = [printout, this.#archive.date()];
    const job = this.#book.add({ title, printout: printout.order, digest, state: "sending", date });
    void this.#inTurn(() => this.#deliver(job, printout));
    return viewOf(job);
  }

  /** Hears of each mission's close. */
  closed(mission: number): void {
    const { atClose: what } = this.#settings;
    if (what === "off") return;
    this.send({ what, mission }).catch((error) => this.#log.warn({ err: error, mission }, "not printed at the close"));
  }

  async again(id: number): Promise<PrintJob> {
    const job = this.#book.job(id);
    // CUPS is asked first, as the job may have printed since the screen last heard.
    await this.#inTurn(async () => {
      if (job.number !== undefined && isOnItsWay(job)) {
        const progress = await progressOf(this.#printerOf(job), job.number);
        if (isOnItsWay(progress)) return nudge(this.#printerOf(job), job.number);
        this.#book.change(job, progress);
      }
      if (job.state !== "failed") return;
      if (job.number !== undefined) await withdraw(this.#printerOf(job), job.number);
      const printout = await this.#gather(job.printout);
      this.#book.change(job, { state: "sending", number: undefined, digest: digestOf(printout) });
      void this.#inTurn(() => this.#deliver(job, printout));
    });
    return viewOf(job);
  }

  async cancel(id: number): Promise<PrintJob> {
    const job = this.#book.job(id);
    await this.#inTurn(async () => {
      if (!isUnfinished(job)) refuse("finished", `That is already ${job.state}.`);
      if (job.number !== undefined && isOnItsWay(job)) await withdraw(this.#printerOf(job), job.number);
      this.#book.change(job, { state: "cancelled" });
    });
    return viewOf(job);
  }

  /** Waits for a job that `lp` has in hand, so that its number is not lost. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    // A retry that is in hand adds its delivery to the line.
    await this.#line.then(() => this.#line);
  }

  #printerOf({ printer: name = "" }: Job): Printer {
    return { server: this.#settings.server, name };
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#line.then(work);
    this.#line = done.catch(() => {});
    return done;
  }

  async #deliver(job: Job, printout: Printout): Promise<void> {
    if (job.state !== "sending") return;
    try {
      const printer = printerOf(this.#settings);
      const { bytes } = await this.#renderer.render(printout);
      const number = await submit(printer, job.title, printout.order.paper, bytes);
      this.#book.change(job, { state: "queued", printer: printer.name, number });
      void this.#follow(job);
    } catch (error) {
      this.#log.warn({ err: error, job: job.id }, "a printout was not sent");
      const problem = error instanceof Refusal ? error.message : "It could not be made. The daemon's log says why.";
      this.#book.change(job, { state: "failed", problem });
    }
  }

  async #follow(job: Job): Promise<void> {
    const [{ number = 0 }, { signal }] = [job, this.#stopping];
    for await (const progress of follow(this.#printerOf(job), number, this.#settings.timeoutSeconds, signal)) {
      if (signal.aborted || job.number !== number || !isOnItsWay(job)) return;
      this.#book.change(job, progress);
    }
  }
}
