import { Background } from "./background.ts";
import { type Daemon, startDaemon } from "./daemon.ts";
import type { Log } from "./referee/ports/devices.ts";
import type { RestorePreview, RestoreProgress, RestoreService } from "./referee/ports/restoring.ts";
import { Refusal, refuse } from "./rules/refusal.ts";
import type { Config } from "./settings.ts";
import { accessToday } from "./store/access.ts";
import { emptyStoreFor } from "./store/open.ts";

const CALLED = "That file";

/** Runs the daemon, and starts it again on a restored campaign without leaving the process. */
export class Supervisor implements RestoreService {
  progress: RestoreProgress = {};
  /** Why the database could not be opened, if so. */
  damage?: string;
  /** Rejects if the daemon does not come back after a restore. */
  readonly failed: Promise<never>;
  readonly #config: Config;
  readonly #log: Log;
  readonly #background: Background;
  #fail!: (error: unknown) => void;
  #daemon?: Daemon;
  #restoring: Promise<unknown> = Promise.resolve();

  constructor(config: Config, log: Log) {
    [this.#config, this.#log, this.#background] = [config, log, new Background(config)];
    this.failed = new Promise((_resolve, reject) => {
      this.#fail = reject;
    });
  }

  /** On a damaged database it still serves the screens, if a referee's phone is paired that could restore a backup. */
  async start(config = this.#config): Promise<Daemon> {
    this.damage = undefined;
    this.#daemon = await startDaemon(config, this.#log, { restoring: this }).catch((error) => {
      if (!(error instanceof Refusal) || !["damaged-database", "damaged-record"].includes(error.code)) throw error;
      const access = accessToday(config.data);
      if (!access.passes.some(({ kind, role }) => role === "referee" && kind === "device")) throw error;
      this.#log.error({ problem: error.message }, "the database cannot be opened");
      this.damage = error.message;
      return startDaemon(config, this.#log, { restoring: this, standIn: emptyStoreFor(access) });
    });
    return this.#daemon;
  }

  async stop(): Promise<void> {
    await this.#restoring;
    this.#background.stop();
    await this.#daemon?.stop();
  }

  preview(file: string): Promise<RestorePreview> {
    return this.#background.run("previewRestore", { file, called: CALLED });
  }

  begin(file: string, helmets: string[], answered: Promise<unknown>): void {
    if (this.progress.state === "busy") refuse("busy", "Another restore has just begun.");
    this.progress = { state: "busy" };
    this.#restoring = answered.then(() => this.#restore(file, helmets)).catch(this.#fail);
  }

  async #restore(file: string, helmets: string[]): Promise<void> {
    const [config, log, daemon] = [this.#config, this.#log, this.#daemon as Daemon];
    // Ports that were chosen at the first start must stay, or no phone would find the daemon again.
    const ports = {
      http: { port: Number(new URL(daemon.addresses[0]).port || 80) },
      mqtt: { ...config.mqtt, port: daemon.devices.mqttPort ?? config.mqtt.port },
    };
    await daemon.stop().catch((error) => log.error({ err: error }, "the stop before a restore was not clean"));
    this.#daemon = undefined;
    try {
      const { kept } = await this.#background.run("restore", { file, called: CALLED, helmets });
      log.info({ kept }, "restored");
      this.progress = { state: "done" };
    } catch (error) {
      log.error({ err: error }, "not restored");
      this.progress = { state: "failed", problem: error instanceof Refusal ? error.message : "The log says why." };
    }
    await this.start({ ...config, ...ports });
  }
}
