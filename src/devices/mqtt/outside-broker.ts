import { setTimeout as sleep } from "node:timers/promises";
import { connect, type IPublishPacket, type MqttClient } from "mqtt";
import type { Records } from "../../rules/records.ts";
import type { BrokerLink } from "../link.ts";
import type { MessageRouter } from "../message-router.ts";
import type { Monitor } from "../monitor.ts";
import { type Downlink, toPacket } from "../native/messages.ts";
import type { MqttSettings } from "../settings.ts";
import { Backlog, PROBE_MS } from "./backlog.ts";
import { BrokerProbe } from "./broker-probe.ts";
import { clientOptions, explain, noDelay } from "./client-options.ts";
import { Deliveries } from "./deliveries.ts";
import { asText, type Doubts, Inbox } from "./inbox.ts";
import { REFEREE } from "./mosquitto-config.ts";
import { BRIDGE_STATE, BRIDGED, PROBE, SecondField } from "./second-field.ts";
import { END_OF_QUEUE, subscribe } from "./subscriptions.ts";
import { match } from "./topics.ts";
import { type FieldName, Whereabouts } from "./whereabouts.ts";

const WITHHELD = new Error("The PUBACK is withheld.");
const puback = (id: number): Buffer => Buffer.from([0x40, 2, id >> 8, id & 0xff]);
/** While the bridge catches up, it is probed more often, since every hit is held until a probe returns. */
const EAGER_PROBE_MS = 100;

/** A broker that lost power keeps "online" for helmets that never came back, so a replay is believed this long. */
const REPLAYED_QUIET_MS = 45_000;

const OLD_FILES =
  "Mosquitto's files are from an older version, under which it loses waiting hits when it restarts, and a second field's late hits count at their arrival. Run `aftermath mosquitto` again, and restart Mosquitto.";

/** A connection to Mosquitto or any other broker. It reconnects indefinitely. */
export class OutsideBroker implements BrokerLink {
  readonly monitor: Monitor;
  readonly #router: MessageRouter;
  readonly #client: MqttClient;
  readonly #inbox: Inbox;
  readonly #deliveries: Deliveries;
  readonly #backlog: Backlog;
  readonly #probe: BrokerProbe;
  readonly #secondField = new SecondField();
  readonly #whereabouts: Whereabouts;
  readonly #timers: NodeJS.Timeout[];
  /** The files that `aftermath mosquitto` writes today let the daemon read its own probe. */
  #hearsItself = false;
  #storing: Promise<unknown> | undefined;
  #stopped = false;

