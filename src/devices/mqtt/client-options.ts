import { readFileSync } from "node:fs";
import type { Socket } from "node:net";
import type { IClientOptions, MqttClient } from "mqtt";
import { refuse } from "../../rules/refusal.ts";
import type { MqttSettings } from "../settings.ts";

export type BrokerLogin = Pick<MqttSettings, "username" | "password" | "ca" | "cert" | "key">;

function readPem(login: BrokerLogin, field: "ca" | "cert" | "key"): Buffer | undefined {
  const path = login[field];
  try {
    return path === undefined ? undefined : readFileSync(path);
  } catch (error) {
    return refuse("bad-config", `mqtt.${field} cannot be read. Check the file's path: ${(error as Error).message}.`);
  }
}

/** For a client that reconnects for ever, subscribes by itself each time, and queues nothing meanwhile. */
export function clientOptions(login: BrokerLogin): IClientOptions {
  return {
    username: login.username,
    password: login.password,
    ca: readPem(login, "ca"),
    cert: readPem(login, "cert"),
    key: readPem(login, "key"),
    keepalive: 10,
    connectTimeout: 5000,
    reconnectPeriod: 1000,
    reconnectOnConnackError: true,
    resubscribe: false,
    queueQoSZero: false,
    // Saves memory: the cache would allocate a buffer for each of 65,536 packet ids.
    writeCache: false,
  };
}

export function noDelay(client: MqttClient): void {
  (client.stream as Socket).setNoDelay(true);
}

export function explain(error: Error & { code?: string | number }): string {
  if (error.code === 4 || error.code === 5) return "The broker refused the login. Check mqtt.username and password.";
  if (/certificate|SSL|TLS/i.test(error.message))
    return "The secure connection to the broker failed. Check mqtt.ca, the name in its address, and this computer's date.";
  return "The broker does not answer. Check that it runs, and its address.";
}
