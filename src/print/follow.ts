import { setTimeout as sleep } from "node:timers/promises";
import { type Printer, type Progress, progressOf } from "./cups.ts";

const POLL_MS = 1000;
/** A working printer also shows "connecting" briefly, so one bad poll is not reported. */
const POLLS_BEFORE_STUCK = 3;

export const isPending = ({ state }: Progress): boolean => ["sending", "queued", "stuck"].includes(state);

/** Watches a job in CUPS, and gives its progress once a second until it is over. */
export async function* follow(
  printer: Printer,
  job: number,
  patienceSeconds: number,
  signal?: AbortSignal,
): AsyncGenerator<Progress> {
  const since = performance.now();
  let badPolls = 0;
  while (!signal?.aborted) {
    const progress = await progressOf(printer, job).catch(
      ({ message }: Error): Progress => ({ state: "stuck", problem: message }),
    );
    if (!isPending(progress)) return yield progress;
    badPolls = progress.state === "stuck" ? badPolls + 1 : 0;
    if (badPolls >= POLLS_BEFORE_STUCK) yield progress;
    else if (performance.now() - since > patienceSeconds * 1000)
      yield {
        state: "stuck",
        problem: `The printer ${printer.name} is taking a long time. Is it on, and has it paper?`,
      };
    else if (badPolls === 0) yield progress;
    await sleep(POLL_MS, undefined, { signal }).catch(() => {});
  }
}
