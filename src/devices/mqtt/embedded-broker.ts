import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";
import { Aedes, type Client, type PublishPacket } from "aedes";
import { writeToStream } from "mqtt-packet";
import { refuse } from "../../rules/refusal.ts";
import type { Enrolment } from "../enrolment.ts";
import { LONGEST_QUIET_MS, signOfLife } from "../kind.ts";
import type { BrokerLink } from "../link.ts";
import type { MessageRouter } from "../message-router.ts";
import type { Monitor } from "../monitor.ts";
import { type Downlink, toPacket } from "../native/messages.ts";
import { asText, type Doubts, Inbox } from "./inbox.ts";
import { type Login, Logins } from "./logins.ts";
import { PacketSizeGuard } from "./packet-size-guard.ts";
import { covers } from "./topics.ts";

// The encoder, which Aedes uses too, would keep a buffer for each of 65,536 packet ids.
writeToStream.cacheNumbers = false;

const MAX_CONNECTIONS = 4000;
/** A connection that has stopped reading is closed at this. The answers to a whole backlog take a third of it. */
const MAX_UNSENT_BYTES = 1 << 20;
/** Not protocol faults: poor radio causes these errors all the time, and a refused login is counted elsewhere. */
const EXPECTED_ERRORS = /timeout|in time|closed|not authorized/;

/** No message goes from one helmet to another, so `#deliver` takes the place of Aedes's router, which costs far more. */
const NO_ROUTING = {
  on: (_filter: string, _listener: unknown, done?: () => void) => done?.(),
  removeListener: (_filter: string, _listener: unknown, done?: () => void) => done?.(),
  emit: (_packet: unknown, done?: () => void) => done?.(),
  close: (done: () => void) => done(),
};

/** Aedes closes a connection that is quiet for one and a half keep-alives, so a helmet that has one needs no timer. */
function quietOf({ keepAlive }: Login): number {
  return keepAlive > 0 && keepAlive * 1500 <= LONGEST_QUIET_MS ? Number.POSITIVE_INFINITY : LONGEST_QUIET_MS;
}

/** A device's second try, whose first this run never saw: an earlier run may have stored it, and its age is unknown. */
const doubtsOf = ({ dup }: PublishPacket): Doubts => (dup ? { mayRepeat: true } : {});

/** The daemon's own broker, on which each helmet has its own topics and no others. */
export class EmbeddedBroker implements BrokerLink {
  readonly monitor: Monitor;
  readonly #router: MessageRouter;
  readonly #logins: Logins;
  readonly #inbox: Inbox;
  readonly #aedes: Aedes;
  readonly #server: Server;
  readonly #sockets = new Set<Socket>();

