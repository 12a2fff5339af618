import type { Host } from "../ports/store.ts";

/** A local time to the minute, such as `2031-05-17T14:03`. */
export const dateOf = (localTime: number): string => new Date(localTime).toISOString().slice(0, 16);

/**
 * The date and time of day, which label things and never decide them. A Pi has no clock battery, so a referee's phone
 * is believed before the machine.
 */
export class Calendar {
  readonly #host: Host;
  #phoneOffset?: number;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Takes a phone's local time, such as `2031-05-17T14:03:20`. */
  tell(localTime: string): void {
    const told = Date.parse(`${localTime}Z`);
    if (!Number.isNaN(told)) this.#phoneOffset = told - this.#host.monotonic();
  }

  get toldByPhone(): boolean {
    return this.#phoneOffset !== undefined;
  }

  date(msAgo = 0): string {
    const now = this.#phoneOffset === undefined ? this.#host.localTime() : this.#host.monotonic() + this.#phoneOffset;
    return dateOf(now - msAgo);
  }
}
