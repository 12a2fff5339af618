// The backup worker: a child process that copies and checks whole files, so that hits never wait for that.
import { Refusal } from "../../rules/refusal.ts";
import { damage, requireSound } from "../soundness.ts";
import { makeBackup } from "./make.ts";
import { catchUp } from "./second-folder.ts";
import { conditionOf } from "./survey.ts";
import type { Outcome, WorkerJob } from "./worker.ts";

async function run(job: WorkerJob): Promise<Outcome> {
  const { data, backups } = job.site;
  try {
    if (job.task === "backup") return { result: makeBackup(data, job.occasion, backups.keep) };
    if (job.task === "survey") return { result: JSON.stringify(job.paths.map(conditionOf)) };
    if (job.task === "advise") throw damage(data, "is damaged", backups.secondFolder);
    if (job.task === "copy") await catchUp(job.site);
    else requireSound(data, { secondFolder: backups.secondFolder });
    return { result: "" };
  } catch (error) {
    return { code: error instanceof Refusal ? error.code : "no-backup", message: (error as Error).message };
  }
}

// Ctrl-C reaches the daemon too, which decides how long to wait for this.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.stdout.on("error", () => {});
process.stdout.write(JSON.stringify(await run(JSON.parse(process.argv[2] ?? ""))));
