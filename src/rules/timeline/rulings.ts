import type { Entry } from "../journal.ts";
import type { Ruling } from "./timed-entry.ts";

/** The referee's voids and decisions, applied to the entries that they concern. */
export class Rulings {
  readonly #decided = new Map<string, Ruling>();
  readonly #voids = new Map<string, Entry>();

  constructor(entries: readonly Entry[]) {
    for (const { type, event, held, concerns = "" } of entries) {
      if (held) this.#decided.set(event, "held");
      if (type === "accept") this.#decided.set(concerns, "stands");
      if (type === "dismiss") this.#decided.set(concerns, "dismissed");
    }
    // Newest first, because a void can itself be voided, and only by a later one.
    for (const entry of entries.filter(({ type }) => type === "void").reverse()) {
      if (this.on(entry) === "stands") this.#voids.set(entry.concerns ?? "", entry);
    }
  }

  on(entry: Entry): Ruling {
    if (this.#voids.has(entry.event)) return "voided";
    if (!entry.held) return "stands";
    if (entry.held !== "echo-of-held") return this.#decided.get(entry.event) ?? "held";
    const first = entry.concerns ?? "";
    return this.#voids.has(first) ? "voided" : (this.#decided.get(first) ?? "stands");
  }

  /** For an entry that is held as it arrives. */
  hold({ event }: Entry): void {
    this.#decided.set(event, "held");
  }

  isAccepted({ event }: Entry): boolean {
    return this.#decided.get(event) === "stands";
  }

  get anyVoids(): boolean {
    return this.#voids.size > 0;
  }

  voidOf(entry: Entry): Entry | undefined {
    return this.#voids.get(entry.event);
  }
}

type Amendment = Partial<Pick<Entry, "time" | "held" | "concerns">>;

/**
 * The journal with each entry as later ones have amended it. What was timed after a reboot gains the time that the
 * power was off; a held event moves to when the referee, in accepting it, said that it happened; and a report is held,
 * or let go, on evidence that came to light afterwards.
 */
export function amended(entries: readonly Entry[]): Entry[] {
  const amendments = new Map<string | undefined, Amendment>();
  let gap = 0;
  const newestFirst = entries.toReversed().map((entry) => {
    const { type, concerns, detail } = entry;
    const amend = (changes: Amendment): unknown =>
      amendments.set(concerns, { ...changes, ...amendments.get(concerns) });
    if (type === "reboot" && !detail?.again) gap = 0;
    if (type === "gap") gap += detail.ms;
    if (type === "accept" && detail?.time !== undefined) amend({ time: detail.time });
    if (type === "hold") amend({ held: "entered-by-hand", concerns: detail.heldBy });
    const [time, amendment] = [entry.time + (entry.provisional ? gap : 0), amendments.get(entry.event)];
    if (type === "reconsider") amend({ held: detail.held, ...(detail.moved ? { time } : {}) });
    return gap === 0 && !amendment ? entry : { ...entry, time, arrived: entry.arrived + gap, ...amendment };
  });
  return newestFirst.reverse();
}
