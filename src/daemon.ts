import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Background, backupProcesses } from "./background.ts";
import { type Devices, startDevices } from "./devices/devices.ts";
import { equipmentOf } from "./equipment.ts";
import { addressesOf } from "./http/addresses.ts";
import { serveBareAddress } from "./http/bare-address.ts";
import { Credentials } from "./http/credentials.ts";
import { PageCodes } from "./http/page-codes.ts";
import { buildServer } from "./http/server.ts";
import { machine } from "./machine.ts";
import { PrintQueue } from "./print/print-queue.ts";
import type { Field, Log } from "./referee/ports/devices.ts";
import type { RestoreService } from "./referee/ports/restoring.ts";
import { StoreDamaged, StoreFailure } from "./referee/ports/store.ts";
import { Queue } from "./referee/queue/queue.ts";
import { PAUSE_UNSTORED } from "./referee/queue/safety-pause.ts";
import { Referee } from "./referee/referee.ts";
import { adoptConfig } from "./referee/settings/adopt.ts";
import { Shakedown } from "./referee/shakedown/shakedown.ts";
import { Archive } from "./referee/views/archive.ts";
import { gunsInUse, teamOf } from "./referee/views/helmets.ts";
import { Live } from "./referee/views/live.ts";
import { momentOf } from "./referee/views/moment.ts";
import type { Trouble } from "./referee/views/state.ts";
import { refuse } from "./rules/refusal.ts";
import * as power from "./service/power-off.ts";
import { watchAccessPoint } from "./service/wifi.ts";
import { type Config, equipped } from "./settings.ts";
import { Backups } from "./store/backups/backups.ts";
import { isDamage } from "./store/failure.ts";
import { noteListener } from "./store/listener.ts";
import { lockFolder } from "./store/lock.ts";
import { openStore, storedSettings } from "./store/open.ts";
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
const RETRY_MS = 5000;
const PURGE_RETRY_MS = 60_000;
const MAX_PLAYERS_WAITING = 60;

interface Setup {
  restoring?: RestoreService;
  /** In place of the folder's own database, which is damaged. The daemon then serves only to restore a backup. */
  standIn?: SqliteStore;
}

