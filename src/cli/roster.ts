import { basename } from "node:path";
import type { Command } from "commander";
import { MAX_ROSTER_BYTES, type RosterOutcome } from "../referee/ports/campaign-files.ts";
import { Refusal } from "../rules/refusal.ts";
import { counted, listed } from "../rules/words.ts";
import { type CommonOptions, loadConfig, print, printJson, subcommand, warn, withReferee } from "./context.ts";

interface Options extends CommonOptions {
  preview?: boolean;
  json?: boolean;
}

function account({ added, already }: RosterOutcome, preview: boolean): string[] {
  const names = added.length > 0 ? `: ${listed(added.map(({ name }) => name))}` : "";
  return [
    `${preview ? "Would add" : "Added"} ${counted(added.length, "character")}${names}.`,
    ...(already.length > 0 ? [`Already in the campaign, and left alone: ${listed(already)}.`] : []),
  ];
}

/** A refusal's reasons are easier to work through on a line each. */
function inLines(error: unknown): never {
  if (!(error instanceof Refusal) || error.reasons.length === 0) throw error;
  const lead = error.message.slice(0, -error.reasons.join(" ").length).trimEnd();
  throw new Refusal(error.code, [lead, ...error.reasons].join("\n  "));
}

export function register(program: Command): void {
  const roster = program.command("roster").description("bring characters in from a spreadsheet");
  subcommand(roster, "import", "add the characters of a CSV file, all or none")
    .argument("<file>", "columns: Name, Player, Hits, Medical, Weapon Repair, Armour Repair, Gear; or a JSON export")
    .option("--preview", "say what would be added, and add nothing")
    .option("--json", "print the outcome as JSON")
    .action(async (path: string, { preview = false, ...options }: Options) => {
      const config = await loadConfig(options);
      const { readBytes } = await import("../imports/text.ts");
      const { importRoster } = await import("../imports/roster.ts");
      const file = { name: path, bytes: readBytes(path, MAX_ROSTER_BYTES) };
      const outcome = await withReferee(config, { folder: config.data, writes: true }, (referee) =>
        importRoster(referee, file, { name: basename(path), role: "referee" }, preview),
      ).catch(inLines);
      for (const warning of outcome.warnings) warn(warning);
      if (options.json) printJson(outcome);
      else print(account(outcome, preview));
    });
}
