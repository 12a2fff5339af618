import type { Downlink, StatusMessage, Uplink } from "../devices/native/messages.ts";
import { type HelmetTraits, SimulatedHelmet } from "./helmet.ts";

/** A simulated helmet on the real clock. Methods that record an event return its id, such as `h07:3:41`. */
export class LiveHelmet {
  readonly id: string;
  /** Called with each status that differs from the one before. */
  onStatus: ((status: StatusMessage) => void) | undefined;
  readonly #helmet: SimulatedHelmet;
  readonly #hangUp: () => Promise<void> | void;
  #timer: NodeJS.Timeout | undefined;
  #wakeAt = Number.POSITIVE_INFINITY;
  #stopped = false;

  constructor(id: string, send: (message: Uplink) => void, hangUp: () => Promise<void> | void, traits?: HelmetTraits) {
    this.id = id;
    this.#hangUp = hangUp;
    this.#helmet = new SimulatedHelmet(id, performance.now(), send, traits);
  }

  get status(): StatusMessage | undefined {
    return this.#helmet.status;
  }

  /** Events not yet acknowledged. */
  get pending(): number {
    return this.#helmet.pending;
  }

  hit(shooter?: string, sensor?: string): string {
    return this.#act((now) => this.#helmet.hit(now, shooter, sensor));
  }

  shot(): string {
    return this.#act((now) => this.#helmet.shot(now));
  }

  touch(medic: string): string {
    return this.#act((now) => this.#helmet.touch(now, medic));
  }

  release(medic: string): string {
    return this.#act((now) => this.#helmet.release(now, medic));
  }

  /** Sends a heartbeat now, ahead of schedule. */
  beat(): void {
    this.#act((now) => this.#helmet.beat(now));
  }

  reboot(options?: { keep: boolean }): void {
    this.#act((now) => this.#helmet.reboot(now, options));
  }

  /** Called by the transport when the link comes up. */
  connected(): void {
    this.#act((now) => {
      this.#helmet.reconnect(now);
      this.#helmet.tick(now);
    });
  }

  /** Called by the transport with each message from the referee. */
  receive(message: Downlink): void {
    const shown = this.status?.tag;
    this.#act((now) => this.#helmet.receive(now, message));
    if (message.type === "status" && message.tag !== shown) this.onStatus?.(message);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    await this.#hangUp();
  }

  #act<Result>(action: (now: number) => Result): Result {
    const now = performance.now();
    const result = action(now);
    const due = this.#helmet.nextDue;
    if (due < this.#wakeAt && !this.#stopped) {
      clearTimeout(this.#timer);
      this.#wakeAt = due;
      this.#timer = setTimeout(() => this.#wake(), Math.max(0, due - now));
    }
    return result;
  }

  #wake(): void {
    this.#wakeAt = Number.POSITIVE_INFINITY;
    this.#act((now) => this.#helmet.tick(now));
  }
}
