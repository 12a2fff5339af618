import assert from "node:assert/strict";
import { StoreFailure } from "../../src/referee/ports/store.ts";
import { withWounds } from "../../src/referee/views/characters.ts";
import { Refusal } from "../../src/rules/refusal.ts";
import { BadRadio } from "../../src/simulator/bad-radio.ts";
import { seeded } from "../../src/simulator/random.ts";
import { VirtualSquad } from "../support/virtual-squad.ts";
import { Pi } from "./pi.ts";
import { dice } from "./plan.ts";

const STEP_MS = 100;
const RETRY_MS = 500;
export const WORST_LOSS = 0.3;
/** Refusals that mean "not yet", which a referee would try again. */
const NOT_YET = new Set(["in-the-future", "gap-unknown", "needs-force"]);

/** Virtual time, with a Pi, helmets behind a bad radio, and referees whose phones lose answers and try again. */
export class World {
  now = 0;
  counts = {
    missions: 0,
    events: 0,
    saved: 0,
    died: 0,
    held: 0,
    cards: 0,
    crash: 0,
    reboot: 0,
    "full-disk": 0,
    blackout: 0,
    asked: 0,
    helmetReboots: 0,
    wild: 0,
    twins: 0,
    revoked: 0,
    cleanAtWorstLoss: 0,
  };
  #agenda = [];
  #commands = 0;
  #unanswered = 0;

  constructor(seed, folder) {
    this.random = seeded(seed);
    this.dice = dice(this.random);
    const faults = {
      loss: Math.min(WORST_LOSS, this.random() * 0.4),
      duplicates: this.random() * 0.2,
      delayMs: 5,
      jitterMs: this.random() * 400,
    };
    this.radio = new BadRadio({ seed, ...faults });
    this.squad = new VirtualSquad(this.radio, () => this.now);
    /** Another club's helmets, on the same channel. */
    this.neighbours = new VirtualSquad(this.radio, () => this.now);
    this.loss = faults.loss;
    this.pi = new Pi(folder, seed, this.random, [this.squad, this.neighbours]);
  }

  at(time, deed) {
    this.#agenda.splice(this.#agenda.findLastIndex((other) => other.time <= time) + 1, 0, { time, deed });
  }

  /**
   * Sends a command under one id until an answer gets back. `refused` may accept a refusal as the answer. With
   * `tappedNow`, half of them say how long ago they were tapped in place of their `at`.
   */
  command(command, { answered = (_answer) => {}, refused = (_refusal) => false, tappedNow = false } = {}) {
    const input = { id: `tap-${++this.#commands}`, ...command };
    const tapped = tappedNow && this.dice.chance(0.5) ? this.now : undefined;
    const { at: _at, ...untimed } = input;
    const timed = () => (tapped === undefined ? input : { ...untimed, agoMs: this.now - tapped });
    let done = false;
    this.#unanswered++;
    const finish = () => {
      if (done) return false;
      this.#unanswered--;
      done = true;
      return true;
    };
    const attempt = () => {
      if (done) return;
      this.at(this.now + RETRY_MS, attempt);
      this.pi.core?.queue.command(timed(), { name: "Referee", role: "referee" }).then(
        (answer) => this.dice.chance(0.8) && finish() && answered(answer),
        (error) => {
          if (error instanceof Refusal && refused(error)) finish();
          else if (!(error instanceof StoreFailure || NOT_YET.has(error.code))) this.failure ??= error;
        },
      );
      this.asked = true;
    };
    attempt();
    return input.id;
  }

  /** Does something that needs the daemon, now or as soon as it can store. */
  whenUp(deed) {
    try {
      if (this.pi.core) return deed();
    } catch (error) {
      if (!(error instanceof StoreFailure)) throw error;
    }
    this.at(this.now + RETRY_MS, () => this.whenUp(deed));
  }

  fault({ kind, time, until }) {
    this.counts[kind]++;
    if (kind === "blackout") return this.radio.blackout(time, until);
    const down =
      kind === "full-disk"
        ? () => Object.assign(this.pi, { diskFull: true })
        : () => this.pi.stop({ reboot: kind === "reboot" });
    const up = kind === "full-disk" ? () => Object.assign(this.pi, { diskFull: false }) : () => this.pi.start();
    this.at(time, down);
    this.at(until, () => {
      if (kind === "reboot") this.pi.host.time = 300;
      up();
    });
  }

  get quiet() {
    return this.#unanswered === 0 && this.pi.core !== undefined && !this.pi.diskFull;
  }

  async runUntil(done, what) {
    const deadline = this.now + 3_600_000;
    while (!done()) {
      assert.ok(this.now < deadline, `an hour passed waiting for ${what}`);
      const next = Math.min(
        this.now + STEP_MS,
        Math.max(this.now + 1, this.#agenda[0]?.time ?? Number.POSITIVE_INFINITY),
      );
      this.pi.host.time += next - this.now;
      this.now = next;
      // The helmets go first, so that a crash can catch reports that are queued and not yet stored.
      this.squad.tick();
      this.neighbours.tick();
      while (this.#agenda[0]?.time <= this.now) this.#agenda.shift().deed();
      this.pi.core?.queue.tick();
      this.pi.core?.live.tick();
      if (this.asked) await new Promise(setImmediate);
      this.asked = false;
      if (this.failure) throw this.failure;
    }
  }

  /** Sends commands in turn, and gives the last one's answer. */
  async send(...commands) {
    const answers = [];
    for (const command of commands) {
      this.command(command, { answered: (answer) => answers.push(answer) });
      await this.runUntil(() => this.quiet, command.type);
    }
    return answers.at(-1);
  }

  characters() {
    const { characters, mission } = this.pi.core.referee;
    return characters.all().map(withWounds(mission));
  }

  state() {
    return this.pi.core.live.state();
  }
}
