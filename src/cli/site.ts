import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { refuse } from "../rules/refusal.ts";
import { counted } from "../rules/words.ts";
import type { Site } from "../site/site.ts";
import { type CommonOptions, loadConfig, print, subcommand, withReferee } from "./context.ts";

interface Options extends CommonOptions {
  out: string;
  title?: string;
  players?: boolean;
  column?: string[];
}

/** Replaces an earlier export, whose pages have `mark`, and no other file. */
function write(folder: string, site: Site, mark: string): void {
  mkdirSync(folder, { recursive: true });
  const pages = readdirSync(folder, { withFileTypes: true }).filter(
    (one) => one.isFile() && one.name.endsWith(".html"),
  );
  const earlier = pages
    .map(({ name }) => name)
    .filter((name) => readFileSync(join(folder, name), "utf8").includes(mark));
  for (const name of Object.keys(site).filter((one) => one.endsWith(".html") && !earlier.includes(one))) {
    if (existsSync(join(folder, name)))
      refuse(
        "in-the-way",
        `${join(folder, name)} is not from an earlier export, so nothing was written. Choose another folder.`,
      );
  }
  for (const name of earlier.filter((one) => !(one in site))) rmSync(join(folder, name));
  for (const [name, text] of Object.entries(site)) writeFileSync(join(folder, name), text);
}

export function register(program: Command): void {
  subcommand(program, "site", "write the campaign's website, as pages for a folder or any web host")
    .requiredOption("--out <dir>", "the folder to write it in")
    .option("--title <title>", "the website's name (default: Aftermath)")
    .option("--players", "also publish players' names")
    .option("--column <names...>", "also publish these of the club's own columns")
    .action(async ({ out, title, players, column: columns, ...options }: Options) => {
      const config = await loadConfig(options);
      const { Archive } = await import("../referee/views/archive.ts");
      const { GENERATOR, siteOf } = await import("../site/site.ts");
      const site = await withReferee(config, { folder: config.data }, (referee) =>
        siteOf(new Archive(referee), { title, players, columns }),
      );
      write(out, site, GENERATOR.markup);
      print([`Wrote ${counted(Object.keys(site).length, "file")}. Open ${join(out, "index.html")}`]);
    });
}
