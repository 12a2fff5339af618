import type { LinkView, Log } from "../referee/ports/devices.ts";
import { type Dropped, FAULTS } from "./kind.ts";
import { printable, type Traffic } from "./traffic.ts";

const LOG_EVERY_MS = 30_000;

/** One link's health: its counts for the screens, its raw traffic, and a log that no input can flood. */
export class Monitor {
  readonly #view: LinkView;
  readonly #traffic: Traffic;
  readonly #log: Log;
  readonly #loggedAt = new Map<string, number>();

  constructor(name: string, transport: LinkView["transport"], traffic: Traffic, log: Log) {
    this.#view = { name, transport, up: false, problem: "Connecting.", received: 0, errors: {} };
    this.#traffic = traffic;
    this.#log = log;
  }

  view(): LinkView {
    return { ...this.#view, errors: { ...this.#view.errors } };
  }

  /** The link is open, perhaps with something wrong. */
  up(problem?: string, detail?: string): void {
    this.#become(true, problem, detail);
  }

  down(problem: string, detail?: string): void {
    this.#become(false, problem, detail);
  }

  received(text: string): void {
    this.#view.received++;
    this.#traffic.add(this.#view.name, "in", text);
  }

  sent(text: string): void {
    this.#traffic.add(this.#view.name, "out", text);
  }

  dropped(text: string, { fault, detail }: Dropped): void {
    const { name: link, errors } = this.#view;
    const count = (errors[fault] ?? 0) + 1;
    errors[fault] = count;
    this.#traffic.add(link, fault === "unsent" ? "out" : "in", text, detail ? `${fault}: ${detail}` : fault);
    if (this.#mayLog(fault)) {
      this.#log.warn({ link, fault, count, detail, text: printable(text) }, `Dropped: ${FAULTS[fault]}`);
    }
  }

  #become(up: boolean, problem?: string, detail?: string): void {
    if (up === this.#view.up && problem === this.#view.problem) return;
    Object.assign(this.#view, { up, problem, detail });
    const message = problem ?? "The link is up";
    if (this.#mayLog(message)) this.#log[problem ? "warn" : "info"]({ link: this.#view.name, detail }, message);
  }

  #mayLog(subject: string): boolean {
    const now = performance.now();
    if (now - (this.#loggedAt.get(subject) ?? -LOG_EVERY_MS) < LOG_EVERY_MS) return false;
    this.#loggedAt.set(subject, now);
    return true;
  }
}
