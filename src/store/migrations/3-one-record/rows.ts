import type { Database } from "better-sqlite3";

// Schema 2's rows, as far as this step reads them, and the log that it writes.

export interface Health {
  status: string;
  hits: number;
  maxHits: number;
}

export interface Wear {
  condition: string;
  packs?: number;
}

export interface Mission {
  id: number;
  name: string;
  ruleset: string;
  phase: string;
  date: string;
  sealed: boolean;
  rulebook?: { rules: Record<string, unknown>; catalogue?: { items: { id: string; name: string }[] } };
  /** The ids in the journal of the start and the end that stand. */
  start?: number;
  end?: number;
}

export interface Participant {
  mission: number;
  name: string;
  character?: number;
  team?: string;
  status?: string;
  hits?: number;
  kit: Omit<Health, "status"> & { owned: (Wear & { gear: number; item: string })[] };
}

/** Reads rows as objects: `max_hits` is the field `maxHits`, and NULL is an absent field. */
export function select<Row>(db: Database, sql: string, ...values: unknown[]): Row[] {
  const statement = db.prepare(sql);
  const columns = statement.columns().map(({ name, type }) => ({
    field: name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    type,
  }));
  return (statement.raw().all(...values) as unknown[][]).map((cells) => {
    const fields = columns.flatMap(({ field, type }, place) => {
      const cell = cells[place];
      if (cell === null) return [];
      return [[field, type === "JSON_TEXT" ? JSON.parse(cell as string) : type === "BOOLEAN" ? cell === 1 : cell]];
    });
    return Object.fromEntries(fields) as Row;
  });
}

export interface Placing {
  place: number;
  mission?: number;
  character?: number;
  author?: string;
  date?: string;
}

/** Adds an entry to the campaign's log, and gives its id. */
export type Log = (
  target: string,
  row: number,
  change: { type: string; [field: string]: unknown },
  at: Placing,
) => number;

export function logOf(db: Database): Log {
  const insert =
    db.prepare(`INSERT INTO campaign_log (target, row, type, change, place, mission, amends, character, author, date)
    VALUES (?, ?, ?, ?, ?, ?, 0, ?, ?, ?)`);
  return (target, row, change, { place, mission = null, character = null, author = "", date = "" }) =>
    Number(
      insert.run(target, row, change.type, JSON.stringify(change), place, mission, character, author, date)
        .lastInsertRowid,
    );
}

/** Keeps the id of the last row that was deleted from being used again. */
export function reserveIds(db: Database, log: Log, table: string): void {
  const used = db.prepare("SELECT seq FROM sqlite_sequence WHERE name = ?").pluck().get(table) as number | undefined;
  if (used && !db.prepare(`SELECT 1 FROM ${table} WHERE id = ?`).get(used))
    log(table, used, { type: "deleted" }, { place: 0 });
}
