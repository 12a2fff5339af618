import type { Command } from "commander";
import { type CommonOptions, loadConfig, print, printJson, subcommand, withReferee } from "./context.ts";

export function register(program: Command): void {
  subcommand(program, "status", "print the latest mission and every character")
    .option("--json", "print the state as JSON")
    .action(async (options: CommonOptions & { json?: boolean }) => {
      const config = await loadConfig(options);
      const { Archive } = await import("../referee/views/archive.ts");
      const { characterLines, concernLines, missionLine } = await import("./account.ts");
      await withReferee(config, { folder: config.data }, (referee) => {
        const archive = new Archive(referee);
        const state = archive.state();
        if (options.json) printJson(state);
        else print([missionLine(state), ...concernLines(state), ...characterLines(archive.characters())]);
      });
    });
}
