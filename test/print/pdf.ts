import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gather, sheetsFor } from "../../src/print/printout.ts";
import { render } from "../../src/print/render.ts";
import { scratchFolder } from "../support/program.ts";

const pdftotext = (pdf: Uint8Array, ...options: string[]) =>
  execFileSync("pdftotext", [...options, "-", "-"], { input: pdf, encoding: "utf8", maxBuffer: 1 << 28 });

export async function pdfOf({ archive }, order) {
  const printout = gather(archive, order, "a4");
  return (await render(printout, sheetsFor(archive, printout))).bytes;
}

/** Each page's text in the order in which it was drawn, with single spaces. */
export function pagesIn(pdf: Uint8Array) {
  return pdftotext(pdf, "-raw")
    .split("\f")
    .slice(0, -1)
    .map((page) => page.replace(/\s+/g, " ").trim());
}

export const textIn = (pdf: Uint8Array) => pagesIn(pdf).join(" ");

/** Each page's size and words, in points from its top left corner. */
export function boxesIn(pdf: Uint8Array) {
  const pages = pdftotext(pdf, "-bbox").matchAll(/<page width="(.+?)" height="(.+?)">(.*?)<\/page>/gs);
  return [...pages].map(([, width, height, body]) => ({
    width: Number(width),
    height: Number(height),
    words: [...body.matchAll(/xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</g)].map((found) => {
      const [left, top, right, bottom] = found.slice(1, 5).map(Number);
      return { left, top, right, bottom, text: found[5] };
    }),
  }));
}

/** The words that are within `margin` of a page's edge, or lie on another. */
export function misplacedIn(pdf: Uint8Array, margin: number) {
  return boxesIn(pdf).flatMap(({ width, height, words }, page) => {
    const overlap = (one, other) =>
      Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1.5 &&
      Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1.5;
    return words
      .filter(
        (word) =>
          Math.min(word.left, word.top, width - word.right, height - word.bottom) < margin ||
          words.some((other) => other !== word && overlap(word, other)),
      )
      .map(({ text }) => `page ${page + 1}: ${text}`);
  });
}

/** What a camera would read from each QR code, at a receipt printer's resolution. */
export function codesIn(pdf: Uint8Array) {
  const folder = scratchFolder();
  execFileSync("pdftoppm", ["-r", "203", "-gray", "-", join(folder, "page")], { input: pdf });
  const pages = readdirSync(folder).map((name) => join(folder, name));
  const { stdout, error } = spawnSync(
    "zbarimg",
    ["--raw", "-q", "--nodbus", "-Sdisable", "-Sqrcode.enable", ...pages],
    { encoding: "utf8" },
  );
  if (error) throw error;
  return stdout.split("\n").filter(Boolean);
}
