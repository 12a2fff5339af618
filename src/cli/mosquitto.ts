import { type Command, InvalidArgumentError } from "commander";
import { type CommonOptions, loadConfig, portNumber, print, subcommand, warn, withStore } from "./context.ts";

interface Options extends CommonOptions {
  out: string;
  port: number;
  host?: string;
  bridge?: string;
}

function address(text: string): string {
  if (!/^[\w.:-]{1,255}$/.test(text)) throw new InvalidArgumentError("Give a name or an IP address, with no mqtt://.");
  return text;
}

async function write(options: Options): Promise<void> {
  const config = await loadConfig(options);
  const { Enrolment } = await import("../devices/enrolment.ts");
  const { writeMosquittoFiles } = await import("../devices/mqtt/mosquitto-files.ts");
  const { SIMULATED_IDS } = await import("../simulator/ids.ts");
  const helmets = await withStore(config.data, (store) => new Enrolment(store).all());

  print(writeMosquittoFiles({ ...options, helmets, simulated: SIMULATED_IDS }));
  if (helmets.length === 0) warn(`No helmet is enrolled in ${config.data}. Enrol them, then run this again.`);
  warn(
    "Start Mosquitto on mosquitto.conf, or restart it; after enrolling alone, a reload is enough. The daemon's config needs what is in referee.yaml.",
  );
}

export function register(program: Command): void {
  subcommand(program, "mosquitto", "write Mosquitto's config, password and ACL files for the enrolled helmets")
    .requiredOption("--out <dir>", "the folder that Mosquitto will read them from")
    .option("--host <address>", "the address that it listens on (default: all)", address)
    .option("--port <port>", "the port that it listens on", portNumber, 1883)
    .option("--bridge <host:port>", "also write the config of a second field, which finds this broker there", address)
    .action(write);
}
