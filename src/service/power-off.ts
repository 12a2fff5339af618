// The daemon has no right to switch anything off. It may make one file, which a unit of systemd's watches for.
import { writeFile } from "node:fs/promises";
import { refuse } from "../rules/refusal.ts";

const request = (): string | undefined => process.env.AFTERMATH_POWER_OFF;

export const canPowerOff = (): boolean => request() !== undefined;

export function powerOff(): Promise<void> {
  return writeFile(request() ?? refuse("not-installed", "Only an installed Pi can switch itself off."), "");
}
