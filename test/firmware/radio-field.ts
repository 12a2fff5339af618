// The reference client against the daemon's own code, on the channel of channel.c. All times are simulated.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Enrolment } from "../../src/devices/enrolment.ts";
import { native } from "../../src/devices/kinds/native.ts";
import { MessageRouter } from "../../src/devices/message-router.ts";
import { toLine } from "../../src/devices/native/lines.ts";
import { frameSplitter } from "../../src/devices/radio/framing.ts";
import { Scheduler } from "../../src/devices/radio/scheduler.ts";
import { lineSplitter } from "../../src/devices/serial/line-splitter.ts";
import type { DeviceMessage, HelmetStatus } from "../../src/referee/ports/devices.ts";
import { SIGNALS } from "../../src/rules/signal.ts";
import { seeded } from "../../src/simulator/random.ts";
import { openStore } from "../../src/store/open.ts";
import { bytes } from "./compile.ts";

const DISK_MS = 20;
const BYTE_MS = 10 / 9.6;

export interface FieldOptions {
  seed: number;
  helmets: number;
  format?: "radio" | "lines";
  /** Enrolled, and left switched off. */
  spares?: number;
  stations?: number;
  lossPercent?: number;
  /** Each wearer's, at the start. */
  hits?: number;
}

/** Stands in for the referee: every helmet but the spares is worn, and each hit costs one. */
export class CountingReferee {
  paused = false;
  diskFull = false;
  /** When each of a helmet's hits was stored, by `boot:seq`. */
  readonly stored = new Map<string, Map<string, number>>();
  readonly beats: DeviceMessage[] = [];
  onChange = (_helmet: string) => {};

  constructor(
    readonly field: RadioField,
    readonly hits: number,
  ) {
    for (const id of field.ids) this.stored.set(id, new Map());
  }

  statusOf(helmet: string): HelmetStatus {
    const taken = this.stored.get(helmet)?.size;
    if (taken === undefined) return { signal: "idle", status: "none", hits: 0, armour: 0 };
    const hits = Math.max(0, this.hits - taken);
    const signal = this.paused ? "pause" : hits > 0 ? "play" : "down";
    return { signal, status: hits > 0 ? "up" : "bleeding", hits, armour: 0, echoMs: 50, gun: 21 };
  }

  report(message: DeviceMessage, stored?: () => void) {
    if (message.type === "beat") return void this.beats.push(message);
    if (this.diskFull) return;
    this.field.at(this.field.now + DISK_MS, () => {
      const [own, event] = [this.stored.get(message.helmet), `${message.stamp.boot}:${message.stamp.seq}`];
      if (!own.has(event)) {
        own.set(event, this.field.now);
        this.onChange(message.helmet);
      }
      stored();
    });
  }

  pause() {
    this.paused = true;
    for (const id of this.stored.keys()) this.onChange(id);
  }
}

/** A daemon's side of some stations. */
interface Host {
  listeners: Map<number, (chunk: Buffer) => void>;
  scheduler?: Scheduler;
}

export class RadioField {
  now = 0;
  readonly ids: string[];
  readonly referee: CountingReferee;
  readonly random: () => number;
  /** What each helmet shows, and since when. */
  readonly shows: { signal: string; since: number; hits: number; kept: number }[] = [];
  readonly hitAt: number[][];
  /** Every frame that a station sent, and that one heard. */
  readonly polls: Buffer[] = [];
  readonly replies: Buffer[] = [];
  readonly faults: string[] = [];
  readonly stationIsUp: boolean[];
  readonly #options: FieldOptions;
  readonly #store = openStore();
  readonly #enrolment = new Enrolment(this.#store);
  readonly #child;
  readonly #lines;
  #hosts: Host[] = [];
  #script: string[] = [];
  #timers: { at: number; run(): void }[] = [];
  #sent: number[] = [];

