import type { MqttClient } from "mqtt";
import type { Backlog } from "./backlog.ts";

interface Ping {
  sent: number;
  /** How many messages had been acknowledged by then. */
  acknowledged: number;
}

/** What one connection has carried. A message here is one that needs a PUBACK. */
type Tally = Record<"received" | "acknowledged" | "mostInFlight", number> & { pings: Ping[] };

const newTally = (): Tally => ({ received: 0, acknowledged: 0, mostInFlight: 0, pings: [] });

/**
 * Finds out by pings when the broker has nothing waiting for the daemon, which needs no topic and no right.
 *
 * A broker sends what waits until its limit of unacknowledged messages is reached, and answers a ping after that. So
 * if the limit was not reached when the answer came, nothing was waiting when the ping was sent.
 */
export class BrokerProbe {
  readonly #client: MqttClient;
  readonly #backlog: Backlog;
  #tally = newTally();
  #answered: Ping | undefined;

  /** `onAnswer` is told how many of this connection's PUBACKs the broker is now known to have read. */
  constructor(client: MqttClient, backlog: Backlog, onAnswer: (acknowledged: number) => void) {
    [this.#client, this.#backlog] = [client, backlog];
    client.on("packetsend", ({ cmd }) => {
      if (cmd === "pingreq")
        this.#tally.pings.push({ sent: performance.now(), acknowledged: this.#tally.acknowledged });
    });
    client.on("packetreceive", ({ cmd }) => {
      const ping = cmd === "pingresp" ? this.#tally.pings.shift() : undefined;
      if (!ping) return;
      this.#answer(ping);
      onAnswer(ping.acknowledged);
    });
    client.on("close", () => {
      [this.#tally, this.#answered] = [newTally(), undefined];
      backlog.broke();
    });
  }

  ping(): void {
    if (this.#client.connected && !this.#client.disconnecting && this.#tally.pings.length === 0)
      this.#client.sendPing();
  }

  received(): void {
    const tally = this.#tally;
    tally.mostInFlight = Math.max(tally.mostInFlight, ++tally.received - tally.acknowledged);
    // No PUBACK has made room for it since that ping, so it was not waiting then.
    if (this.#answered?.acknowledged === tally.acknowledged) this.#backlog.wasEmptyAt(this.#answered.sent);
  }

  /** Gives this PUBACK's number on the connection. */
  acknowledged(): number {
    if (this.#backlog.waitedMs() !== undefined) setImmediate(() => this.ping());
    return ++this.#tally.acknowledged;
  }

  #answer(ping: Ping): void {
    const { received, acknowledged, mostInFlight } = this.#tally;
    this.#answered = ping;
    if (received - ping.acknowledged < Math.max(1, mostInFlight)) this.#backlog.wasEmptyAt(ping.sent);
    else if (acknowledged > ping.acknowledged && this.#backlog.waitedMs() !== undefined) this.ping();
  }
}
