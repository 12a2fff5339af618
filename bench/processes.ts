import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort } from "../test/support/free-port.ts";

const AS_THE_SERVICE = ["--v8-pool-size=1"];
export const BIN = fileURLToPath(new URL("../dist/main.js", import.meta.url));

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export function percentile(values: number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

/** Goes when the benchmark ends. It must be on a real disk for a sync to cost anything: set TMPDIR if /tmp is not. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "aftermath-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
process.setMaxListeners(200);
process.once("SIGINT", () => process.exit(1));

export interface Running {
  pid: number;
  stop(): Promise<void>;
}

/** Resolves once the program's output matches `ready`. */
export async function run([program, ...args]: string[], ready: RegExp): Promise<Running> {
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const child: ChildProcess = spawn(program, args, { env, detached: true });
  const ended = once(child, "close");
  const signal = (): unknown =>
    child.exitCode === null && child.signalCode === null && process.kill(-child.pid, "SIGTERM");
  process.once("exit", signal);
  let output = "";
  await new Promise<void>((resolve, reject) => {
    const read = (chunk: Buffer): void => {
      output = `${output}${chunk}`.slice(-10_000);
      if (ready.test(output)) resolve();
    };
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    ended.then(() => reject(new Error(`${program} ended:\n${output}`)), reject);
  });
  return {
    pid: child.pid,
    async stop() {
      signal();
      await ended;
    },
  };
}

const megabytes = (figure: string, pid: number): number =>
  Number(new RegExp(`${figure}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
export const residentMb = (pid: number): number => megabytes("VmRSS", pid);
export const peakMb = (pid: number): number => megabytes("VmHWM", pid);

export function cpuSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) / 100;
}

export async function serve(data: string, under: string[] = []): Promise<Running & { url: string; mqttUrl: string }> {
  const [http, mqtt] = [await freePort(), await freePort()];
  const options = ["--data", data, "--host", "127.0.0.1", "--http-port", `${http}`, "--mqtt-port", `${mqtt}`];
  const running = await run([...under, process.execPath, ...AS_THE_SERVICE, BIN, "serve", ...options], /is running/);
  return { ...running, url: `http://127.0.0.1:${http}`, mqttUrl: `mqtt://127.0.0.1:${mqtt}` };
}

export function tokenFor(data: string): string {
  return execFileSync(process.execPath, [BIN, "token", "--data", data], { encoding: "utf8" }).trim();
}
