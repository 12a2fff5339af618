import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

export const FIRMWARE = join(import.meta.dirname, "../../firmware-protocol");
const CLIENT = join(FIRMWARE, "client");

/** Builds one of this folder's C programs with the reference client, for this machine. */
export async function compileInto(folder: string, name: string, flags: string[]) {
  const program = join(folder, name);
  const sources = readdirSync(CLIENT).filter((file) => file.endsWith(".c"));
  await promisify(execFile)("cc", [
    ...["-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic", `-I${CLIENT}`, "-o", program],
    join(import.meta.dirname, `${name}.c`),
    ...sources.map((file) => join(CLIENT, file)),
    ...flags,
  ]);
  return program;
}

/** Arguments as script.h reads them. */
export const list = (numbers: number[]) => `${numbers.length} ${numbers.join(" ")}`;
export const bytes = (data: string | Buffer) =>
  list([...(typeof data === "string" ? Buffer.from(data, "latin1") : data)]);
