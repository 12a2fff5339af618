#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import * as acknowledge from "./cli/acknowledge.ts";
import * as backup from "./cli/backup.ts";
import { warn } from "./cli/context.ts";
import * as passes from "./cli/credentials.ts";
import * as doctor from "./cli/doctor.ts";
import * as enrol from "./cli/enrol.ts";
import * as exporting from "./cli/export.ts";
import * as mosquitto from "./cli/mosquitto.ts";
import * as ports from "./cli/ports.ts";
import * as printing from "./cli/print.ts";
import * as replay from "./cli/replay.ts";
import * as roster from "./cli/roster.ts";
import * as serve from "./cli/serve.ts";
import * as simulate from "./cli/simulate.ts";
import * as site from "./cli/site.ts";
import * as status from "./cli/status.ts";
import * as verify from "./cli/verify.ts";
import { PACKAGE } from "./package.ts";
import { StoreFailure } from "./referee/ports/store.ts";
import { Refusal } from "./rules/refusal.ts";

const [REFUSED, WRONG_USAGE] = [1, 2];

const program = new Command("aftermath")
  .description(PACKAGE.description)
  .version(PACKAGE.version)
  .exitOverride()
  .showHelpAfterError("Try --help.");

serve.register(program);
replay.register(program);
status.register(program);
roster.register(program);
exporting.register(program);
site.register(program);
verify.register(program);
printing.register(program);
passes.register(program);
backup.register(program);
doctor.register(program);
acknowledge.register(program);
ports.register(program);
enrol.register(program);
simulate.register(program);
mosquitto.register(program);

// A reader such as `head` may stop early.
process.stdout.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  else if (
    error instanceof Refusal ||
    error instanceof StoreFailure ||
    (error instanceof Error && "syscall" in error)
  ) {
    warn(error.message);
    process.exitCode = REFUSED;
  } else throw error;
}
