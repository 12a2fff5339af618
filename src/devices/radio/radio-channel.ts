import { randomInt } from "node:crypto";
import { listed } from "../../rules/words.ts";
import type { Monitor } from "../monitor.ts";
import { ReconnectingPort } from "../serial/reconnecting-port.ts";
import { frameSplitter } from "./framing.ts";
import { type ScheduleOptions, Scheduler } from "./scheduler.ts";

export interface Station {
  path: string;
  monitor: Monitor;
  /** It is one helmet's own cable. That helmet's radio is unplugged meanwhile, and the cable may go at any time. */
  cable?: { closed(): void };
}

function notSetWords(helmets: string[]): string | undefined {
  if (helmets.length === 0) return undefined;
  return `The radio in ${listed(helmets)} would not be set, and may be sending at an unlawful 100 mW. Check the wire from its SET pin to A3, and switch it off and on.`;
}

/** The base stations on one radio channel. They take turns to send, and all of them listen. */
export class RadioChannel {
  readonly #scheduler: Scheduler;
  readonly #stations: (Station & { port: ReconnectingPort })[];
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(stations: Station[], options: Omit<ScheduleOptions, "stations" | "firstPoll">) {
    const isOpen = (): boolean[] => this.#stations.map(({ port }) => port.isOpen);
    this.#scheduler = new Scheduler({ ...options, stations: isOpen, firstPoll: randomInt(2 ** 32) });
    this.#stations = stations.map((station) => {
      const { path, monitor, cable } = station;
      const closed = (problem: string, detail?: string): void =>
        cable ? cable.closed() : monitor.down(problem, detail);
      const listener = { opened: () => this.#listen(monitor), closed };
      return { ...station, port: new ReconnectingPort(path, options.baud, listener) };
    });
    this.#wait();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    await Promise.all(this.#stations.map(({ port }) => port.stop()));
  }

  #listen(monitor: Monitor): (chunk: Buffer) => void {
    monitor.up();
    return frameSplitter((body, raw) => {
      const heard = "fault" in body ? body : this.#scheduler.receive(body, performance.now());
      if (typeof heard === "object") monitor.dropped(raw.toString("hex"), heard);
      else if (heard) {
        monitor.received(heard);
        this.#wait();
      }
    });
  }

  #wait(): void {
    clearTimeout(this.#timer);
    if (!this.#stopped) this.#timer = setTimeout(() => this.#poll(), this.#scheduler.dueAt - performance.now());
  }

  #poll(): void {
    const poll = this.#scheduler.poll(performance.now());
    if (poll) {
      const { port, monitor } = this.#stations[poll.station] ?? {};
      if (port?.write(poll.frame.toString("latin1"))) monitor?.sent(poll.words);
      else monitor?.dropped(poll.words, { fault: "unsent" });
      const first = this.#stations.find(({ port, cable }) => port.isOpen && !cable);
      for (const one of this.#stations.filter(({ port }) => port.isOpen))
        one.monitor.up(one === first ? notSetWords(this.#scheduler.radiosNotSet(performance.now())) : undefined);
    }
    this.#wait();
  }
}
