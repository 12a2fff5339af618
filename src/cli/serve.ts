import { once } from "node:events";
import { type Command, Option } from "commander";
import type { Daemon } from "../daemon.ts";
import type { Log } from "../referee/ports/devices.ts";
import { StoreFailure } from "../referee/ports/store.ts";
import type { Wifi } from "../referee/views/wifi.ts";
import { reportReady } from "../service/notify.ts";
import { type CommonOptions, loadConfig, portNumber, print, subcommand, warn } from "./context.ts";
import { tuneForPlay, tuneForStart } from "./v8-flags.ts";

interface Options extends CommonOptions {
  host?: string;
  httpPort?: number;
  mqttPort?: number;
  broker?: string;
  serial?: string[];
  radio?: string[];
  demo?: string;
}

async function serve(options: Options): Promise<void> {
  tuneForStart();
  // Listen for signals first, so that a stop during start-up also shuts down cleanly.
  const stopped = Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  const { host, httpPort, mqttPort, broker, serial, radio } = options;
  const config = await loadConfig(options, {
    host,
    http: { port: httpPort },
    mqtt: { port: mqttPort, broker },
    serial: radio ? [...(serial ?? []), ...radio.map((path) => ({ path, kind: "radio" }))] : serial,
  });
  const { pino, destination } = await import("pino");
  // A full disk that also holds the log must not take the daemon down.
  const log: Log = pino(
    { level: config.log.level },
    destination(2).on("error", () => {}),
  );
  const supervisor = new (await import("../supervisor.ts")).Supervisor(config, log);
  const daemon = options.demo
    ? await (await import("./demo.ts")).startDemo(options.demo, config, log)
    : await supervisor.start();

  tuneForPlay();
  const reportStop = reportReady(log);
  try {
    await announce(daemon, log, config.wifi);
    if (supervisor.damage) warn(supervisor.damage);
    await Promise.race([stopped, supervisor.failed]);
  } finally {
    reportStop();
    await (options.demo ? daemon : supervisor).stop();
  }
  log.info({}, "stopped");
}

async function announce({ addresses, credentials, devices }: Daemon, log: Log, wifi?: Wifi): Promise<void> {
  log.info({ addresses, mqttPort: devices.mqttPort }, "ready");
  print([`Aftermath Referee is running. Open ${addresses.join(" or ")}`]);
  // Under systemd this output is kept in the journal, which is no place for a secret.
  if (credentials.hasReferee || process.env.NOTIFY_SOCKET !== undefined) return;
  const { showInvitation } = await import("./invitation.ts");
  try {
    await showInvitation(addresses[0], credentials.invite("referee"), "referee", wifi);
  } catch (error) {
    if (!(error instanceof StoreFailure)) throw error;
    warn(`${error.message} Then run \`aftermath pair\` for the first link.`);
  }
}

const repeated = (path: string, paths: string[] = []): string[] => [...paths, path];

export function register(program: Command): void {
  subcommand(program, "serve", "run the daemon")
    .option("--host <address>", "the address of both listeners (default: all)")
    .option("--http-port <port>", "for the screens and the API (default: 8080)", portNumber)
    .option("--mqtt-port <port>", "for its own broker (default: 1883)", portNumber)
    .option("--broker <url>", "use this MQTT broker instead of its own")
    .option("--radio <path>", "the port of a base station for a shared radio; may be repeated", repeated)
    .option("--serial <path>", "a serial port that carries text lines; may be repeated", repeated)
    .addOption(
      new Option("--demo [game]", "let simulated helmets play a mission in a throwaway folder")
        .preset("aftermath")
        .conflicts(["broker", "serial", "radio"]),
    )
    .action(serve);
}
