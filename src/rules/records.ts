import type { z } from "zod";
import { refuse } from "./refusal.ts";
import { complaints } from "./validation.ts";

/** One plain table. A field that is absent from a row is NULL in its column. */
export interface Table<Row extends { id: number }> {
  /** The rows whose fields equal those given, oldest first. */
  all(where?: Partial<Row>): Row[];
  /** The same, without holding them all at once. */
  each(where?: Partial<Row>): Iterable<Row>;
  /** The newest such row. */
  find(where?: Partial<Row>): Row | undefined;
  /** At most `count` such rows, newest first. */
  latest(count: number, where?: Partial<Row>): Row[];
  /** The greatest value of a field among such rows, or 0 if there is none. */
  max(field: keyof Row & string, where?: Partial<Row>): number;
  /** How many such rows have each value of a field. */
  countBy(field: keyof Row & string, where?: Partial<Row>): Map<unknown, number>;
  add(row: Omit<Row, "id">): Row;
  /** Adds the row, or overwrites all of the one with its id. */
  put(row: Row): void;
  update(id: number, changes: Partial<Row>): void;
  remove(where: Partial<Row>): void;
}

/** The schema of each field that is stored as JSON. Where it depends on the row's plain fields, a function gives it. */
export type JsonSchemas<Row> = { [Field in keyof Row]?: z.ZodType | ((row: Row) => z.ZodType) };

/** The club's tables. Whoever names a table knows its rows; the store knows only their columns. */
export interface Records {
  /** A JSON column cannot be read without its schema. */
  table<Row extends { id: number }>(name: string, json?: JsonSchemas<Row>): Table<Row>;
}

/** Checks a value that was read from the database. The schema's defaults fill in what an older version did not write. */
export function parseStored<Value>(schema: z.ZodType<Value>, stored: unknown, where: string): Value {
  const parsed = schema.safeParse(stored);
  if (parsed.success) return parsed.data;
  return refuse(
    "damaged-record",
    `The database holds something that this version cannot read, in ${where}. If it was changed by hand, restore a backup.`,
    complaints(parsed.error).slice(0, 3),
  );
}
