import { fork } from "node:child_process";
import { constants, getPriority, setPriority } from "node:os";
import { extname } from "node:path";
import type { Asked, Jobs, Outcome } from "./background-jobs.ts";
import { Refusal, refuse } from "./rules/refusal.ts";
import type { Config } from "./settings.ts";

const RUN = new URL(`background-jobs${extname(import.meta.url)}`, import.meta.url);
const MAX_WAITING = 8;
const MAX_MINUTES = 5;

/**
 * Does long jobs one at a time, each in a process of its own at a low priority. Hits never wait for one, and all of
 * its memory goes back to the system afterwards.
 */
export class Background {
  readonly #config: Config;
  readonly #stopping = new AbortController();
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(config: Config) {
    this.#config = config;
  }

  async run<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[1],
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    if (this.#waiting >= MAX_WAITING)
      refuse("too-many", `${MAX_WAITING} printouts or files are already being made. Try again in a moment.`);
    this.#waiting++;
    const done = this.#last
      .then(() => this.#fork({ name, input, config: this.#config }))
      .finally(() => this.#waiting--);
    this.#last = done.catch(() => {});
    return done as never;
  }

  stop(): void {
    this.#stopping.abort();
  }

  #fork(asked: Asked): Promise<unknown> {
    const { signal } = this.#stopping;
    return new Promise((resolve, reject) => {
      const stdio = ["ignore", "ignore", "pipe", "ipc"] as const;
      const child = fork(RUN, { serialization: "advanced", stdio: [...stdio], signal, timeout: MAX_MINUTES * 60_000 });
      let stderr = "";
      child.stderr?.on("data", (chunk) => {
        stderr = `${stderr}${chunk}`.slice(-4000);
      });
      child.on("message", ({ result, refusal }: Outcome) =>
        refusal ? reject(Object.assign(new Refusal(refusal.code, ""), refusal)) : resolve(result),
      );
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
      setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    });
  }
}
