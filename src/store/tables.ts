import type { Database, Statement } from "better-sqlite3";
import { type JsonSchemas, parseStored, type Records, type Table } from "../rules/records.ts";
import { guarded } from "./failure.ts";

interface Column {
  name: string;
  field: string;
  type: string;
}

type Fields = Record<string, unknown>;
/** Runs each write. */
type Writing = <Result>(write: () => Result) => Result;

const PAGE_ROWS = 5000;

/** A table whose rows are objects: `max_hits` is the field `maxHits`, and NULL is an absent field. */
export class SqlTable<Row extends { id: number }> implements Table<Row> {
  readonly #db: Database;
  readonly #name: string;
  readonly #columns: Column[];
  readonly #jsonColumns: Column[];
  readonly #writing: Writing;
  readonly #statements = new Map<string, Statement>();
  readonly #insert: string;
  readonly #json: JsonSchemas<Row>;

  constructor(db: Database, name: string, json: JsonSchemas<Row> = {}, writing: Writing = guarded) {
    [this.#db, this.#name, this.#json, this.#writing] = [db, name, json, writing];
    this.#columns = (db.prepare("SELECT name, type FROM pragma_table_info(?)").all(name) as Column[]).map((column) => ({
      ...column,
      field: column.name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    }));
    if (this.#columns.length === 0) throw new Error(`There is no table ${name}`);
    this.#jsonColumns = this.#columns.filter(({ type }) => type === "JSON_TEXT");
    this.#insert = `INSERT INTO ${name} VALUES (${this.#columns.map(() => "?").join()})`;
  }

  all(where: Partial<Row> = {}): Row[] {
    return this.#select(where, "ORDER BY id");
  }

  *each(where: Partial<Row> = {}): Generator<Row> {
    const { sql, values } = this.#where(where);
    const query = `SELECT * FROM ${this.#name} ${sql || "WHERE true"} AND id > ? ORDER BY id LIMIT ${PAGE_ROWS}`;
    // Rows that repeat a word share one copy of it.
    const words = new Map<unknown, unknown>();
    const shared = (cell: unknown): unknown =>
      typeof cell === "string" ? (words.get(cell) ?? words.set(cell, cell).get(cell)) : cell;
    for (let after = 0, more = true; more; words.clear()) {
      const page = guarded(() => this.#prepared(query).raw().all(values, after)) as unknown[][];
      more = page.length === PAGE_ROWS;
      for (const cells of page) {
        const row = this.#row(cells.map(shared));
        after = row.id;
        yield row;
      }
    }
  }

  find(where: Partial<Row> = {}): Row | undefined {
    return this.latest(1, where)[0];
  }

  latest(count: number, where: Partial<Row> = {}): Row[] {
    return this.#select(where, `ORDER BY id DESC LIMIT ${count}`);
  }

  max(field: keyof Row & string, where: Partial<Row> = {}): number {
    const [{ sql, values }, { names }] = [this.#where(where), this.#given({ [field]: undefined })];
    const query = `SELECT max(${names.join()}) FROM ${this.#name} ${sql}`;
    return (guarded(() => this.#prepared(query).pluck().get(values)) as number | null) ?? 0;
  }

  countBy(field: keyof Row & string, where: Partial<Row> = {}): Map<unknown, number> {
    const [{ sql, values }, { names }] = [this.#where(where), this.#given({ [field]: undefined })];
    const query = `SELECT ${names.join()}, count(*) FROM ${this.#name} ${sql} GROUP BY 1`;
    return new Map(guarded(() => this.#prepared(query).raw().all(values)) as [unknown, number][]);
  }

  put(row: Row): void {
    const values = this.#columns.map((column) => encode(column, (row as Fields)[column.field]));
    const others = this.#columns
      .filter(({ name }) => name !== "id")
      .map(({ name }) => `"${name}" = excluded."${name}"`);
    this.#write(`${this.#insert} ON CONFLICT (id) DO UPDATE SET ${others.join()}`, values);
  }

  add(row: Omit<Row, "id">): Row {
    const values = this.#columns.map((column) => encode(column, (row as Fields)[column.field]));
    const { lastInsertRowid } = this.#write(this.#insert, values);
    return ("id" in row ? row : { id: Number(lastInsertRowid), ...row }) as Row;
  }

  update(id: number, changes: Partial<Row>): void {
    const { names, values } = this.#given(changes);
    if (names.length > 0)
      this.#write(`UPDATE ${this.#name} SET ${names.map((name) => `${name} = ?`).join()} WHERE id = ?`, [
        ...values,
        id,
      ]);
  }

  remove(where: Partial<Row>): void {
    const { sql, values } = this.#where(where);
    this.#write(`DELETE FROM ${this.#name} ${sql}`, values);
  }

  #given(fields: Fields): { names: string[]; values: unknown[] } {
    const columns = Object.keys(fields).map((field) => {
      const column = this.#columns.find((one) => one.field === field);
      if (!column) throw new Error(`${this.#name} has no column for ${field}`);
      return column;
    });
    return {
      names: columns.map(({ name }) => `"${name}"`),
      values: columns.map((column) => encode(column, fields[column.field])),
    };
  }

  #where(where: Fields): { sql: string; values: unknown[] } {
    const { names, values } = this.#given(where);
    return { sql: names.length > 0 ? `WHERE ${names.map((name) => `${name} IS ?`).join(" AND ")}` : "", values };
  }

  #select(where: Fields, order: string): Row[] {
    const { sql, values } = this.#where(where);
    const rows = guarded(() =>
      this.#prepared(`SELECT * FROM ${this.#name} ${sql} ${order}`).raw().all(values),
    ) as unknown[][];
    return rows.map((cells) => this.#row(cells));
  }

  #row(cells: unknown[]): Row {
    const row: Fields = {};
    this.#columns.forEach(({ field, type }, place) => {
      const cell = cells[place];
      if (cell !== null) row[field] = type === "BOOLEAN" ? cell === 1 : cell;
    });
    for (const column of this.#jsonColumns) if (column.field in row) row[column.field] = this.#parse(column, row);
    return row as Row;
  }

  #parse({ name, field }: Column, row: Fields): unknown {
    const schema = this.#json[field as keyof Row];
    if (!schema) throw new Error(`${this.#name}.${name} was read without a schema`);
    const stored: unknown = JSON.parse(row[field] as string);
    return parseStored(
      typeof schema === "function" ? schema(row as Row) : schema,
      stored,
      `${this.#name}, row ${row.id}`,
    );
  }

  #write(sql: string, values: unknown[]): { lastInsertRowid: number | bigint } {
    return this.#writing(() => this.#prepared(sql).run(values));
  }

  #prepared(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#db.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

function encode({ type }: Column, value: unknown): unknown {
  if (value === undefined) return null;
  return type === "JSON_TEXT" ? JSON.stringify(value) : type === "BOOLEAN" ? Number(value) : value;
}

/** A database's tables, for a look at one that is not the open store, such as a backup. */
export function recordsIn(db: Database): Records {
  return { table: (name, json) => new SqlTable(db, name, json) };
}
