import { once } from "node:events";
import { WebSocket } from "ws";
import { helmetIds, type Side } from "./load.ts";
import { scratch, serve, tokenFor } from "./processes.ts";

/** The daemon as shipped, with a referee's token. `watch` opens a screen's socket. */
export async function daemonOn(data: string, under: string[] = []) {
  const headers = { authorization: `Bearer ${tokenFor(data)}`, "content-type": "application/json" };
  const daemon = await serve(data, under);
  async function ask(path: string, body?: object | string): Promise<Response> {
    const sent = typeof body === "object" ? JSON.stringify(body) : body;
    const response = await fetch(daemon.url + path, { method: body ? "POST" : "GET", headers, body: sent });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  }
  return {
    ...{ ...daemon, data, ask },
    send: async (command: object) => (await ask("/api/commands", command)).json(),
    async watch(): Promise<WebSocket> {
      const socket = new WebSocket(`${daemon.url.replace("http", "ws")}/api/socket`, { headers });
      await once(socket, "message");
      return socket;
    },
  };
}

/** Starts a mission. Every screen gets the whole stream; one of them reads it. */
export async function inPlay(daemon: Awaited<ReturnType<typeof daemonOn>>, helmets: number, screens: number) {
  const logins = new Map();
  await daemon.send({ type: "mission.create", name: "Benchmark" });
  for (const id of helmetIds(helmets)) {
    logins.set(id, await (await daemon.ask("/api/helmets", { id })).json());
    await daemon.send({ type: "character.create", name: id, hits: 1000, gear: ["flak-jacket", "revolver"] });
    await daemon.send({ type: "mission.join", character: id, helmet: id });
  }
  await daemon.send({ type: "mission.start", force: true });

  let shown = (_helmet: string, _hitsTaken: number): void => {};
  const sockets: WebSocket[] = [];
  while (sockets.length < screens) sockets.push(await daemon.watch());
  sockets[0].on("message", (message) => {
    // A hit that shares its commit with a command comes in a `state`, and with that a `character`.
    for (const { name, data } of JSON.parse(String(message)))
      if (name === "participant" || name === "character") shown(data.name, data.hitsTaken);
  });
  const side: Side & { data: string } = {
    ...{ data: daemon.data, logins, mqttUrl: daemon.mqttUrl, pids: [daemon.pid] },
    onShown(listener) {
      shown = (helmet, hitsTaken) => logins.has(helmet) && listener(helmet, hitsTaken);
    },
    async stop() {
      if (sockets.some(({ readyState }) => readyState !== WebSocket.OPEN)) throw new Error("A screen was cut off");
      await daemon.stop();
    },
  };
  return side;
}

export const ours = async (helmets: number, screens: number, under: string[] = []) =>
  inPlay(await daemonOn(scratch(), under), helmets, screens);