  /** One more station than `stations` is on the air, for a stranger. */
  constructor(program: string, options: FieldOptions) {
    const { seed, helmets, format = "radio", spares = 0, stations = 1, lossPercent = 0, hits = 3 } = options;
    this.#options = options;
    this.random = seeded(seed);
    const ids = Array.from({ length: helmets + spares }, (_, index) => `h${String(index + 1).padStart(2, "0")}`);
    this.ids = ids.slice(0, helmets);
    this.hitAt = this.ids.map(() => []);
    this.referee = new CountingReferee(this, hits);
    this.stationIsUp = Array(stations).fill(true);
    this.#child = spawn(program, [seed, format, stations + 1, lossPercent].map(String));
    this.#lines = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
    for (const id of format === "radio" ? ids : []) this.#enrolment.enrol(id, "radio");
    for (const [index, id] of this.ids.entries()) {
      const { address = 0, key = "" } = this.#enrolment.signing()[index] ?? {};
      this.do(`helmet ${address} ${bytes(key)} ${bytes(id)}`);
    }
    this.restartDaemon();
  }

  get strangersStation() {
    return this.stationIsUp.length;
  }

  restartDaemon() {
    const ours = this.#options.format === "lines" ? this.#linesHost() : this.#radioHost(this.referee, this.#enrolment);
    this.#hosts[0] = ours;
  }

  /** Another club's daemon, with the same ids under its own keys. */
  addNeighbour() {
    const [referee, enrolment] = [new CountingReferee(this, 99), new Enrolment(openStore())];
    for (const id of this.ids) enrolment.enrol(id, "radio");
    this.#hosts.push(this.#radioHost(referee, enrolment, this.strangersStation));
    return referee;
  }

