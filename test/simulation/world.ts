import assert from "node:assert/strict";
import { StoreFailure } from "../../src/referee/ports/store.ts";
import { withWounds } from "../../src/referee/views/characters.ts";
import { seeded } from "../../src/simulator/random.ts";
import { TICK_MS } from "../../src/web/outbox/outbox.ts";
import { BadRadio } from "../support/bad-radio.ts";
import { VirtualSquad } from "../support/virtual-squad.ts";
import { pairPhones } from "./passes.ts";
import { Phone } from "./phone.ts";
import { Pi } from "./pi.ts";
import { dice } from "./plan.ts";

const STEP_MS = 100;
const RETRY_MS = 500;
const POCKET_TICK_MS = 5000;
const MOST_PHONES = 16;
export const WORST_LOSS = 0.3;

/** Virtual time, with a Pi, helmets behind a bad radio, and two referees whose phones are slow and lose answers. */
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
    bothOutOfRange: 0,
    earlierHits: 0,
    hitSeveral: 0,
    secondResumes: 0,
    heldTaps: 0,
    lateReports: 0,
    fromUnheardBoots: 0,
    lateTaps: 0,
    tenMissionsLate: 0,
    namingNobody: 0,
    gunsRemembered: 0,
    gunsAnswered: 0,
    gunsAsked: 0,
  };
  /** The longest that a request takes on its way. */
  slowMs = 0;
  /** Every phone whose page is open. */
  phones = new Set<Phone>();
  /** By helmet, the gun that it was last checked in with. */
  lastGuns = new Map();
  #agenda = [];
  #phonesOpened = 0;
  #tickedAt = new Map();
  #commands = 0;
  #unanswered = 0;

  constructor(seed, folder) {
    this.random = seeded(seed);
    this.dice = dice(this.random);
    this.gunDice = dice(seeded(seed + 1_000_000));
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
    pairPhones(this.pi.store, MOST_PHONES);
    this.referees = [this.openPhone(), this.openPhone()];
  }

  at(time, deed) {
    this.#agenda.splice(this.#agenda.findLastIndex((other) => other.time <= time) + 1, 0, { time, deed });
  }

  openPhone() {
    const { below, chance } = this.dice;
    // A request is slow because its phone has to send it again, so none arrives from out of range.
    const reach = Object.create(null, {
      now: { get: () => this.now },
      pi: { get: () => (phone.inRange ? this.pi : {}) },
    });
    const phone = new Phone(reach, { id: ++this.#phonesOpened });
    phone.delayMs = () => (chance(0.4) ? below(this.slowMs) : 0);
    phone.losesAnswer = () => chance(0.1);
    phone.agrees = (_question, { type }) => type !== "mission.gap";
    this.phones.add(phone);
    return phone;
  }

  /** Sends a command as a club's own program would, until it is stored. With `since`, it says how long ago that was. */
  post(command, { since = undefined, answered = (_answer) => {} } = {}) {
    const id = `post-${++this.#commands}`;
    const attempt = () => {
      const { queue } = this.pi.core;
      const agoMs = since === undefined ? undefined : this.now - since;
      queue.command({ ...command, id, agoMs }, { name: "Program", role: "referee" }).then(
        (answer) => {
          this.#unanswered--;
          answered(answer);
        },
        (error) => {
          if (!(error instanceof StoreFailure) && error.code !== "gap-unknown") this.failure ??= error;
          this.at(this.now + RETRY_MS, () => this.whenUp(attempt));
        },
      );
      queue.flush();
    };
    this.#unanswered++;
    this.whenUp(attempt);
    return id;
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
    const { pi } = this;
    if (kind === "blackout") this.radio.blackout(time, until);
    this.at(time, () => {
      if (kind === "reboot" && pi.hasUntimedSwitch) return;
      this.counts[kind]++;
      if (kind === "blackout") return;
      if (kind === "full-disk") pi.diskFull = true;
      else pi.stop({ reboot: kind === "reboot" });
      this.at(until, () => {
        if (kind === "reboot") pi.host.time = 300;
        if (kind === "full-disk") pi.diskFull = false;
        else pi.start();
      });
    });
  }

  get quiet() {
    const sent = this.#unanswered === 0 && [...this.phones].every((phone) => phone.quiet || !phone.inRange);
    return sent && this.pi.core !== undefined && !this.pi.diskFull;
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
      this.#tickPhones();
      this.pi.core?.queue.tick();
      this.pi.core?.live.tick();
      if (this.#unanswered > 0 || [...this.phones].some(({ busy }) => busy)) await new Promise(setImmediate);
      if (this.failure) throw this.failure;
    }
  }

  /** A browser slows the timers of a page that is in somebody's pocket. */
  #tickPhones() {
    for (const phone of this.phones) {
      if (this.now - (this.#tickedAt.get(phone) ?? 0) < (phone.inRange ? TICK_MS : POCKET_TICK_MS)) continue;
      this.#tickedAt.set(phone, this.now);
      phone.tick();
    }
  }

  async wait(ms) {
    const until = this.now + ms;
    await this.runUntil(() => this.now >= until && this.quiet, "the phones");
  }

  async send(command) {
    this.post(command);
    await this.runUntil(() => this.quiet, command.type);
  }

  /** Taps a command on either referee's phone, and waits for its answer. */
  async tap(command) {
    this.dice.pick(this.referees).tap(command);
    await this.runUntil(() => this.quiet, command.type);
  }

  characters() {
    const { characters, mission } = this.pi.core.referee;
    return characters.all().map(withWounds(mission));
  }

  state() {
    return this.pi.core.live.state();
  }
}
