import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { expect, test } from "vitest";

const SOURCE = new URL("../src", import.meta.url).pathname;

const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => {
    const text = readFileSync(join(SOURCE, file), "utf8");
    const imports = [...text.matchAll(/(?:^(?:import|export) (type )?[^;]*?from |import\()"([^"]+)"/gm)].map(
      ([whole, typeOnly, path]) => ({
        lazy: whole.startsWith("import("),
        typeOnly: typeOnly !== undefined,
        path: path.startsWith(".") ? normalize(join(dirname(file), path)) : `package:${path}`,
      }),
    );
    return { file, folder: file.includes("/") ? file.split("/")[0] : "", text, imports };
  });

/** Each import from these folders that `allowed` does not pass. */
const strays = (folders, allowed) =>
  files
    .filter(({ folder }) => folders.includes(folder))
    .flatMap(({ file, folder, imports }) =>
      imports
        .filter((one) => !one.path.startsWith(`${folder}/`) && !allowed(one, file))
        .map(({ path }) => `${file} → ${path}`),
    );

test("the rules import nothing but zod, and have no clock or luck of their own", () => {
  expect(strays(["rules"], ({ path }) => path === "package:zod")).toEqual([]);
  expect(
    files.filter(
      ({ folder, text }) => folder === "rules" && /Date\.now|new Date|Math\.random|process\.|performance\./.test(text),
    ),
  ).toEqual([]);
});

test("the referee imports only the rules", () => {
  expect(strays(["referee"], ({ path }) => /^(rules\/|package:zod$)/.test(path))).toEqual([]);
});

test("the folders at the edge import those two, and never each other", () => {
  const edge = [...new Set(files.map(({ folder }) => folder))].filter(
    (folder) => !["", "cli", "rules", "referee"].includes(folder),
  );
  expect(edge).toEqual(expect.arrayContaining(["store", "devices", "http", "web"]));
  // A simulated helmet speaks the real protocol, and the screens know the shapes of the answers that they get.
  const speaksTo = ({ path, typeOnly }, file) =>
    (file.startsWith("simulator/") && path.startsWith("devices/")) || (file.startsWith("web/") && typeOnly);
  expect(
    strays(edge, (one, file) => /^(rules\/|referee\/|package:|package\.ts$)/.test(one.path) || speaksTo(one, file)),
  ).toEqual([]);
});

test("a shared command has only its context, and never the whole referee", () => {
  const commands = files.filter(({ file }) => /^referee\/commands\/(?!define)/.test(file));
  expect(commands.length).toBeGreaterThan(5);
  expect(commands.filter(({ imports }) => imports.some(({ path }) => path === "referee/referee.ts"))).toEqual([]);
});

test("the referee, the store and the devices do not know which games there are", () => {
  expect(strays(["referee", "store", "devices"], ({ path }) => !/^rules\/(aftermath|laffs)\//.test(path))).toEqual([]);
});

test("the command line loads only its parser before it runs a command, so that `serve` can limit the heap first", () => {
  const loaded = new Set(["main.ts"]);
  for (const path of loaded)
    for (const one of files.find(({ file }) => file === path)?.imports ?? [])
      if (!one.typeOnly && !one.lazy) loaded.add(one.path);
  expect([...loaded].filter((path) => /^package:(?!node:)/.test(path))).toEqual(["package:commander"]);
});