  constructor(url: string, settings: MqttSettings, monitor: Monitor, router: MessageRouter, records: Records) {
    [this.monitor, this.#router] = [monitor, router];
    this.#inbox = new Inbox(this, router);
    this.#whereabouts = new Whereabouts((helmet) => router.lost(helmet));
    this.#deliveries = new Deliveries(records);
    const { earliest = Number.NEGATIVE_INFINITY } = this.#deliveries;
    this.#backlog = new Backlog(performance.now() - (router.time() - earliest));

    const client = connect(url, { ...clientOptions(settings), clientId: settings.clientId, clean: false });
    this.#client = client;
    this.#probe = new BrokerProbe(client, this.#backlog, (acknowledged) => {
      this.#deliveries.confirmed(acknowledged);
      if (!this.#backlog.isCatchingUp) this.#deliveries.caughtUp();
    });
    // Given an error, the client reads on and sends no PUBACK.
    client.handleMessage = (packet, done) => {
      this.#handle(packet);
      done(packet.qos === 0 ? undefined : WITHHELD);
    };
    client.on("packetreceive", (packet) => {
      if (packet.cmd === "connack" && !packet.returnCode) this.#deliveries.connected(packet.sessionPresent);
    });
    client.on("connect", () => this.#connected(client.options.username));
    client.on("error", (error) => monitor.down(explain(error), error.message));
    client.on("close", () => this.#closed());
    this.#timers = [
      setInterval(() => this.#probeAll(), PROBE_MS),
      setInterval(() => this.#secondField.backlog.isCatchingUp && this.#probeBridge(), EAGER_PROBE_MS),
    ];
  }

  send(helmet: string, message: Downlink): void {
    const { topic, payload } = toPacket(helmet, message);
    this.publish(helmet, topic, payload, message.type === "status");
  }

  /** The daemon cannot see a helmet subscribe here, so the broker does the keeping. */
  publish(_helmet: string, topic: string, payload: string, kept: boolean): void {
    if (!this.#client.connected || this.#stopped) return;
    this.monitor.sent(`${topic} ${payload}`);
    this.#client.publish(topic, payload, { retain: kept });
  }

  /** Sends pending PUBACKs first, so that the broker has no stored hit to send again. */
  async stop(): Promise<void> {
    this.#stopped = true;
    for (const timer of this.#timers) clearInterval(timer);
    const leave = async (): Promise<void> => {
      await this.#storing;
      await this.#client.endAsync(!this.#client.connected);
    };
    await Promise.race([leave(), sleep(1000, undefined, { ref: false })]);
    this.#client.end(true);
    this.#client.stream.destroy();
  }

  async #connected(username: string | undefined): Promise<void> {
    const client = this.#client;
    const { stream } = client;
    noDelay(client);
    this.#hearsItself = false;
    this.#probe.ping();
    const onWrittenFiles = username === REFEREE;
    // Some brokers hang up on a message that their access list does not allow. There, pings alone must do.
    const mayProbe = onWrittenFiles || !username;
    const { hearsAny, problem } = await subscribe(client, mayProbe ? this.#backlog.probe() : undefined);
    if (!client.connected || client.stream !== stream) return;
    if (!hearsAny && problem) this.monitor.down(problem);
    else this.monitor.up(problem ?? (onWrittenFiles && !this.#hearsItself ? OLD_FILES : undefined));
    this.#router.resendStatuses(this);
  }

  #closed(): void {
    if (this.#stopped) return;
    this.#bridgeChanged(false);
    this.#whereabouts.cutOff("first field");
    if (this.monitor.view().up) {
      this.monitor.down(
        "The broker closed the connection. If this repeats, another daemon may have the same clientId.",
      );
    }
  }

  #probeAll(): void {
    this.#probe.ping();
    this.#probeBridge();
  }

  #probeBridge(): void {
    if (this.#secondField.isUp && this.#client.connected && !this.#stopped)
      this.#client.publish(PROBE, this.#secondField.backlog.probe());
  }

  #bridgeChanged(isUp: boolean): void {
    this.#secondField.changed(isUp);
    if (isUp) this.#probeBridge();
    else this.#whereabouts.cutOff("second field");
  }

  /** A hit's PUBACK follows its commit. Waiting here for the disk would hold up every other helmet. */
  #handle(packet: IPublishPacket): void {
    if (this.#stopped) return;
    if (packet.qos > 0) this.#probe.received();
    const storing = this.#read(packet);
    if (packet.qos === 0) return;
    // A packet id means nothing on a later connection.
    const [{ stream }, { messageId = 0 }] = [this.#client, packet];
    const acknowledge = (): void => {
      if (storing) this.#inbox.forget(packet);
      if (!stream.writable) return;
      stream.write(puback(messageId));
      const number = this.#probe.acknowledged();
      if (storing) this.#deliveries.acknowledged(messageId, number);
    };
    if (storing) this.#storing = storing.then(acknowledge);
    else acknowledge();
  }

  #read(packet: IPublishPacket): Promise<void> | undefined {
    const { topic, payload } = packet;
    if (topic === PROBE) this.#hearsItself = true;
    else if (topic === END_OF_QUEUE) this.#backlog.probeReturned(payload);
    else if (topic === BRIDGED + PROBE) this.#secondField.backlog.probeReturned(payload);
    else if (topic === BRIDGE_STATE) this.#bridgeChanged(payload.toString("latin1", 0, 2) === "1");
    else if (topic.startsWith(BRIDGED)) return this.#fromHelmet(packet, topic.slice(BRIDGED.length), "second field");
    else return this.#fromHelmet(packet, topic, "first field");
    return undefined;
  }

  #fromHelmet(packet: IPublishPacket, name: string, field: FieldName): Promise<void> | undefined {
    const role = match(name)?.topic.role;
    if (packet.retain && role !== "will") {
      // Some devices retain their regular message, which is old news and no fault.
      if (role !== "regular") this.monitor.dropped(asText(packet), { fault: "retained" });
      return undefined;
    }
    const letter = this.#inbox.open(packet, name);
    if (!letter) return undefined;
    const { helmet, kind, heard, text } = letter;
    if (heard.gone) return void this.#whereabouts.left(helmet, field);
    if (role === "will" && field === "second field" && !this.#secondField.isUp) return undefined;

    const waitedMs = this.#waitedMs(field);
    // What has waited in a queue does not show that its helmet is there now.
    const isNews = !kind.resends && (role !== "hits" || waitedMs === undefined);
    if (!isNews && !kind.resends && heard.report.type === "beat") return undefined;
    const quietMs = isNews ? this.#whereabouts.heard(helmet, field, role === "regular") : 0;
    const believedMs = packet.retain ? Math.min(quietMs, REPLAYED_QUIET_MS) : quietMs;
    return this.#inbox.pass(packet, letter, believedMs, () => this.#judge(packet, text, waitedMs));
  }

  /** A probe of the bridge comes back through the first broker, so it covers that queue too. */
  #waitedMs(field: FieldName): number | undefined {
    return (field === "second field" ? this.#secondField.backlog : this.#backlog).waitedMs();
  }

  #judge({ qos, messageId: id = 0, dup }: IPublishPacket, text: string, waitedMs?: number): Doubts | "repeat" {
    if (qos === 0) return { waitedMs };
    const repeat = this.#deliveries.isRepeat({ id, text, dup }, this.#backlog.isCatchingUp);
    if (repeat === "yes") return "repeat";
    const earliest = Math.floor(this.#router.time() - (performance.now() - this.#backlog.emptyAt));
    const { write, stored } = this.#deliveries.note(
      { id, text, dup },
      Number.isFinite(earliest) ? earliest : undefined,
    );
    return { waitedMs, mayRepeat: repeat === "perhaps" || undefined, alsoStore: write, stored };
  }
}
