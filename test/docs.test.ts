import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const ROOT = new URL("..", import.meta.url).pathname;
const pagesIn = (folder: string) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".md"))
    .map((file) => join(folder, file));
const PAGES = ["README.md", "CHANGELOG.md", ...pagesIn("docs"), ...pagesIn("firmware-protocol")];

const read = (page: string) => readFileSync(join(ROOT, page), "utf8");
const anchorsOf = (page: string) =>
  [...read(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} -]/gu, "")
      .replaceAll(" ", "-"),
  );

const links = PAGES.flatMap((page) =>
  [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    to: path ? join(dirname(page), path) : page,
    anchor,
  })),
);

test("every link in the docs leads to a file, and to a heading in it", () => {
  expect(links.length).toBeGreaterThan(100);
  expect(
    links.filter(({ to, anchor }) => !existsSync(join(ROOT, to)) || (anchor && !anchorsOf(to).includes(anchor))),
  ).toEqual([]);
});

test("every page is linked from another", () => {
  expect(pagesIn("docs").filter((one) => !links.some(({ page, to }) => to === one && page !== one))).toEqual([]);
});
