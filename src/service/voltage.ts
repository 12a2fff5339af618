import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

export type Voltage = "good" | "low" | "was-low" | "unknown";

const [LOW_NOW, LOW_SINCE_BOOT] = [1 << 0, 1 << 16];

/** The kernel's alarm covers only the last two seconds, but anybody may read it. */
function alarmIn(sensors: string): boolean | undefined {
  const read = (sensor: string, file: string): string | undefined =>
    existsSync(join(sensors, sensor, file)) ? readFileSync(join(sensors, sensor, file), "utf8").trim() : undefined;
  const sensor = (existsSync(sensors) ? readdirSync(sensors) : []).find((one) => read(one, "name") === "rpi_volt");
  return sensor === undefined ? undefined : read(sensor, "in0_lcrit_alarm") === "1";
}

/** The firmware's flags cover the whole time since boot, but only the `video` group may read them. */
async function firmwareFlags(): Promise<number | undefined> {
  const answer = await promisify(execFile)("vcgencmd", ["get_throttled"], { timeout: 5000 }).catch(() => undefined);
  const flags = /^throttled=(0x[0-9a-f]+)/i.exec(answer?.stdout ?? "")?.[1];
  return flags === undefined ? undefined : Number(flags);
}

/** How a Raspberry Pi's power supply is doing. Any other machine gives `unknown`. */
export async function voltage(sensors = "/sys/class/hwmon"): Promise<Voltage> {
  const [alarm, flags] = [alarmIn(sensors), await firmwareFlags()];
  if (alarm === undefined && flags === undefined) return "unknown";
  if (alarm || (flags ?? 0) & LOW_NOW) return "low";
  return (flags ?? 0) & LOW_SINCE_BOOT ? "was-low" : "good";
}
