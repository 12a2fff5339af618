import { fork } from "node:child_process";
import { constants, getPriority, setPriority } from "node:os";
import { extname } from "node:path";
import { Refusal, refuse } from "../rules/refusal.ts";
import type { Printout } from "./printout.ts";
import type { Rendered } from "./render.ts";

const RUN = new URL(`pdf-renderer-main${extname(import.meta.url)}`, import.meta.url);
const MAX_WAITING = 8;
const MAX_MINUTES = 5;

/**
 * Renders one PDF at a time, each in a process of its own at a low priority. Hits never wait for a page, and all
 * of pdfkit's memory goes back to the system afterwards.
 */
export class PdfRenderer {
  readonly #stopping: AbortSignal;
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(stopping: AbortSignal) {
    this.#stopping = stopping;
  }

  async render(printout: Printout): Promise<Rendered> {
    if (this.#waiting >= MAX_WAITING)
      refuse("too-many", `${MAX_WAITING} printouts are already being made. Try again in a moment.`);
    this.#waiting++;
    const done = this.#last.then(() => this.#run(printout)).finally(() => this.#waiting--);
    this.#last = done.catch(() => {});
    return done;
  }

  #run(printout: Printout): Promise<Rendered> {
    return new Promise((resolve, reject) => {
      const child = fork(RUN, {
        serialization: "advanced",
        stdio: ["ignore", "ignore", "pipe", "ipc"],
        signal: this.#stopping,
        timeout: MAX_MINUTES * 60_000,
      });
      let stderr = "";
      child.stderr?.on("data", (chunk) => {
        stderr = `${stderr}${chunk}`.slice(-4000);
      });
      child.on("message", (rendered) => resolve(rendered as Rendered));
      child.on("error", (error) =>
        reject(this.#stopping.aborted ? new Refusal("stopped", "The daemon stopped while it was being made.") : error),
      );
      child.on("close", (_status, signal) =>
        reject(
          signal
            ? new Refusal("too-large", "That printout took too much time or memory. Print it in smaller parts.")
            : new Error(`The PDF could not be made: ${stderr}`),
        ),
      );
      if (child.pid === undefined) return;
      child.send(printout);
      setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    });
  }
}
