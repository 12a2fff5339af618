import type { Command } from "commander";
import type { Config } from "../settings.ts";
import type { Occasion } from "../store/backups/files.ts";
import { type CommonOptions, loadConfig, print, subcommand, warn } from "./context.ts";

/** Returns the new backup's path. A missing USB stick is only a warning: the backup is copied to it later. */
export async function backUp(config: Config, occasion: Omit<Occasion, "date">): Promise<string> {
  const { makeBackup } = await import("../store/backups/make.ts");
  const { finishRestore } = await import("../store/backups/restore.ts");
  const { catchUp } = await import("../store/backups/second-folder.ts");
  const { Calendar } = await import("../referee/time/calendar.ts");
  const { machine } = await import("../machine.ts");
  finishRestore(config.data);
  const path = makeBackup(config.data, { ...occasion, date: new Calendar(machine).date() }, config.backups.keep);
  await catchUp(config).catch((error: Error) => warn(error.message));
  return path;
}

async function list({ data }: Config): Promise<void> {
  const { backupsIn, backupFolderIn } = await import("../store/backups/files.ts");
  const paths = backupsIn(backupFolderIn(data)).map(({ path }) => path);
  if (paths.length > 0) print(paths);
  else warn(`There is no backup in ${backupFolderIn(data)} yet.`);
}

export function register(program: Command): void {
  subcommand(program, "backup", "make a checked backup, whether or not the daemon runs, and print its path")
    .option("--list", "only print the backups that there are, newest first")
    .action(async (options: CommonOptions & { list?: boolean }) => {
      const config = await loadConfig(options);
      if (options.list) await list(config);
      else print([await backUp(config, { reason: "manual" })]);
    });

  subcommand(program, "restore", "check a backup and make it the campaign; what it replaces is kept")
    .argument("<file>", "the backup")
    .action(async (file: string, options: CommonOptions) => {
      const { data } = await loadConfig(options);
      const { restore } = await import("../store/backups/restore.ts");
      const kept = restore(data, file);
      print([
        `Restored ${file} into ${data}.`,
        ...(kept ? [`What it replaced is kept in ${kept}.`] : []),
        "Paired phones and enrolled helmets are as they were then: revoke again any that you have revoked since.",
      ]);
    });
}
