import { writeFileSync } from "node:fs";
import { Argument, type Command, InvalidArgumentError } from "commander";
import { EXPORTS, type Wanted } from "../referee/ports/campaign-files.ts";
import { type CommonOptions, loadConfig, missionNumber, plain, subcommand, withReferee } from "./context.ts";

interface Options extends CommonOptions {
  json?: boolean;
  mission?: number;
  out?: string;
}

function fileName(text: string): string {
  if (!/\.(csv|json)$/i.test(text)) throw new InvalidArgumentError("Its name must end in .csv or .json.");
  return text;
}

export function register(program: Command): void {
  subcommand(program, "export", "write the roster, the hits or the draws as CSV or JSON")
    .addArgument(new Argument("<what>", "what to export").choices(EXPORTS))
    .option("--json", "write JSON")
    .option("--mission <number>", "only this mission's hits or draws", missionNumber)
    .option("--out <file>", "a .csv or .json file, instead of standard output", fileName)
    .action(async (what: Wanted["what"], { json, mission, out, ...options }: Options) => {
      const config = await loadConfig(options);
      const { Archive } = await import("../referee/views/archive.ts");
      const { exportOf } = await import("../exports/export.ts");
      const format = json || /\.json$/i.test(out ?? "") ? "json" : "csv";
      const text = await withReferee(config, { folder: config.data }, (referee) =>
        exportOf(new Archive(referee), { what, format, mission, withPrivate: true }),
      );
      if (out !== undefined) writeFileSync(out, text);
      else process.stdout.write(process.stdout.isTTY ? plain(text.replaceAll("\r\n", "\n")) : text);
    });
}
