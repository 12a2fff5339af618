import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Background } from "./background.ts";
import { type Devices, startDevices } from "./devices/devices.ts";
import { addressesOf } from "./http/addresses.ts";
import { Credentials } from "./http/credentials.ts";
import { buildServer } from "./http/server.ts";
import { machine } from "./machine.ts";
import { PrintQueue } from "./print/print-queue.ts";
import type { Field, Log } from "./referee/ports/devices.ts";
import { StoreDamaged } from "./referee/ports/store.ts";
import { Queue } from "./referee/queue/queue.ts";
import { PAUSE_UNSTORED } from "./referee/queue/safety-pause.ts";
import { Referee } from "./referee/referee.ts";
import { Archive } from "./referee/views/archive.ts";
import { gunsInUse } from "./referee/views/helmets.ts";
import { Live } from "./referee/views/live.ts";
import { momentOf } from "./referee/views/moment.ts";
import type { Trouble } from "./referee/views/state.ts";
import { aftermath } from "./rules/aftermath/game.ts";
import { refuse } from "./rules/refusal.ts";
import type { Config } from "./settings.ts";
import { Backups } from "./store/backups/backups.ts";
import { isDamage } from "./store/failure.ts";
import { lockFolder } from "./store/lock.ts";
import { openStore } from "./store/open.ts";
import { damage } from "./store/soundness.ts";
import type { SqliteStore } from "./store/store.ts";
import { waitingFileIn } from "./store/waiting-file.ts";

export interface Daemon {
  addresses: [string, ...string[]];
  queue: Queue;
  credentials: Credentials;
  devices: Devices;
  stop(): Promise<void>;
}

const TICK_MS = 100;

