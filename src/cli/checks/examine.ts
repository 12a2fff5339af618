import { checkPrinter } from "../../print/cups.ts";
import { counted } from "../../rules/words.ts";
import { type Voltage, voltage } from "../../service/voltage.ts";
import { crowding, devicesOnAccessPoint } from "../../service/wifi.ts";
import type { Config } from "../../settings.ts";
import { checkBroker, checkScreens, checkSerial } from "./links.ts";
import { checkBackups, checkDatabase, checkDisk, checkStick } from "./storage.ts";
import { about, type Verdict } from "./verdict.ts";

async function checkPrinting({ printing }: Config): Promise<Verdict> {
  const { ok, skipped, warning } = about("printer");
  if (!printing.printer) return skipped("None is chosen under Settings. The PDFs can still be downloaded.");
  const problem = await checkPrinter(printing);
  return problem ? warning(problem) : ok(`CUPS knows of nothing wrong with ${printing.printer}.`);
}

async function checkWifi(): Promise<Verdict> {
  const { ok, skipped, warning } = about("wi-fi");
  const devices = await devicesOnAccessPoint().catch(() => undefined);
  if (devices === undefined) return skipped("This machine is not an access point.");
  const problem = crowding(devices);
  return problem
    ? warning(problem)
    : ok(`The Pi's own Wi-Fi has ${counted(devices, "device")}, of the 7 to 10 that it takes.`);
}

async function checkPower(): Promise<Verdict> {
  const { ok, skipped, warning, fault } = about("power");
  const remedy = "Use the Pi's own power supply or a short, thick cable, and a powered hub for radios and printers.";
  const verdicts: Record<Voltage, Verdict> = {
    good: ok("The voltage is good."),
    low: fault(`The voltage is too low, which can ruin the card. ${remedy}`),
    "was-low": warning(`The voltage has been too low since the Pi started. ${remedy}`),
    unknown: skipped("This machine has no Raspberry Pi's voltage sensor."),
  };
  return verdicts[await voltage()];
}

/** Makes every check in turn. One that throws is a fault, and does not stop the rest. */
export async function* examine(config: Config): AsyncGenerator<Verdict> {
  const checks: [string, (config: Config) => Verdict | Promise<Verdict>][] = [
    ["database", checkDatabase],
    ["disk", checkDisk],
    ["backups", checkBackups],
    ["stick", checkStick],
    ["screens", checkScreens],
    ["broker", checkBroker],
    ...config.serial.map((port): [string, () => Verdict] => ["serial", () => checkSerial(port)]),
    ["printer", checkPrinting],
    ["wi-fi", checkWifi],
    ["power", checkPower],
  ];
  for (const [subject, check] of checks) {
    try {
      yield await check(config);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      const remedies: Record<string, string> = {
        EACCES: `${message}. Run this as the daemon's user.`,
        ERR_DLOPEN_FAILED: "SQLite was built for another version of Node.js. Install Aftermath Referee again.",
      };
      yield about(subject).fault(remedies[code ?? ""] ?? message);
    }
  }
}
