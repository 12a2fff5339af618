import { randomUUID } from "node:crypto";
import type { AedesOptions, Client } from "aedes";
import type { Enrolment } from "../enrolment.ts";
import type { Kind } from "../kind.ts";
import type { Monitor } from "../monitor.ts";
import { covers, matches } from "./topics.ts";

/** More than one, because a helmet that lost Wi-Fi reconnects before its old connection has timed out. */
const CONNECTIONS_EACH = 8;
const SUBSCRIPTIONS_EACH = 64;

export interface Login {
  helmet: string;
  kind: Kind;
  writes: string[];
  reads: string[];
  subscribed: Set<string>;
  /** In seconds, or 0 for none. */
  keepAlive: number;
}

/** Who each connection to the embedded broker is, and what it may read. */
export class Logins {
  readonly #enrolment: Enrolment;
  readonly #monitor: Monitor;
  readonly #logins = new WeakMap<Client, Login>();
  readonly #connections = new Map<string, Set<Client>>();
  readonly #keepAlives = new WeakMap<Client, number>();
  readonly #gone: (login: Login) => void;

  /** `gone` is called when a helmet's last connection closes. */
  constructor(enrolment: Enrolment, monitor: Monitor, gone: (login: Login) => void) {
    this.#gone = gone;
    this.#enrolment = enrolment;
    this.#monitor = monitor;
  }

  of(client: Client): Login | undefined {
    return this.#logins.get(client);
  }

  isConnected(helmet: string): boolean {
    return (this.#connections.get(helmet)?.size ?? 0) > 0;
  }

  /** Those of a helmet's connections that have subscribed to a topic. */
  subscribersOf(helmet: string, topic: string): Client[] {
    const subscribers: Client[] = [];
    for (const client of this.#connections.get(helmet) ?? []) {
      const filters = [...(this.of(client)?.subscribed ?? [])];
      if (filters.some((filter) => matches(filter, topic))) subscribers.push(client);
    }
    return subscribers;
  }

  unsubscribe(client: Client, filters: string[]): void {
    for (const filter of filters) this.of(client)?.subscribed.delete(filter);
  }

  end(helmet: string): void {
    for (const client of this.#connections.get(helmet) ?? []) client.close();
  }

  hooks(): AedesOptions {
    return {
      preConnect: (client, packet, done) => {
        this.#keepAlives.set(client, packet.keepalive ?? 0);
        // Prefix the client id with the username, so that nobody can disconnect another helmet by using its id.
        packet.clientId = `${packet.username}/${packet.clientId || randomUUID()}`;
        // A persistent session would restore denied subscriptions, and a last-will message could fake a hit.
        packet.clean = true;
        packet.will = undefined;
        done(null, true);
      },
      authenticate: (client, username = "", password, done) =>
        done(null, this.#logIn(client, username, Buffer.from(password ?? ""))),
      authorizeSubscribe: (client, subscription, done) =>
        done(null, this.#maySubscribe(client, subscription.topic) ? subscription : null),
    };
  }

  #logIn(client: Client, helmet: string, password: Buffer): boolean {
    const kind = this.#enrolment.logIn(helmet, password);
    if (!kind?.mqtt) {
      // Never log an unknown username: it may be a password typed into the wrong field.
      const who = this.#enrolment.find(helmet) ? helmet : "a helmet that is not enrolled";
      this.#monitor.dropped(`CONNECT as ${who}`, { fault: "login" });
      return false;
    }
    if (client.conn.destroyed) return false;
    const { writes, reads } = kind.mqtt;
    const keepAlive = this.#keepAlives.get(client) ?? 0;
    const login: Login = {
      helmet,
      kind,
      writes: writes(helmet),
      reads: reads(helmet),
      subscribed: new Set(),
      keepAlive,
    };
    this.#logins.set(client, login);

    const connections = this.#connections.get(helmet) ?? new Set();
    this.#connections.set(helmet, connections.add(client));
    client.conn.once("close", () => {
      connections.delete(client);
      if (connections.size === 0) this.#gone(login);
    });
    for (const old of [...connections].slice(0, -CONNECTIONS_EACH)) old.close();
    return true;
  }

  #maySubscribe(client: Client, filter: string): boolean {
    const login = this.of(client);
    if (login && covers(login.reads, filter) && login.subscribed.size < SUBSCRIPTIONS_EACH) {
      login.subscribed.add(filter);
      return true;
    }
    // Third-party devices subscribe to group topics at every start and work without them, so that is not a fault.
    if (login?.kind.resends) this.#monitor.dropped(`SUBSCRIBE ${filter}`, { fault: "topic", detail: login.helmet });
    return false;
  }
}
