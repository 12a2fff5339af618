import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { inPackage } from "../../package.ts";
import { FORMAT_NAMES, type FormatName } from "../../rules/shot-formats.ts";
import type { Tuning } from "../kinds/radio.ts";
import type { RadioHelmet } from "../radio/polls.ts";

export const UNO_FOLDER = inPackage("firmware-protocol/uno");
const MARKER = "SETTINGS";
const ID_BYTES = 17;

export interface FirmwareSettings extends Tuning {
  /** An HC-12's level. Without one, the helmet leaves its radio alone. */
  power?: number;
  formats: FormatName[];
}

export function formatBits(formats: FormatName[]): number {
  return FORMAT_NAMES.reduce((bits, name, index) => (formats.includes(name) ? bits | (1 << index) : bits), 0);
}

/** The data records of an Intel HEX file that runs from address 0 without a gap, as avr-objcopy writes it. */
function bytesOf(hex: string): Buffer {
  return Buffer.from([...hex.matchAll(/^:\w{6}00(\w+)\w\w\r?$/gm)].map(([, data]) => data).join(""), "hex");
}

/** The Uno's program, with one helmet's settings in it, laid out as in firmware-protocol/uno/settings.h. */
export function imageFor({ id, address, key }: RadioHelmet, settings: FirmwareSettings): Buffer {
  const image = bytesOf(readFileSync(`${UNO_FOLDER}/helmet.hex`, "latin1"));
  const start = image.indexOf(MARKER);
  if (start < 0) throw new Error("helmet.hex has no place for a helmet's settings");
  const { channel, power = 0, formats, baud } = settings;
  const bytes = Buffer.of(address, ...key, channel, power, formatBits(formats));
  const idAt = start + MARKER.length;
  image.write(id, idAt, "latin1");
  const baudAt = idAt + ID_BYTES + bytes.copy(image, idAt + ID_BYTES);
  // The first boot is random, so that a new board does not repeat the numbers of the one that it replaces.
  image.writeUInt16LE(randomInt(2 ** 16), image.writeUInt32LE(baud, baudAt));
  return image;
}
