import { randomUUID } from "node:crypto";

/** How often a path is probed. */
export const PROBE_MS = 1000;
/** On an unbroken path, a hit that may be older than this is not timed by its arrival. */
export const NEGLIGIBLE_MS = 3 * PROBE_MS;

/**
 * How old a hit may be that comes by one path. A path keeps its order, so a probe that finds it empty shows that all
 * that comes later was sent later. Times are on the monotonic clock.
 */
export class Backlog {
  /** A probe from an earlier run may have waited too, and its time is on another clock. */
  readonly #run = randomUUID();
  #emptyAt: number;
  #brokenAt = performance.now();

  constructor(emptyAt = Number.NEGATIVE_INFINITY) {
    this.#emptyAt = Math.min(emptyAt, this.#brokenAt - 1);
  }

  /** Nothing that is still to come was sent before this. */
  get emptyAt(): number {
    return this.#emptyAt;
  }

  /** It has not been found empty since it was last broken. */
  get isCatchingUp(): boolean {
    return this.#emptyAt < this.#brokenAt;
  }

  broke(): void {
    this.#brokenAt = performance.now();
  }

  wasEmptyAt(time: number): void {
    this.#emptyAt = Math.max(this.#emptyAt, time);
  }

  /** A payload to send along the path, behind all that waits. */
  probe(): string {
    return `${this.#run} ${performance.now()}`;
  }

  probeReturned(payload: Buffer | string): void {
    const [run, sent] = payload.toString("latin1", 0, 100).split(" ");
    if (run === this.#run && Number(sent) <= performance.now()) this.wasEmptyAt(Number(sent));
  }

  /** For a hit that arrives now, unless it is negligible. */
  waitedMs(): number | undefined {
    const waited = Math.ceil(performance.now() - this.#emptyAt);
    return this.isCatchingUp || waited > NEGLIGIBLE_MS ? waited : undefined;
  }
}