  #radioHost(field: CountingReferee, enrolment: Enrolment, only?: number): Host {
    const stations = () => (only ? Array.from({ length: only + 1 }, (_, index) => index === only) : this.stationIsUp);
    const [helmets, firstPoll] = [() => enrolment.signing(), Math.floor(this.random() * 2 ** 32)];
    const scheduler = new Scheduler({ field, helmets, baud: 9600, stations, firstPoll, channelOf: new Map() });
    const listener = () =>
      frameSplitter((body) => {
        const heard = "fault" in body ? body : scheduler.receive(body, this.now);
        if (typeof heard === "object" && !only) this.faults.push(heard.fault);
      });
    return { scheduler, listeners: new Map((only ? [only] : [...stations().keys()]).map((one) => [one, listener()])) };
  }

  #linesHost(): Host {
    const router = new MessageRouter(this.referee as never, this.#enrolment);
    const link = { send: (helmet, message) => this.send(0, `${toLine(helmet, message)}\n`) } as never;
    this.referee.onChange = (helmet) => router.announce(link, helmet);
    const listener = lineSplitter((line) => {
      const reading = native.serial.read(line);
      if (reading && "report" in reading) router.pass(link, reading);
    });
    return { listeners: new Map([[0, listener]]) };
  }

  /** A command of channel.c. */
  do(command: string) {
    this.#script.push(command);
  }

  send(station: number, frame: string | Buffer) {
    this.do(`send ${station} ${bytes(frame)}`);
  }

  hit(helmet: number) {
    this.hitAt[helmet].push(this.now);
    this.do(`hit ${helmet}`);
  }

  at(at: number, run: () => void) {
    this.#timers.push({ at, run });
    this.#timers.sort((one, other) => one.at - other.at);
  }

  /** Runs for `ms`, or until `done`. Says whether it was done. */
  async run(ms: number, done = () => false) {
    for (const end = this.now + ms; this.now < end; ) {
      while (this.#timers[0]?.at <= this.now) this.#timers.shift().run();
      if (done()) return true;
      for (const { scheduler } of this.#hosts) {
        const poll = scheduler?.poll(this.now);
        if (poll) this.send(poll.station, poll.frame);
        if (poll && poll.station !== this.strangersStation) this.polls.push(poll.frame);
      }
      // The router sends a status once the commit's turn is over.
      await null;
      const due = this.#hosts.flatMap(({ scheduler }) => scheduler?.dueAt ?? []);
      await this.#advance(Math.ceil(Math.min(end, this.#timers[0]?.at ?? end, ...due)));
    }
    return done();
  }

  async #advance(until: number) {
    this.#child.stdin.write(`${this.#script.splice(0).join("\n")}\nrun ${until}\n`);
    const heard = [];
    for (;;) {
      const { now, sent, station, bytes, helmet, signal, at, ...counts } = JSON.parse((await this.#lines.next()).value);
      if (bytes) heard.push({ station, chunk: Buffer.from(bytes, "hex") });
      if (helmet !== undefined) {
        const was = this.shows[helmet];
        const since = was?.signal === SIGNALS[signal] ? was.since : at;
        this.shows[helmet] = { signal: SIGNALS[signal], since, ...counts };
      }
      if (!sent) continue;
      [this.now, this.#sent] = [now, sent];
      break;
    }
    for (const { station, chunk } of heard) {
      if (station === 0) this.replies.push(chunk);
      if (this.stationIsUp[station] !== false) for (const { listeners } of this.#hosts) listeners.get(station)?.(chunk);
    }
  }

  /** Whether every hit is stored and acknowledged, and every helmet shows what the referee says. */
  isSettled = () =>
    this.ids.every((id, index) => {
      const [shown, { signal, hits }] = [this.shows[index], this.referee.statusOf(id)];
      const isStored = this.referee.stored.get(id).size === this.hitAt[index].length;
      return isStored && shown?.kept === 0 && shown.signal === signal && shown.hits === hits;
    });

  /** From each hit that was stored to its commit. */
  waits(helmets = [...this.ids.keys()]) {
    return helmets.flatMap((index) =>
      [...this.referee.stored.get(this.ids[index]).values()].map((stored, hit) => stored - this.hitAt[index][hit]),
    );
  }

  /** The milliseconds for which the first station, and each helmet, has sent so far. */
  airTime() {
    const [station = 0, ...rest] = this.#sent.map((count) => count * BYTE_MS);
    return { station, helmets: rest.slice(this.strangersStation) };
  }

  stop() {
    this.#child.stdin.end();
    this.#store.close();
  }
}

/** How long each of a helmet's three hits comes after the start. */
export const PLAYS = {
  /** All are hit in the same millisecond, three times a second apart. */
  volleys: (hit: number) => 1000 * hit,
  /** Each is hit once in each of three minutes, at a random moment. */
  skirmish: (hit: number, random: () => number) => 60_000 * (hit + random()),
};

/** Lets the helmets join, and plans their hits from a random moment in a round. Gives when the last one falls due. */
export async function plan(field: RadioField, play: keyof typeof PLAYS) {
  await field.run(20_000 + 5000 * field.random());
  const times = field.ids.flatMap((_, helmet) =>
    [0, 1, 2].map((hit) => {
      const at = field.now + PLAYS[play](hit, field.random);
      field.at(at, () => field.hit(helmet));
      return at;
    }),
  );
  return Math.max(...times);
}

/** Plays until all is settled, or for ten minutes after the last hit. */
export async function playOut(field: RadioField, play: keyof typeof PLAYS) {
  const last = await plan(field, play);
  const [start, before] = [field.now, field.airTime()];
  const settled = await field.run(last - start + 600_000, () => field.now > last && field.isSettled());
  const [after, share] = [field.airTime(), (ms: number) => ms / (field.now - start)];
  return {
    settled,
    waits: field.waits(),
    stationShare: share(after.station - before.station),
    helmetShare: share(Math.max(...after.helmets.map((ms, index) => ms - before.helmets[index]))),
  };
}

/** How long a safety pause, called in the thick of the volleys, takes to reach the last helmet. */
export async function pauseInVolleys(field: RadioField) {
  await plan(field, "volleys");
  await field.run(4000 * field.random());
  const called = field.now;
  field.referee.pause();
  const reached = await field.run(600_000, () => field.shows.every(({ signal }) => signal === "pause"));
  return reached ? Math.max(...field.shows.map(({ since }) => since)) - called : Number.POSITIVE_INFINITY;
}

export const quantile = (values: number[], share: number) =>
  values.toSorted((one, other) => one - other)[Math.min(values.length - 1, Math.floor(values.length * share))];
