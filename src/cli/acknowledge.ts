import type { Command } from "commander";
import { type CommonOptions, loadConfig, print, subcommand, withStore } from "./context.ts";

export function register(program: Command): void {
  subcommand(program, "acknowledge", "end the warning that the record has gone back").action(
    async (options: CommonOptions) => {
      await withStore((await loadConfig(options)).data, ({ progress }) => {
        const warning = progress?.goneBack;
        progress?.acknowledge();
        print(warning ? [warning, "This will not be shown again."] : ["There is no such warning."]);
      });
    },
  );
}
