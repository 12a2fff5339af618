import type { TrafficLine } from "../referee/ports/devices.ts";

const LINES = 500;
const LONGEST = 300;

export function printable(text: string): string {
  const shown = text
    .slice(0, LONGEST)
    .replace(/[^ -~]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, "0")}`);
  return text.length > LONGEST ? `${shown}…` : shown;
}

/** The latest raw lines and packets, for whoever is wiring a helmet up. */
export class Traffic {
  readonly #ring: TrafficLine[] = [];
  #last = 0;

  add(link: string, direction: TrafficLine["direction"], text: string, error?: string): void {
    const no = ++this.#last;
    this.#ring[no % LINES] = { no, link, direction, text, error };
  }

  after(after: number): TrafficLine[] {
    // After a daemon restart, a screen that stayed open asks for a line number higher than any so far.
    const seen = after > this.#last ? 0 : after;
    return this.#ring
      .filter((line) => line.no > seen)
      .sort((a, b) => a.no - b.no)
      .map((line) => ({ ...line, text: printable(line.text) }));
  }
}
