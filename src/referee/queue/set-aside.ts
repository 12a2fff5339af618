import { counted, listed } from "../../rules/words.ts";
import type { HelmetEvent } from "../ports/devices.ts";
import type { Host } from "../ports/store.ts";
import type { Waiting, WaitingFile } from "../ports/waiting.ts";
import type { Batch } from "./batch.ts";

type Unstored = Pick<Batch, "arrivals" | "pause">;

const REWRITE_MS = 1000;

/** A native helmet sends its events again, and so does the broker of a link that notes its deliveries. */
function onlyCopies({ arrivals }: Unstored): Waiting["hits"] {
  return arrivals.flatMap(({ report, monotonic }) =>
    report.type === "beat" || report.stamp || report.alsoStore ? [] : [{ report, monotonic }],
  );
}

/** While the database takes nothing, keeps a copy on disk of what would die with the daemon. */
export class SetAside {
  readonly #file: WaitingFile | undefined;
  readonly #host: Host;
  /** How much the file holds. What waits only grows until it is all stored. */
  #written?: { hits: number; pause: boolean };
  #triedAt = Number.NEGATIVE_INFINITY;

  constructor(file: WaitingFile | undefined, host: Host) {
    [this.#file, this.#host] = [file, host];
  }

  /** What an earlier run set aside. After a reboot its times mean nothing. */
  recover(): Unstored {
    const left = this.#file?.read();
    if (!left) return { arrivals: [] };
    const { boot, hits, pause } = left;
    this.#written = { hits: hits.length, pause: pause !== undefined };
    if (boot === this.#host.boot) return { arrivals: hits, pause };
    const monotonic = this.#host.monotonic();
    const untimed = (report: HelmetEvent): HelmetEvent => ({ ...report, waitedMs: Number.POSITIVE_INFINITY });
    return {
      arrivals: hits.map(({ report }) => ({ report: untimed(report), monotonic })),
      pause: pause && { ...pause, monotonic },
    };
  }

  /** Says whether the file has it all. Unless `now`, it writes once a second at most. */
  keep(unstored: Unstored, now: boolean): boolean {
    const [hits, { pause }] = [onlyCopies(unstored), unstored];
    const wanted = { hits: hits.length, pause: pause !== undefined };
    if (wanted.hits === (this.#written?.hits ?? 0) && wanted.pause === (this.#written?.pause ?? false)) return true;
    if (!now && this.#host.monotonic() - this.#triedAt < REWRITE_MS) return false;
    this.#triedAt = this.#host.monotonic();
    if (!this.#file?.write({ boot: this.#host.boot, hits, pause })) return false;
    this.#written = wanted;
    return true;
  }

  /** For a stop: writes the file, and says what became of its content, if there is any. */
  keepForNextStart(unstored: Unstored): { text: string; lost?: Unstored } | undefined {
    const hits = onlyCopies(unstored);
    const what = listed([
      ...(hits.length > 0 ? [counted(hits.length, "hit")] : []),
      ...(unstored.pause ? ["a safety pause"] : []),
    ]);
    if (hits.length === 0 && !unstored.pause) return undefined;
    return this.keep(unstored, true)
      ? { text: `Set aside in the data folder, for the next start to store: ${what}.` }
      : {
          text: `Not stored, and listed in the log to be entered by hand: ${what}.`,
          lost: { ...unstored, arrivals: hits },
        };
  }

  /** To be called in each transaction that stores all that waits. */
  storing(): void {
    if (this.#written) this.#file?.markStored();
  }

  stored(): void {
    if (this.#written) this.#file?.remove();
    this.#written = undefined;
  }
}