/** The one place where the parts are wired together. */
export async function startDaemon(config: Config, log: Log): Promise<Daemon> {
  const undo: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    const failures: unknown[] = [];
    for (const step of undo.splice(0).reverse()) {
      try {
        await step();
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  };
  try {
    return { ...(await wire(config, log, (step) => undo.push(step))), stop };
  } catch (error) {
    await stop().catch((failure) => log.error({ err: failure }, "the stop was not clean"));
    throw isDamage(error) ? damage(config.data, "is damaged", config.backups.secondFolder) : error;
  }
}

/** Stores what is waiting, and refuses if it cannot. It allows another program a few seconds to end its write. */
async function drain(queue: Queue): Promise<void> {
  queue.flush(true);
  while (queue.awaitsLock && queue.waiting > 0) {
    await sleep(TICK_MS);
    queue.flush(true);
  }
  const unstored = queue.abandon();
  if (unstored) refuse("not-stored", `The daemon stopped before it could store everything. ${unstored}`);
}

function storageTroubles(queue: Queue, store: SqliteStore): Trouble[] {
  const troubles: Partial<Trouble>[] = [
    { text: queue.problem, ...(queue.readable ? {} : { code: "not-live" }) },
    { text: queue.hasUnstoredPause ? PAUSE_UNSTORED : undefined, code: "pause-unstored" },
    { text: store.progress?.goneBack, code: "gone-back" },
  ];
  return troubles.flatMap(({ text, ...rest }) => (text ? [{ source: "storage", text, ...rest }] : []));
}

/** A fault in drawing a screen must not stop hits from being stored. Each is logged once, and the screens fall silent. */
function shield(log: Log, failed: (error: unknown) => void): (work: () => void) => void {
  let logged: string | undefined;
  return (work) => {
    try {
      work();
    } catch (error) {
      if (String(error) !== logged) log.error({ err: error }, "the screens could not be told");
      logged = String(error);
      failed(error);
    }
  };
}

async function wire(config: Config, log: Log, onStop: (step: () => unknown) => void): Promise<Omit<Daemon, "stop">> {
  onStop(lockFolder(config.data));
  const store = openStore(config.data, config.backups.secondFolder);
  onStop(() => store.close());

  const referee = new Referee(store, machine, config, "daemon");
  const archive = new Archive(referee);
  store.progress?.labelBy(() => momentOf(referee));
  const backups = new Backups(config, store.db, () => archive.date(), log);
  onStop(() => backups.stop());
  const haltIfDamaged = (error: unknown): void => {
    if (error instanceof StoreDamaged) queue.halt(error);
  };
  const credentials = new Credentials(store, machine, () => archive.date(), haltIfDamaged);
  const troubleSources: (() => Trouble[])[] = [() => storageTroubles(queue, store), () => backups.troubles()];
  const live = new Live(
    referee,
    () => troubleSources.flatMap((source) => source()),
    () => queue.readable,
  );
  const telling = shield(log, haltIfDamaged);
  const queue: Queue = new Queue(referee, {
    log,
    committed: () => telling(() => live.publish()),
    damaged(error) {
      store.halt(error);
      backups.noticeDamage();
    },
    waitingFile: waitingFileIn(config.data, store, log),
  });
  // From here on, waiting for a lock would stop the event loop. The queue waits instead.
  store.db.pragma("busy_timeout = 200");
  queue.flush();
  referee.audit();
  live.state();
  onStop(() => drain(queue));
  live.onClose((mission) => backups.afterMission(mission));
  const lost = store.progress?.goneBack;
  if (lost) log.error({ problem: lost }, "the record has gone back");

  const field: Field = {
    report: (report, stored) => queue.report(report, stored),
    lost: (helmet) => referee.helmets.present.lose(helmet),
    time: () => referee.clock.now(),
    statusOf: (helmet) => live.statusOf(helmet),
    gunsInUse: () => gunsInUse(referee.mission),
    onStatus: (listener) => live.onStatus(listener),
  };
  const devices = await startDevices({ settings: config, host: config.host, field, records: store, log });
  onStop(() => devices.stop());
  troubleSources.push(() =>
    devices.links().flatMap(({ name, problem }) => (problem ? [{ source: "link", text: `${name}: ${problem}` }] : [])),
  );

  const background = new Background(config);
  const printing = new PrintQueue(config.printing, archive, store, log, (printout) => background.run("pdf", printout));
  onStop(() => printing.stop());
  onStop(() => background.stop());
  troubleSources.push(() => printing.troubles());
  live.onClose((mission) => printing.closed(mission));

  const addresses = (): Daemon["addresses"] => addressesOf(config.host, (server.server.address() as AddressInfo).port);
  const server = await buildServer({
    queue,
    live,
    archive,
    credentials,
    phones: {
      notice: (id) => referee.phones?.notice(id),
      hear: (phone, message) =>
        telling(() => {
          const write = queue.problem ? undefined : referee.phones?.hear(phone, message, referee.mission);
          // If it fails, the phone's next message calls for it again.
          if (write) queue.job(write).catch(() => {});
        }),
    },
    devices,
    backups,
    log,
    calendar: referee.calendar,
    printing,
    files: {
      export: (wanted) => background.run("export", wanted),
      async importRoster(file, actor, preview) {
        const { importRoster } = await import("./imports/roster.ts");
        const roster = await background.run("roster", { file, book: aftermath.rulebook(config, store) });
        return importRoster({ referee, actor, transaction: (work) => queue.job(work) }, roster, preview);
      },
    },
    longQuery: (...question) => background.run("query", question),
    address: () => addresses()[0],
    acknowledgeLoss: () => store.progress?.acknowledge(),
    noticeDamage: () => backups.noticeDamage(),
    takesHits: () => devices.ready() && !queue.problem,
  });
  onStop(() => server.close());
  await server.listen({ host: config.host, port: config.http.port }).catch((error: NodeJS.ErrnoException) => {
    const why = error.code === "EADDRINUSE" ? "another program has that port" : error.message;
    refuse(
      "no-port",
      `Cannot serve the screens on ${config.host}:${config.http.port}: ${why}. Choose another with --http-port.`,
    );
  });

  backups.start();
  const ticker = setInterval(() => {
    queue.tick();
    telling(() => live.tick());
    telling(() => live.remember());
  }, TICK_MS);
  onStop(() => clearInterval(ticker));
  return { addresses: addresses(), queue, credentials, devices };
}
