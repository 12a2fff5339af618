import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { WebSocket } from "ws";
import { freePort } from "../test/support/free-port.ts";
import { helmetIds, type Side } from "./load.ts";
import { run, scratch } from "./processes.ts";

/** The last major version that runs on Node 20. */
export const NODE_RED = "4.1.18";
const HOME = join(homedir(), ".cache", `aftermath-bench-node-red-${NODE_RED}`);
const RED = join(HOME, "node_modules", "node-red", "red.js");

const SCORE = `
if (msg.payload.type !== "hit") return null;
const name = msg.topic.split("/")[2];
const character = context.get(name) ?? { name, status: "up", hits: 1000, hitsTaken: 0 };
character.hits--;
character.hitsTaken++;
context.set(name, character);
return { payload: JSON.stringify(character) };`;

/** What a maker would wire up: Mosquitto, then Node-RED with MQTT in, a function and WebSocket out. */
export async function peer(helmets: number): Promise<Side> {
  if (!existsSync(RED)) {
    mkdirSync(HOME, { recursive: true });
    execFileSync("npm", ["install", "--prefix", HOME, `node-red@${NODE_RED}`], { stdio: ["ignore", 2, 2] });
  }
  const [folder, mqttPort, httpPort] = [scratch(), await freePort(), await freePort()];
  const flow = [
    { id: "tab", type: "tab" },
    { id: "broker", type: "mqtt-broker", broker: "127.0.0.1", port: mqttPort, protocolVersion: 4, autoConnect: true },
    { id: "socket", type: "websocket-listener", path: "/live", wholemsg: "false" },
    {
      id: "in",
      z: "tab",
      type: "mqtt in",
      broker: "broker",
      topic: "aftermath/v1/+/event",
      qos: "0",
      datatype: "json",
      wires: [["score"]],
    },
    { id: "score", z: "tab", type: "function", func: SCORE, outputs: 1, wires: [["out"]] },
    { id: "out", z: "tab", type: "websocket out", server: "socket", wires: [] },
  ];
  writeFileSync(join(folder, "flows.json"), JSON.stringify(flow));
  writeFileSync(
    join(folder, "settings.js"),
    `module.exports = ${JSON.stringify({ uiHost: "127.0.0.1", uiPort: httpPort, flowFile: "flows.json", telemetry: { enabled: false } })}`,
  );
  writeFileSync(
    join(folder, "mosquitto.conf"),
    `listener ${mqttPort} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\n`,
  );

  const broker = await run(["mosquitto", "-c", join(folder, "mosquitto.conf")], /running/);
  const red = await run(
    [process.execPath, RED, "--userDir", folder, "--settings", join(folder, "settings.js")],
    /Connected to broker/,
  );
  const screen = new WebSocket(`ws://127.0.0.1:${httpPort}/live`);
  await once(screen, "open");
  return {
    mqttUrl: `mqtt://127.0.0.1:${mqttPort}`,
    pids: [broker.pid, red.pid],
    logins: new Map(helmetIds(helmets).map((id) => [id, {}])),
    onShown(listener) {
      screen.on("message", (text: Buffer) => {
        const { name, hitsTaken } = JSON.parse(text.toString());
        listener(name, hitsTaken);
      });
    },
    async stop() {
      screen.terminate();
      await red.stop();
      await broker.stop();
    },
  };
}
