// The child process that `startJob` starts: one job in, one outcome out.

import { once } from "node:events";
import type { Club, Roster } from "./imports/roster-file.ts";
import type { Report } from "./print/aftermath/words.ts";
import type { Piece } from "./print/layout/pages.ts";
import type { Printout } from "./print/printout.ts";
import type { Rendered } from "./print/render.ts";
import type { Replaced } from "./referee/ports/backups.ts";
import type { RosterFile, SiteChoices, Wanted } from "./referee/ports/campaign-files.ts";
import type { HelmetSheet, OwnSlip, Paper, Pdf } from "./referee/ports/printing.ts";
import type { RestorePreview } from "./referee/ports/restoring.ts";
import type { Archive } from "./referee/views/archive.ts";
import type { Line } from "./referee/views/lines.ts";
import type { Wifi } from "./referee/views/wifi.ts";
import type { Restored } from "./restore.ts";
import { Refusal, refuse } from "./rules/refusal.ts";
import type { CardRole } from "./rules/roles.ts";
import type { Config } from "./settings.ts";
import type { BackupFile } from "./store/backups/restore.ts";
import type { Task } from "./store/backups/tasks.ts";
import { inPlainWords } from "./store/disk.ts";
import type { Following } from "./store/live/follow.ts";

async function reading<Result>(config: Config, work: (archive: Archive) => Result): Promise<Result> {
  const { Archive } = await import("./referee/views/archive.ts");
  const { withReferee } = await import("./cli/context.ts");
  return withReferee(config, { folder: config.data }, (referee) => work(new Archive(referee)));
}

const finishing = new AbortController();

async function onePage(page: Piece, paper: Paper): Promise<Uint8Array> {
  return (await (await import("./print/render.ts")).renderPieces([page], page.label, paper)).bytes;
}

const JOBS = {
  async pdf(config: Config, printout: Printout): Promise<Rendered> {
    const { sheetsFor } = await import("./print/printout.ts");
    const { render } = await import("./print/render.ts");
    return render(printout, printout.characters && (await reading(config, (archive) => sheetsFor(archive, printout))));
  },
  async export(config: Config, wanted: Wanted): Promise<string> {
    const { exportOf } = await import("./exports/export.ts");
    return reading(config, (archive) => exportOf(archive, wanted));
  },
  async query(config: Config, question: Parameters<Archive["query"]>): Promise<string> {
    return JSON.stringify(await reading(config, (archive) => archive.query(...question)));
  },
  story(config: Config, { name, mission }: { name: string; mission: number }): Promise<Line[]> {
    return reading(config, (archive) => archive.story(name, mission));
  },
  /** It has no link, since whoever downloads it is on their page already, and may pass it on. */
  async slip(config: Config, { id, mission, playedIt, paper }: OwnSlip & { paper: Paper }): Promise<Pdf> {
    const { gather } = await import("./print/printout.ts");
    const { render } = await import("./print/render.ts");
    const { slipReport } = await import("./print/aftermath/pages.ts");
    const printout = await reading(config, (archive) => {
      const report = archive.report(mission) as Report;
      const { name: character } =
        report.game.slips.find((slip) => slip.id === id) ?? refuse("not-found", "That mission left no slip.");
      const whole = gather(archive, { what: "slips", mission, character }, paper);
      return { ...whole, report: slipReport({ character, playedIt }, report) };
    });
    return { title: printout.title, bytes: (await render(printout)).bytes };
  },
  async site(config: Config, choices: SiteChoices): Promise<Uint8Array> {
    const { siteOf, zipped } = await import("./site/site.ts");
    return zipped(await reading(config, (archive) => siteOf(archive, choices)));
  },
  async helmetSheet(_config: Config, { sheet, paper }: { sheet: HelmetSheet; paper: Paper }): Promise<Rendered> {
    const { helmetSheetPage } = await import("./print/helmet-sheet.ts");
    return (await import("./print/render.ts")).renderPieces([helmetSheetPage(sheet)], "Helmets", paper);
  },
  async wifiSign(_config: Config, { wifi, paper }: { wifi: Wifi; paper: Paper }): Promise<Uint8Array> {
    return onePage((await import("./print/wifi-sign.ts")).wifiSignPage(wifi), paper);
  },
  async roleCard(_config: Config, { role, paper }: { role: CardRole; paper: Paper }): Promise<Uint8Array> {
    return onePage((await import("./print/role-card.ts")).roleCardPage(role), paper);
  },
  async roster(_config: Config, { file, club }: { file: RosterFile; club: Club }): Promise<Roster> {
    return (await import("./imports/roster-file.ts")).readRoster(file, club);
  },
  async previewRestore(config: Config, { file, called }: BackupFile): Promise<RestorePreview> {
    return (await import("./restore.ts")).previewRestore(config, file, called);
  },
  async restore(config: Config, { file, called, helmets }: BackupFile & { helmets: string[] }): Promise<Restored> {
    return (await import("./restore.ts")).restoreFrom(config, file, called, helmets);
  },
  async forgetInBackups({ data }: Config, files: string[]): Promise<Replaced> {
    return (await import("./forget-in-backups.ts")).forgetInBackups(data, files);
  },
  async backupTask(config: Config, task: Task): Promise<string> {
    // Ctrl-C reaches the daemon too, which decides how long to wait for this.
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
    return (await import("./store/backups/tasks.ts")).perform(config, task);
  },
  /** It writes its news as lines of JSON. A second message asks it to finish. */
  async follow({ data }: Config, following: Following): Promise<void> {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
    // With the daemon dead, somebody may be reading the stick already.
    process.once("disconnect", () => process.exit());
    const { follow } = await import("./store/live/follow.ts");
    await follow(data, following, (news) => console.log(JSON.stringify(news)), finishing.signal).catch((error) =>
      refuse("no-stick", inPlainWords(error)),
    );
  },
};

export type Jobs = typeof JOBS;

export interface Asked {
  name: keyof Jobs;
  input: unknown;
  config: Config;
}

export interface Outcome {
  result?: unknown;
  /** The result follows on standard output. */
  isText?: boolean;
  refusal?: Pick<Refusal, "code" | "message" | "reasons">;
}

const [{ name, input, config }] = (await once(process, "message")) as [Asked];
process.once("message", () => finishing.abort());
const outcome: Outcome = await JOBS[name](config, input as never).then(
  (result) => ({ result }),
  (error) => {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: { code: error.code, message: error.message, reasons: error.reasons } };
  },
);
const text = typeof outcome.result === "string" ? outcome.result : undefined;
process.send?.(text === undefined ? outcome : { isText: true }, () => process.disconnect());
if (text !== undefined) process.stdout.write(text);
