import { Refusal, refuse } from "../../rules/refusal.ts";
import { inPlainWords } from "../disk.ts";
import { damage, requireSound } from "../soundness.ts";
import type { Occasion } from "./files.ts";
import { makeBackup } from "./make.ts";
import type { StorageConfig } from "./settings.ts";
import { conditionOf } from "./survey.ts";

/** Each copies or checks whole files, so the daemon has it done in a child process, and hits never wait for it. */
export type Task =
  | { task: "backup"; occasion: Occasion }
  | { task: "survey"; paths: string[] }
  | { task: "copy"; checked: string[] }
  | { task: "check" | "advise" };

export async function perform({ data, backups }: StorageConfig, job: Task): Promise<string> {
  try {
    if (job.task === "backup") return makeBackup(data, job.occasion, backups.keep);
    if (job.task === "survey") return JSON.stringify(job.paths.map(conditionOf));
    if (job.task === "advise") throw damage(data, "is damaged", backups.secondFolder);
    if (job.task === "copy") {
      // It loads the games' rules, which no other task needs.
      const { catchUp } = await import("./second-folder.ts");
      return JSON.stringify(await catchUp({ data, backups }, job.checked));
    }
    requireSound(data, { secondFolder: backups.secondFolder });
    return "";
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse("no-backup", inPlainWords(error));
  }
}