export async function startDaemon(config: Config, log: Log, setup: Setup = {}): Promise<Daemon> {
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
    return { ...(await wire(config, log, setup, (step) => undo.push(step))), stop };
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

/** Does a write of the start-up's once the disk takes it. Gives the function that gives up. */
function keepTrying(write: () => Promise<unknown>, log: Log): () => void {
  let timer: NodeJS.Timeout | undefined;
  const attempt = (): unknown =>
    write().catch((error) => {
      if (!(error instanceof StoreFailure)) log.error({ err: error }, "the config could not be copied");
      else if (!(error instanceof StoreDamaged)) timer = setTimeout(attempt, RETRY_MS).unref();
    });
  attempt();
  return () => clearTimeout(timer);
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

/** The one place where the parts are wired together. */
async function wire(
  config: Config,
  log: Log,
  { restoring, standIn }: Setup,
  onStop: (step: () => unknown) => void,
): Promise<Omit<Daemon, "stop">> {
  onStop(lockFolder(config.data));
  const store = standIn ?? openStore(config.data, equipped(config, storedSettings(config.data)).backups.secondFolder);
  onStop(() => store.close());

  const referee = new Referee(store, machine, config, "daemon");
  const archive = new Archive(referee);
  store.progress?.labelBy(() => momentOf(referee));
  const current = (): Config => equipped(config, referee.club.tree);
  const backups = new Backups(current, store.db, () => archive.date(), log, backupProcesses(current));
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
    waitingFile: standIn ? undefined : waitingFileIn(config.data, store, log),
  });
  // From here on, waiting for a lock would stop the event loop. The queue waits instead.
  store.db.pragma("busy_timeout = 200");
  queue.flush();
  referee.audit();
  onStop(keepTrying(() => queue.job(() => adoptConfig(referee)), log));
  queue.flush();
  live.state();
  if (standIn) queue.halt(new StoreDamaged("It could not be opened."));
  onStop(() => drain(queue));
  live.onStart(() => backups.atStart());
  live.onClose((mission) => backups.afterMission(mission));
  const lost = store.progress?.goneBack;
  if (lost) log.error({ problem: lost }, "the record has gone back");

  const shakedown = new Shakedown(referee, (write) => queue.job(write));
  const field: Field = {
    report(report, stored) {
      queue.report(report, stored);
      shakedown.notice(report);
    },
    lost: (helmet) => referee.helmets.present.lose(helmet),
    time: () => referee.clock.read(),
    statusOf: (helmet) => live.statusOf(helmet),
    teamOf: (helmet) => teamOf(referee.mission, helmet),
    gunsInUse: () => gunsInUse(referee.mission),
    onStatus: (listener) => live.onStatus(listener),
  };
  const devices = await startDevices({ settings: current(), host: config.host, field, records: store, log });
  onStop(() => devices.stop());
  troubleSources.push(() =>
    devices
      .links()
      .flatMap(({ name, problem }) =>
        problem ? [{ source: "link", text: problem.includes(name) ? problem : `${name}: ${problem}` }] : [],
      ),
  );

  const accessPoint = watchAccessPoint();
  onStop(accessPoint.stop);
  troubleSources.push(accessPoint.troubles);

  const [background, forPlayers] = [new Background(config), new Background(config, MAX_PLAYERS_WAITING)];
  const pageCodes = new PageCodes(store, credentials);
  const printing = new PrintQueue(() => current().printing, archive, store, log, {
    links: (players) => pageCodes.links(players, addresses()[0]),
    printout: (printout) => background.run("pdf", printout),
    helmetSheet: (sheet, paper) => background.run("helmetSheet", { sheet, paper }),
  });
  onStop(() => printing.stop());
  onStop(() => background.stop());
  onStop(() => forPlayers.stop());
  troubleSources.push(() => printing.troubles());
  live.onClose((mission) => printing.closed(mission));

  const port = (): number => (server.server.address() as AddressInfo).port;
  const addresses = (): Daemon["addresses"] => addressesOf(config.host, port());
  const server = await buildServer({
    queue,
    live,
    archive,
    credentials,
    phones: {
      receive: (phone, command, reading) => referee.phones?.receive(phone, command, reading) ?? command,
      followClock: (phone, reading) => referee.phones?.followClock(phone, reading),
      hear: (phone, message) =>
        telling(() => {
          const write = queue.problem ? undefined : referee.phones?.hear(phone, message, referee.mission);
          // If it fails, the phone's next message calls for it again.
          if (write) queue.job(write).catch(() => {});
        }),
    },
    devices,
    shakedown,
    backups,
    restoring,
    power,
    equipment: equipmentOf({ config, referee, queue, devices }, current),
    log,
    calendar: referee.calendar,
    printing,
    files: {
      export: (wanted) => background.run("export", wanted),
      site: (choices) => background.run("site", choices),
      async importRoster(file, actor, options) {
        const { clubOf, importRoster } = await import("./imports/roster.ts");
        const roster = await background.run("roster", { file, club: clubOf(referee, actor.role) });
        return importRoster({ referee, actor, transaction: (work) => queue.job(work) }, roster, options);
      },
    },
    longQuery: (...question) => background.run("query", question),
    pageCodes,
    forPlayers: {
      story: (name, mission) => forPlayers.run("story", { name, mission }),
      slip(wanted) {
        const { paper } = current().printing;
        return forPlayers.run("slip", { ...wanted, paper: paper === "roll" ? "a4" : paper });
      },
    },
    address: () => addresses()[0],
    wifi: config.wifi,
    roleCard: (role) => background.run("roleCard", { role, paper: current().printing.paper }),
    wifiSign: (wifi) => background.run("wifiSign", { wifi, paper: current().printing.paper }),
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

  onStop(await serveBareAddress(config.host, port(), log));
  noteListener(config.data, { host: config.host, port: port(), mqttPort: devices.mqttPort });
  if (standIn) backups.startDamaged();
  else backups.start();
  const ticker = setInterval(() => {
    queue.tick();
    telling(() => live.tick());
    telling(() => live.remember());
    shakedown.tick().catch((error) => log.error({ err: error }, "the shakedown could not be saved"));
  }, TICK_MS);
  onStop(() => clearInterval(ticker));
  const purger = setInterval(() => referee.mission?.underWay || store.purgeIfDue(), PURGE_RETRY_MS);
  onStop(() => clearInterval(purger));
  return { addresses: addresses(), queue, credentials, devices };
}
