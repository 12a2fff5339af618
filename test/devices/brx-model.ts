/**
 * A BRX tagger as the Open BRX project's protocol notes describe it (protocol/brx-protocol.md in tony99nyr/open-brx).
 * It is silent until a host has set up and started its game, and keeps its own health.
 */
export class BrxModel {
  /** Without its headset it answers a ping, and nothing else. */
  hasHeadset = true;
  /** The notes show `$LIFE` on generations 2 and 3 only. */
  knowsLife = true;
  /** Frames for which this is true are lost on their way to it. */
  loses = (_frame: string) => false;
  deaths = 0;
  game = this.#blank();
  #awake = false;
  readonly #send: (frame: string) => void;

  constructor(send: (frame: string) => void) {
    this.#send = send;
  }

  #blank() {
    const weapon = undefined as { size: number; burst: number; rounds: number } | undefined;
    const set = { started: false, friendlyFire: false, id: 0, team: 0, maxHealth: 0, triggerMapped: false };
    return { ...set, weapon, health: 0, rows: new Set<string>() };
  }

  powerCycle() {
    [this.game, this.#awake] = [this.#blank(), false];
  }

  receive(frame: string) {
    const [word, ...fields] = frame.slice(1, -2).split(",");
    const [{ game }, numbers] = [this, fields.map(Number)];
    if (this.loses(frame)) return;
    if (word === "PING") this.#send("$PONG,*");
    if (word === "PHONE" && !this.#awake) this.#send("$BUT,3,0,*");
    this.#awake ||= word === "PHONE";
    if (!this.#awake || !this.hasHeadset) return;

    if (word === "CLEAR") this.game = this.#blank();
    if (word === "START") this.#send("$LCD,0,0,0,0,0,0,*");
    game.started ||= word === "START";
    if (word === "GSET") game.friendlyFire = numbers[0] === 1;
    if (word === "PSET") [game.id, game.team, game.maxHealth] = [Math.min(numbers[0], 63), numbers[1], numbers[2]];
    if (word === "SIR") game.rows.add(fields.slice(0, 2).join());
    if (word === "BMAP" && numbers[0] === 0) game.triggerMapped = fields[1] === "0";
    if (word === "WEAP" && numbers[0] === 0) {
      game.weapon = fields.length > 20 ? { size: numbers[16], burst: numbers[20] === 7 ? 1 : 3, rounds: 0 } : undefined;
      this.#showRounds(game.weapon?.size);
    }
    if (word === "AMMO" && numbers[0] === 0 && game.weapon) {
      game.weapon.rounds = numbers[1];
      this.#showRounds(numbers[1]);
    }
    if (frame === "$SPAWN,,*") {
      game.health = game.maxHealth;
      this.#send(`$LCD,${game.health},0,0,0,${game.weapon?.size ?? 0},0,*`);
      this.#showRounds(game.weapon?.size);
    }
    if (word === "LIFE" && this.knowsLife) {
      if (game.health > 0) game.health = Math.min(game.maxHealth, game.health + numbers[0]);
      this.#send(`$HP,${game.health},0,0,*`);
    }
  }

  #showRounds(rounds: number | undefined) {
    this.#send(rounds === undefined ? "$ALCD,0,0,0,0,0,*" : `$ALCD,${rounds},100,0,999,0,*`);
  }

  /** Says whether it reported the hit. */
  isShot(by: number, { team = 0, protocol = 0, subtype = 0, damage = 9 } = {}) {
    const { game } = this;
    if (!game.started || game.health === 0 || !game.rows.has(`${protocol},${subtype}`)) return false;
    if (team === game.team && !game.friendlyFire) return false;
    game.health = Math.max(0, game.health - damage);
    this.#send(`$HIR,4,${protocol},${by},${team},${damage},0,${subtype},*`);
    this.#send(`$HP,${game.health},0,0,*`);
    if (game.health === 0) this.#send("$LCD,0,0,0,0,0,0,*");
    this.deaths += Number(game.health === 0);
    return true;
  }

  get canFire() {
    return this.game.health > 0 && this.game.triggerMapped && this.game.weapon?.rounds > 0;
  }

  /** Gives the number of rounds that left. */
  pull() {
    let fired = 0;
    if (this.#awake) this.#send("$BUT,0,1,*");
    for (; this.canFire && fired < this.game.weapon.burst; fired++) this.#showRounds(--this.game.weapon.rounds);
    return fired;
  }
}
