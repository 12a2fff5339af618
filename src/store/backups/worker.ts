import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Refusal } from "../../rules/refusal.ts";
import type { Occasion } from "./files.ts";
import type { Site } from "./settings.ts";

export type Task =
  { task: "backup"; occasion: Occasion } | { task: "survey"; paths: string[] } | { task: "copy" | "check" | "advise" };
export type WorkerJob = Task & { site: Site };
export type Outcome = { result: string } | { code: string; message: string };

const RUNNER = fileURLToPath(new URL("../../../dist/store/backups/worker-main.js", import.meta.url));
const MAX_MS = 15 * 60_000;

/** A process, not a thread: all its memory is freed on exit, and it can be killed if a failing USB stick hangs it. */
export function runBackupWorker({ data, backups }: Site, task: Task, signal: AbortSignal): Promise<string> {
  const job: WorkerJob = { ...task, site: { data, backups } };
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const options = { timeout: MAX_MS, killSignal: "SIGKILL" } as const;
    const child = execFile(process.execPath, [RUNNER, JSON.stringify(job)], options, (error, stdout) => {
      signal.removeEventListener("abort", kill);
      const outcome: Outcome = error
        ? { code: "no-backup", message: `The ${task.task} was cut short (${error.signal ?? error.code}).` }
        : JSON.parse(stdout);
      if ("result" in outcome) resolve(outcome.result);
      else reject(new Refusal(outcome.code, outcome.message));
    });
    const kill = (): void => void child.kill("SIGKILL");
    signal.addEventListener("abort", kill);
  });
}
