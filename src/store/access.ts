// Who may get in. A restore leaves that as it is today, so a copy beside the database keeps it through any damage.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "better-sqlite3";
import { z } from "zod";
import { databaseIn, replaceFile, sizeOf } from "./disk.ts";
import { inspect, orNothing, peek } from "./inspect.ts";
import { recordsIn } from "./tables.ts";

const pass = z.looseObject({
  id: z.int(),
  kind: z.string(),
  name: z.string(),
  role: z.string(),
  hash: z.string(),
  player: z.int().optional(),
});
const helmet = z.looseObject({
  id: z.int(),
  helmet: z.string(),
  revoked: z.boolean(),
  address: z.int().optional(),
  key: z.string().optional(),
  restored: z.number().optional(),
});
const access = z.object({
  passes: z.array(pass),
  helmets: z.array(helmet),
  /** A pass has been given out here, though it may be revoked by now. */
  hasHadPasses: z.boolean(),
});

export type Access = z.output<typeof access>;
type Pass = z.output<typeof pass>;
type Helmet = z.output<typeof helmet>;

export const ACCESS_TABLES = ["passes", "helmets"];

const copyIn = (folder: string): string => join(folder, "access.json");
const isInvitation = ({ kind }: Pass): boolean => kind === "invitation";
const isSame = (one: Helmet, other: Helmet): boolean => one.helmet.toLowerCase() === other.helmet.toLowerCase();

function accessIn(db: Database): Access {
  const [passes, helmets] = [recordsIn(db).table<Pass>("passes").all(), recordsIn(db).table<Helmet>("helmets").all()];
  const given = (db.prepare("SELECT seq FROM sqlite_sequence WHERE name = 'passes'").pluck().get() as number) ?? 0;
  return { passes, helmets, hasHadPasses: given > passes.filter(isInvitation).length };
}

export const hasAccessCopy = (folder: string): boolean => sizeOf(copyIn(folder)) !== undefined;

export function copyAccess(folder: string, db: Database): void {
  replaceFile(copyIn(folder), JSON.stringify(accessIn(db)));
}

/** The next opening makes a new one. */
export const forgetAccessCopy = (folder: string): void => rmSync(copyIn(folder), { force: true });

export function accessToday(folder: string): Access {
  const file = databaseIn(folder);
  return (
    orNothing(() => (inspect(file, 0).is === "sound" ? peek(file, accessIn) : undefined)) ??
    orNothing(() => access.parse(JSON.parse(readFileSync(copyIn(folder), "utf8")))) ?? {
      passes: [],
      helmets: [],
      hasHadPasses: false,
    }
  );
}

/** Those of a backup's phones, tokens and helmets that today's access does not have, by name. */
export interface Strangers {
  passes: string[];
  helmets: string[];
}

export function strangersIn(backup: Database, today: Access): Strangers {
  const { passes, helmets } = accessIn(backup);
  return {
    passes: passes
      .filter((one) => !isInvitation(one) && one.kind !== "page" && today.passes.every(({ hash }) => hash !== one.hash))
      .map(({ name }) => name),
    helmets: helmets
      .filter((one) => !one.revoked && !today.helmets.some((now) => isSame(now, one)))
      .map((one) => one.helmet),
  };
}

/** Gives a database today's access in place of its own. Of its strangers, it keeps only those in `letIn`. */
export function grantAccess(db: Database, today: Access, letIn: { passes: boolean; helmets: string[] }): void {
  const [passes, helmets] = [recordsIn(db).table<Pass>("passes"), recordsIn(db).table<Helmet>("helmets")];
  // A player's pass names them by a number, which in a backup that lacks the pass may be somebody else's.
  const kept = today.passes.filter(({ player, hash }) => player === undefined || passes.find({ hash }));
  passes.remove(letIn.passes ? { kind: "invitation" } : {});
  for (const one of kept) passes.put(letIn.passes ? { ...one, id: passes.max("id") + 1 } : one);

  const stored = helmets.all();
  for (const one of stored.filter((row) => !today.helmets.some((now) => isSame(now, row)))) {
    const lostItsAddress = one.address !== undefined && today.helmets.some(({ address }) => address === one.address);
    if (lostItsAddress || !letIn.helmets.includes(one.helmet))
      helmets.update(one.id, { revoked: true, address: undefined, key: undefined });
  }
  for (const now of today.helmets) {
    // `restored` is a time on the clock of the database that it is in.
    const { id = helmets.max("id") + 1, restored } = stored.find((row) => isSame(row, now)) ?? {};
    helmets.put({ ...now, id, restored });
  }
}
