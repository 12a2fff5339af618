import { fileURLToPath } from "node:url";
import type { Tuning } from "../kinds/radio.ts";
import type { RadioHelmet } from "./polls.ts";

const UNO = fileURLToPath(new URL("../../../firmware-protocol/uno", import.meta.url));
/** An HC-12's level 4 is 6.3 mW. Europe's licence-free band allows 10, and the radio comes set to 100. */
const POWER = 4;

const quoted = (word: string): string => (/^[\w/.@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The command that, on this machine, flashes an Uno as that helmet. */
export function flashCommand({ id, address, key }: RadioHelmet, { channel, baud }: Tuning): string {
  const settings = { ID: id, ADDRESS: address, KEY: key.toString("hex"), CHANNEL: channel, BAUD: baud, POWER };
  const words = Object.entries(settings).map(([name, value]) => `${name}=${value}`);
  return `make -C ${quoted(UNO)} flash ${words.join(" ")} PORT=/dev/ttyACM0`;
}
