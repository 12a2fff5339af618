import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Trouble } from "../referee/views/state.ts";

/** A Pi's own access point takes 7 to 10 devices, and turns the next away without a word. */
const NEAR_LIMIT = 6;
const LOOK_MS = 30_000;

async function iw(...args: string[]): Promise<string> {
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  return (await promisify(execFile)("iw", args, { env, timeout: 5000 })).stdout;
}

/** How many devices are on this machine's own access point, if it runs one. It throws if `iw` cannot be run. */
export async function devicesOnAccessPoint(): Promise<number | undefined> {
  const interfaces = (await iw("dev")).split(/^\s*Interface /m).slice(1);
  const name = interfaces.find((one) => /^\s*type AP$/m.test(one))?.split("\n")[0];
  return name === undefined
    ? undefined
    : ((await iw("dev", name, "station", "dump")).match(/^Station /gm)?.length ?? 0);
}

export function crowding(devices = 0): string | undefined {
  if (devices < NEAR_LIMIT) return undefined;
  return `The Pi's own Wi-Fi has ${devices} devices, and takes only 7 to 10. Put the next on the outdoor access point.`;
}

/** Counts every half minute, unless this machine has no `iw`. */
export function watchAccessPoint(): { troubles(): Trouble[]; stop(): void } {
  let text: string | undefined;
  async function look(): Promise<void> {
    text = await devicesOnAccessPoint().then(crowding, (error: NodeJS.ErrnoException) =>
      error.code === "ENOENT" ? void clearInterval(timer) : undefined,
    );
  }
  const timer = setInterval(look, LOOK_MS).unref();
  void look();
  return { troubles: () => (text ? [{ source: "network", text }] : []), stop: () => clearInterval(timer) };
}
