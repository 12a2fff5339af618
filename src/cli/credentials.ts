import { type Command, Option } from "commander";
import type { Credentials } from "../http/credentials.ts";
import type { Role } from "../rules/command.ts";
import type { Config } from "../settings.ts";
import { type CommonOptions, loadConfig, portNumber, print, subcommand, withStore } from "./context.ts";

const roleOption = (): Option =>
  new Option("--role <role>", "what it may do").choices(["referee", "marshal", "display"]).default("referee");

export async function withCredentials<Result>(
  config: Config,
  work: (credentials: Credentials) => Result,
): Promise<Awaited<Result>> {
  const { Credentials } = await import("../http/credentials.ts");
  const { Calendar } = await import("../referee/time/calendar.ts");
  const { machine } = await import("../machine.ts");
  return withStore(config.data, (store) => work(new Credentials(store, machine, () => new Calendar(machine).date())));
}

export function register(program: Command): void {
  subcommand(program, "token", "print a new token for the API")
    .option("--name <name>", "how the record names its holder", "API token")
    .addOption(roleOption())
    .action(async (options: CommonOptions & { name: string; role: Role }) => {
      print([
        await withCredentials(await loadConfig(options), (credentials) =>
          credentials.token(options.name.slice(0, 64), options.role),
        ),
      ]);
    });

  subcommand(program, "pair", "show a one-time link and QR code that pairs a phone")
    .addOption(roleOption())
    .option("--http-port <port>", "the daemon's port, if the config does not give it", portNumber)
    .action(async (options: CommonOptions & { role: Role; httpPort?: number }) => {
      const config = await loadConfig(options, { http: { port: options.httpPort } });
      const { addressesOf } = await import("../http/addresses.ts");
      const { showInvitation } = await import("./invitation.ts");
      const code = await withCredentials(config, (credentials) => credentials.invite(options.role));
      await showInvitation(addressesOf(config.host, config.http.port)[0], code, options.role);
    });
}
