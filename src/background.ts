import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { constants, getPriority, setPriority } from "node:os";
import { extname } from "node:path";
import { Readable } from "node:stream";
import type { Asked, Jobs, Outcome } from "./background-jobs.ts";
import { Refusal, refuse } from "./rules/refusal.ts";
import type { Config } from "./settings.ts";

const RUN = new URL(`background-jobs${extname(import.meta.url)}`, import.meta.url);
const MAX_MINUTES = 5;

/** It fails if the process is cut short, so that half an export never passes for a whole one. */
async function* textOf(child: ChildProcess): AsyncGenerator<Buffer> {
  const closed = once(child, "close");
  closed.catch(() => {});
  yield* child.stdout ?? [];
  const [status] = await closed;
  if (status !== 0) throw new Error("The job was cut short");
}

type Delivered<Result> = Result extends string ? Readable : Result;

/**
 * Does long jobs one at a time, each in a process of its own at a low priority. Hits never wait for one, and all of
 * its memory goes back to the system afterwards. A job's text is passed on as a stream, since it may be very long.
 */
export class Background {
  readonly #config: Config;
  readonly #maxWaiting: number;
  readonly #stopping = new AbortController();
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(config: Config, maxWaiting = 8) {
    [this.#config, this.#maxWaiting] = [config, maxWaiting];
  }

  async run<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[1],
  ): Promise<Delivered<Awaited<ReturnType<Jobs[Name]>>>> {
    if (this.#waiting >= this.#maxWaiting)
      refuse("too-many", `${this.#maxWaiting} printouts or files are already being made. Try again in a moment.`);
    this.#waiting++;
    const done = this.#last.then(() => this.#fork({ name, input, config: this.#config }));
    this.#last = done.catch(() => {});
    return done as never;
  }

  stop(): void {
    this.#stopping.abort();
  }

  #fork(asked: Asked): Promise<unknown> {
    const { signal } = this.#stopping;
    return new Promise((resolve, reject) => {
      const stdio = ["ignore", "pipe", "pipe", "ipc"] as const;
      const child = fork(RUN, { serialization: "advanced", stdio: [...stdio], signal, timeout: MAX_MINUTES * 60_000 });
      let stderr = "";
      child.stderr?.on("data", (chunk) => {
        stderr = `${stderr}${chunk}`.slice(-4000);
      });
      child.on("message", ({ result, refusal, isText }: Outcome) =>
        refusal
          ? reject(Object.assign(new Refusal(refusal.code, ""), refusal))
          : resolve(isText ? Readable.from(textOf(child), { objectMode: false }) : result),
      );
      // A slow download holds up no other job, but counts against the limit until its process has ended.
      void once(child, "exit")
        .catch(() => {})
        .then(() => this.#waiting--);
      child.on("error", (error) =>
        reject(signal.aborted ? new Refusal("stopped", "The daemon stopped while it was being made.") : error),
      );
      child.on("close", (_status, killedBy) =>
        reject(
          killedBy
            ? new Refusal("too-large", "That took too much time or memory. Ask for it in smaller parts.")
            : new Error(`The ${asked.name} job failed: ${stderr}`),
        ),
      );
      if (child.pid === undefined) return;
      child.send(asked);
      setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_LOW));
    });
  }
}
