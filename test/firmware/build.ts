import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import { compileInto, FIRMWARE } from "./compile.ts";

export const scratch = mkdtempSync(join(tmpdir(), "aftermath-firmware-"));

export const SANITIZED = ["-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

export const SIMAVR = ["-O2", "-isystem/usr/include/simavr", "-lsimavr"];

export const compile = (name: string, flags: string[]) => compileInto(scratch, name, flags);

/** Builds the Uno example with its own Makefile. */
export async function makeUno(id: string, ...settings: string[]) {
  const out = mkdtempSync(join(scratch, "uno-"));
  await promisify(execFile)("make", [
    "-C",
    join(FIRMWARE, "uno"),
    `ID=${id}`,
    `OUT=${out}`,
    "FIRST_BOOT=100",
    ...settings,
  ]);
  return join(out, "helmet.elf");
}

export function execute(program: string, words: string[], script: string[] = []) {
  // There is no heap to leak, and the search for leaks takes seconds on some machines.
  const env = { ...process.env, ASAN_OPTIONS: "detect_leaks=0" };
  return execFileSync(program, words, { input: script.join("\n"), env, encoding: "latin1", maxBuffer: 2 ** 28 });
}

export const jsonLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const framed = (body: string) =>
  `$${body}*${crc32(Buffer.from(body, "latin1")).toString(16).toUpperCase().padStart(8, "0")}\n`;
