import { Refusal, refuse } from "../rules/refusal.ts";
import { type Backup, backupFolderIn, backupsIn } from "./backups/files.ts";
import { databaseIn } from "./disk.ts";
import { type Finding, inspect, orNothing } from "./inspect.ts";

/** The newest backup that passes inspection. Other campaigns' backups on the USB stick are ignored. */
function bestBackup(data: string, secondFolder?: string): Backup | undefined {
  const own = backupsIn(backupFolderIn(data));
  const copies = secondFolder ? (orNothing(() => backupsIn(secondFolder)) ?? []) : [];
  return [...own, ...copies.filter(({ series }) => series === own[0]?.series)]
    .sort((one, other) => other.number - one.number)
    .find(({ path }) => orNothing(() => inspect(path))?.is === "sound");
}

const quoted = (path: string): string => (/^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`);

/** Tells what is wrong with the database, and which backup to restore. */
export function damage(data: string, why: string, secondFolder?: string): Refusal {
  const best = bestBackup(data, secondFolder);
  const remedy = best
    ? `Restore the newest sound backup under More, then Backups, or stop the daemon and run: aftermath restore ${quoted(best.path)} --data ${quoted(data)}`
    : "There is no sound backup here. If you have one on a stick or a phone, restore it under More, then Backups, or stop the daemon and give it to `aftermath restore`. To start afresh instead, move the whole folder away.";
  return new Refusal("damaged-database", `${databaseIn(data)} ${why}. ${remedy}`);
}

/**
 * Throws if the database is unsafe to write to, and leaves it as it is. An empty one with no backups is a new campaign.
 */
export function requireSound(data: string, options: { maxBytes?: number; secondFolder?: string } = {}): Finding {
  const file = databaseIn(data);
  const finding = inspect(file, options.maxBytes);
  if (finding.is === "newer") refuse("newer-database", `${file} ${finding.why}. Upgrade this one to open it.`);
  if (finding.is === "sound") return finding;
  const hasPast = backupsIn(backupFolderIn(data)).length > 0;
  if (finding.is === "damaged" || hasPast) throw damage(data, finding.why, options.secondFolder);
  if (finding.is === "foreign")
    refuse("foreign-database", `${file} ${finding.why}. Choose another folder with --data.`);
  return finding;
}
