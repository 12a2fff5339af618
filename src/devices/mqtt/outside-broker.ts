import { setTimeout as sleep } from "node:timers/promises";
import { connect, type IPublishPacket, type MqttClient } from "mqtt";
import type { BrokerLink } from "../link.ts";
import type { MessageRouter } from "../message-router.ts";
import type { Monitor } from "../monitor.ts";
import { type Downlink, toPacket } from "../native/messages.ts";
import type { MqttSettings } from "../settings.ts";
import { clientOptions, explain, noDelay } from "./client-options.ts";
import { asText, Inbox } from "./inbox.ts";
import { TOPICS } from "./topics.ts";

const WITHHELD = new Error("The PUBACK is withheld.");
const puback = (id: number): Buffer => Buffer.from([0x40, 2, id >> 8, id & 0xff]);

/** A connection to Mosquitto or any other broker. It reconnects indefinitely. */
export class OutsideBroker implements BrokerLink {
  readonly monitor: Monitor;
  readonly #client: MqttClient;
  readonly #inbox: Inbox;
  #storing: Promise<unknown> | undefined;
  #stopped = false;

  constructor(url: string, settings: MqttSettings, monitor: Monitor, router: MessageRouter) {
    this.monitor = monitor;
    this.#inbox = new Inbox(this, router);
    const client = connect(url, { ...clientOptions(settings), clientId: settings.clientId, clean: false });
    this.#client = client;
    // Given an error, the client reads on and sends no PUBACK.
    client.handleMessage = (packet, done) => done(this.#handle(packet) ? undefined : WITHHELD);
    client.on("connect", async () => {
      noDelay(client);
      await this.#subscribe();
      router.resendStatuses(this);
    });
    client.on("error", (error) => monitor.down(explain(error)));
    client.on("close", () => {
      if (monitor.view().up && !this.#stopped) {
        monitor.down("The broker closed the connection. If this repeats, another daemon may have the same clientId.");
      }
    });
  }

  send(helmet: string, message: Downlink): void {
    if (!this.#client.connected || this.#stopped) return;
    const { topic, payload } = toPacket(helmet, message);
    this.monitor.sent(`${topic} ${payload}`);
    // The daemon cannot see a helmet subscribe here, so the broker keeps its status for it.
    this.#client.publish(topic, payload, { retain: message.type === "status" });
  }

  /** Sends pending PUBACKs first, or the broker would redeliver stored hits when the daemon next starts. */
  async stop(): Promise<void> {
    this.#stopped = true;
    const leave = async (): Promise<void> => {
      await this.#storing;
      await this.#client.endAsync(!this.#client.connected);
    };
    await Promise.race([leave(), sleep(1000, undefined, { ref: false })]);
    this.#client.end(true);
    this.#client.stream.destroy();
  }

  /**
   * Only topics whose hits are never resent use QoS 1, which the broker queues while the daemon is offline. Native
   * helmets' resends and stale beats would otherwise fill that queue and push those hits out.
   */
  async #subscribe(): Promise<void> {
    const answers = await Promise.allSettled(
      TOPICS.map(({ filter, keep }) => this.#client.subscribeAsync(filter, { qos: keep ? 1 : 0 })),
    );
    if (!this.#client.connected) return;
    const refused = TOPICS.filter((_, index) => answers[index]?.status === "rejected").map(({ filter }) => filter);
    const problem = `The broker does not let the referee read ${refused.join(", ")}. Mend its access list.`;
    if (refused.length === TOPICS.length) this.monitor.down(problem);
    else this.monitor.up(refused.length > 0 ? problem : undefined);
  }

  /** Whether the message may be acknowledged now. Waiting here for the disk would hold up every other helmet. */
  #handle(packet: IPublishPacket): boolean {
    if (this.#stopped) return false;
    if (packet.retain) {
      this.monitor.dropped(asText(packet), { fault: "retained" });
      return true;
    }
    const storing = this.#inbox.take(packet);
    if (!storing) return true;
    // A packet id means nothing on a later connection.
    const { stream } = this.#client;
    this.#storing = storing.then(() => stream.writable && stream.write(puback(packet.messageId ?? 0)));
    return false;
  }
}
