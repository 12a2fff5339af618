import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { withCredentials } from "../../src/cli/credentials.ts";
import type { Role } from "../../src/rules/roles.ts";
import type { Config } from "../../src/settings.ts";
import { connectHelmet } from "../../src/simulator/mqtt-helmet.ts";
import { freePort } from "./free-port.ts";
import { scratchFolder } from "./program.ts";

export const BIN = fileURLToPath(new URL("../../dist/main.js", import.meta.url));

/** Runs the built command to its end. */
export function aftermath(...args: string[]) {
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [BIN, ...args], { maxBuffer: 1 << 28 }, (error, stdout, stderr) =>
      resolve({ status: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
    );
  });
}

/** Writes a file into a folder that goes when the test ends. A list is written as a script, an object as JSON. */
export function scratchFile(name: string, content: string | Uint8Array | object) {
  const path = join(scratchFolder(), name);
  if (typeof content === "string" || content instanceof Uint8Array) writeFileSync(path, content);
  else
    writeFileSync(
      path,
      Array.isArray(content) ? content.map((line) => `${JSON.stringify(line)}\n`).join("") : JSON.stringify(content),
    );
  return path;
}

interface Options {
  data?: string;
  /** The config file's content, or `null` for no file. */
  config?: object | null;
  /** More options for `serve`. */
  args?: string[];
  env?: Record<string, string>;
  /** A program to run it under, with that program's arguments. */
  under?: string[];
}

/** The built daemon on 127.0.0.1, with a referee's token. Call it within a test; it is killed when that ends. */
export async function startDaemon(options: Options = {}) {
  const data = options.data ?? join(scratchFolder(), "data");
  const [httpPort, mqttPort] = [await freePort(), await freePort()];
  const url = `http://127.0.0.1:${httpPort}`;
  const config = options.config === null ? [] : ["--config", scratchFile("config.yaml", options.config ?? {})];
  const common = ["--data", data, ...config];
  const listeners = ["--host", "127.0.0.1", "--http-port", `${httpPort}`, "--mqtt-port", `${mqttPort}`];
  const output = { stdout: "", stderr: "" };

  async function launch({ env = options.env, under = options.under ?? [] }: Options) {
    const [program, ...args] = [
      ...under,
      process.execPath,
      // It does not live long enough to repay the optimising compiler, or the frequent collections that keep it small.
      "--max-optimized-bytecode-size=0",
      "--min-semi-space-size=16",
      BIN,
      "serve",
      ...common,
      ...listeners,
      ...(options.args ?? []),
    ];
    // Its own process group, so that a signal reaches it through whatever it runs under.
    const child = spawn(program, args, { env: { ...process.env, ...env }, detached: true });
    const exited = once(child, "close");
    const signal = async (name: NodeJS.Signals) => {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, name);
      return (await exited)[0];
    };
    onTestFinished(async () => void (await signal("SIGKILL")));
    output.stdout = "";
    child.stderr.on("data", (chunk) => {
      output.stderr += chunk;
    });
    await new Promise<void>((resolve, reject) => {
      child.stdout.on("data", (chunk) => {
        output.stdout += chunk;
        if (output.stdout.includes("is running")) resolve();
      });
      exited.then(() => reject(new Error(`The daemon ended:\n${output.stderr}`)), reject);
    });
    return { pid: child.pid, signal };
  }

  let running = await launch(options);
  const folder = /Its data is in (\S+),/.exec(output.stdout)?.[1] ?? data;
  /** What `aftermath token` gives, without the cost of a process. */
  const tokenOf = (role: Role) =>
    withCredentials({ data: folder } as Config, (credentials) => credentials.token("API token", role));
  const token = await tokenOf("referee");

  const request = (path: string, { body, headers, ...init }: Omit<RequestInit, "body"> & { body?: unknown } = {}) =>
    fetch(url + path, {
      method: body === undefined ? "GET" : "POST",
      headers: {
        authorization: `Bearer ${token}`,
        ...(body === undefined ? {} : { "content-type": "application/json" }),
        ...headers,
      },
      body: body === undefined ? undefined : JSON.stringify(body),
      ...init,
    });

  /** Gives the JSON of a 200, and throws the refusal otherwise. */
  async function api(path: string, body?: unknown) {
    const response = await request(path, { body });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${response.status} ${answer.error.code}: ${answer.error.message}`);
    return answer;
  }

  return {
    ...{ url, httpPort, mqttPort, token, tokenOf, output, request, api },
    data: folder,
    mqttUrl: `mqtt://127.0.0.1:${mqttPort}`,
    pid: () => running.pid,
    state: () => api("/api/state"),
    character: async (name: string) => (await api("/api/state")).characters.find((one) => one.name === name),
    /** Sends commands in turn, and gives the last one's answer. */
    async send(...commands: object[]) {
      const answers = [];
      for (const command of commands) answers.push(await api("/api/commands", command));
      return answers.at(-1);
    },
    /** Runs another command of the program on the same data and config. */
    cli: (...args: string[]) => aftermath(...args, ...common),
    /** Enrols a simulated helmet, connects it and waits until it has been heard. */
    async helmet(id: string, traits = {}) {
      const login = await api("/api/helmets", { id });
      const helmet = await connectHelmet({ url: `mqtt://127.0.0.1:${mqttPort}`, helmet: id, ...login, ...traits });
      onTestFinished(() => helmet.stop());
      await expect.poll(async () => (await api("/api/state")).helmets.find((one) => one.id === id)?.silent).toBe(false);
      return helmet;
    },
    /** Each gives the exit status. */
    kill: () => running.signal("SIGKILL"),
    stop: () => running.signal("SIGTERM"),
    /** After `kill` or `stop`, on the same ports and data. */
    async start(changes: Pick<Options, "env" | "under"> = {}) {
      running = await launch(changes);
    },
  };
}