  constructor(monitor: Monitor, router: MessageRouter, enrolment: Enrolment) {
    this.monitor = monitor;
    this.#router = router;
    this.#logins = new Logins(enrolment, monitor, ({ helmet, kind }) => kind.resends || router.lost(helmet));
    this.#inbox = new Inbox(this, router);
    this.#aedes = new Aedes({
      mq: NO_ROUTING,
      connectTimeout: 10_000,
      drainTimeout: 10_000,
      maxClientsIdLength: 256,
      ...this.#logins.hooks(),
      authorizePublish: (client, packet, done) => this.#published(client, packet, done),
    });
    this.#aedes.on("clientReady", (client) => this.#heartbeat(client));
    this.#aedes.on("ping", (_, client) => this.#heartbeat(client));
    this.#aedes.on("subscribe", (subscriptions, client) => {
      const helmet = this.#logins.of(client)?.helmet;
      const wanted = subscriptions.some(({ topic }) => /\/(status|#|\+)$/.test(topic));
      if (helmet && wanted && !router.admit(helmet)) router.sendStatus(this, helmet);
    });
    this.#aedes.on("unsubscribe", (filters, client) => this.#logins.unsubscribe(client, filters));
    this.#aedes.on("connectionError", (client, error) => this.#failed(client, error));
    this.#aedes.on("clientError", (client, error) => this.#failed(client, error));
    this.#server = createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: 30_000 }, (socket) =>
      this.#accept(socket),
    );
    this.#server.maxConnections = MAX_CONNECTIONS;
  }

  get port(): number | undefined {
    return (this.#server.address() as AddressInfo | null)?.port;
  }

  async listen(host: string, port: number): Promise<void> {
    await this.#aedes.listen();
    try {
      await once(this.#server.listen({ host, port, backlog: MAX_CONNECTIONS }), "listening");
    } catch (error) {
      this.#aedes.close();
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== "EADDRINUSE") refuse("cannot-listen", `MQTT cannot listen on ${host}, port ${port}: ${message}.`);
      const cure = `If a broker such as Mosquitto runs there, use it with --broker mqtt://127.0.0.1:${port}.`;
      refuse("port-in-use", `The MQTT port ${port} is in use. ${cure} Otherwise choose another with --mqtt-port.`);
    }
    this.#server.on("error", ({ message }) =>
      this.monitor.up("A helmet could not connect. If that goes on, restart the Pi.", message),
    );
    this.monitor.up();
  }

  send(helmet: string, message: Downlink): void {
    const { topic, payload } = toPacket(helmet, message);
    this.publish(helmet, topic, payload);
  }

  /** Nothing is kept: a helmet is told again when it subscribes. */
  publish(helmet: string, topic: string, payload: string): void {
    if (!this.#logins.isConnected(helmet) || this.#aedes.closed) return;
    this.monitor.sent(`${topic} ${payload}`);
    this.#deliver(helmet, topic, payload);
  }

  /** All that is written in one tick, such as a commit's acknowledgements and status, leaves together. */
  #deliver(helmet: string, topic: string, payload: string | Buffer): void {
    for (const client of this.#logins.subscribersOf(helmet, topic)) {
      writeToStream({ cmd: "publish", topic, payload, qos: 0, dup: false, retain: false }, client.conn);
      if (client.conn.writableLength > MAX_UNSENT_BYTES) client.close();
    }
  }

  disconnect(helmet: string): void {
    this.#logins.end(helmet);
  }

  async stop(): Promise<void> {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    await new Promise<void>((resolve) => this.#aedes.close(resolve));
    for (const socket of this.#sockets) socket.destroy();
    await closed;
  }

  #accept(socket: Socket): void {
    const [client, sizeGuard] = [this.#aedes.handle(socket), new PacketSizeGuard()];
    this.#sockets.add(socket);
    socket.once("close", () => this.#sockets.delete(socket));
    // Aedes pulls with read(), which shows each chunk here before the parser gets it.
    socket.on("data", (chunk: Buffer) => {
      if (client.closed || sizeGuard.fits(chunk)) return;
      const detail = this.#logins.of(client)?.helmet ?? socket.remoteAddress;
      this.monitor.dropped(chunk.toString("latin1", 0, 80), { fault: "oversized", detail });
      client.close();
    });
  }

  #published(client: Client | null, packet: PublishPacket, done: (error?: Error) => void): void {
    const login = client && this.#logins.of(client);
    // No later subscriber needs these messages, and retained ones would use memory without limit.
    packet.retain = false;
    if (!login || !covers(login.writes, packet.topic)) {
      this.monitor.dropped(asText(packet), { fault: "topic", detail: login?.helmet });
      done();
      return;
    }
    this.#deliver(login.helmet, packet.topic, packet.payload);
    const letter = this.#inbox.open(packet);
    // The connection itself says whether the helmet is there, whatever it writes on its will's topic.
    const quietMs = this.#logins.isConnected(login.helmet) ? quietOf(login) : 0;
    const storing = letter && this.#inbox.pass(packet, letter, quietMs, () => doubtsOf(packet));
    // Aedes sends its PUBACK on `done`. A message that need not be stored by then still lets the queue's commit go first.
    if (storing) storing.then(() => done());
    else setImmediate(done);
  }

  #failed(client: Client, error: Error): void {
    if ("code" in error || EXPECTED_ERRORS.test(error.message)) return;
    const who = this.#logins.of(client)?.helmet ?? "a device that had not logged in";
    this.monitor.dropped(`The connection of ${who}`, { fault: "protocol", detail: error.message });
  }

  /** Third-party devices rarely publish, so their MQTT pings count as heartbeats. */
  #heartbeat(client: Client): void {
    const login = this.#logins.of(client);
    if (!login || login.kind.resends || client.conn.destroyed || this.#router.admit(login.helmet)) return;
    const { report } = signOfLife(login.helmet, login.kind.kind);
    this.#router.pass(this, { report: { ...report, quietMs: quietOf(login) } });
  }
}
