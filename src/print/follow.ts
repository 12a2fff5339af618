import { setTimeout as sleep } from "node:timers/promises";
import { type Printer, type Progress, progressOf } from "./cups.ts";

const LOOK_MS = 1000;
/** A sound printer is "connecting" for a moment too. */
const LOOKS_BEFORE_TROUBLE = 3;

export const isOnItsWay = ({ state }: Progress): boolean => ["sending", "queued", "stuck"].includes(state);

/** Watches a job in CUPS, and gives its progress once a second until it is over. */
export async function* follow(
  printer: Printer,
  job: number,
  timeoutSeconds: number,
  signal?: AbortSignal,
): AsyncGenerator<Progress> {
  const since = performance.now();
  let badLooks = 0;
  while (!signal?.aborted) {
    const progress = await progressOf(printer, job).catch(
      ({ message }: Error): Progress => ({ state: "stuck", problem: message }),
    );
    if (!isOnItsWay(progress)) return yield progress;
    badLooks = progress.state === "stuck" ? badLooks + 1 : 0;
    if (badLooks >= LOOKS_BEFORE_TROUBLE) yield progress;
    else if (performance.now() - since > timeoutSeconds * 1000)
      yield {
        state: "stuck",
        problem: `The printer ${printer.name} is taking a long time. Is it on, and has it paper?`,
      };
    else if (badLooks === 0) yield progress;
    await sleep(LOOK_MS, undefined, { signal }).catch(() => {});
  }
}
