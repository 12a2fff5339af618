import { readFileSync, statSync } from "node:fs";
import { refuse } from "../rules/refusal.ts";

const MB = 1 << 20;

export function readBytes(file: string, maxBytes: number): Uint8Array {
  const stats = statSync(file, { throwIfNoEntry: false }) ?? refuse("no-file", `There is no file ${file}.`);
  if (!stats.isFile()) refuse("no-file", `${file} is not a file.`);
  if (stats.size > maxBytes) refuse("too-large", `${file} is larger than ${maxBytes / MB} MB, which is the most.`);
  return readFileSync(file);
}

/** Drops a byte-order mark, and refuses anything that is not UTF-8, naming the line. */
export function utf8(bytes: Uint8Array, name: string, kind: "text" | "sheet" = "text"): string {
  const text = new TextDecoder().decode(bytes);
  const bad = text.search(/[\uFFFD\0]/);
  if (bad < 0) return text;
  const line = text.slice(0, bad).split("\n").length;
  const [unit, remedy] = kind === "sheet" ? ["row", 'as "CSV UTF-8"'] : ["line", "with the encoding UTF-8"];
  return refuse("not-utf-8", `${name} is not UTF-8 text (${unit} ${line}). Save it again ${remedy}.`);
}
