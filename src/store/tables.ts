import type { Database, RunResult, Statement } from "better-sqlite3";
import { type JsonSchemas, parseStored, type Records, type Table } from "../rules/records.ts";
import { guarded } from "./failure.ts";

interface Column {
  name: string;
  field: string;
  type: string;
}

interface Prepared {
  statement: Statement;
  /** Those whose values it takes, in order. */
  columns: Column[];
}

type Fields = Record<string, unknown>;
/** Writes a statement, from the quoted names of the columns that it is given values for. */
type Sql = (names: string[]) => string;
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
  readonly #prepared = new Map<string, Prepared>();
  readonly #json: JsonSchemas<Row>;

  constructor(db: Database, name: string, json: JsonSchemas<Row> = {}, writing: Writing = guarded) {
    [this.#db, this.#name, this.#json, this.#writing] = [db, name, json, writing];
    this.#columns = (db.prepare("SELECT name, type FROM pragma_table_info(?)").all(name) as Column[]).map((column) => ({
      ...column,
      field: column.name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    }));
    if (this.#columns.length === 0) throw new Error(`There is no table ${name}`);
    this.#jsonColumns = this.#columns.filter(({ type }) => type === "JSON_TEXT");
  }

  all(where: Partial<Row> = {}): Row[] {
    return this.#select("ORDER BY id", where);
  }

  *each(where: Partial<Row> = {}): Generator<Row> {
    const { statement, values } = this.#query("each", where, (names) => {
      return `SELECT * FROM ${this.#name} WHERE ${matching(names)} AND id > ? ORDER BY id LIMIT ${PAGE_ROWS}`;
    });
    // Rows that repeat a word share one copy of it.
    const words = new Map<unknown, unknown>();
    const shared = (cell: unknown): unknown =>
      typeof cell === "string" ? (words.get(cell) ?? words.set(cell, cell).get(cell)) : cell;
    for (let after = 0, more = true; more; words.clear()) {
      const page = guarded(() => statement.all(values, after)) as unknown[][];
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
    return this.#select(`ORDER BY id DESC LIMIT ${count}`, where);
  }

  max(field: keyof Row & string, where: Partial<Row> = {}): number {
    const [[greatest]] = this.#read(`max ${field}`, where, (names) => {
      return `SELECT max("${this.#column(field).name}") FROM ${this.#name} WHERE ${matching(names)}`;
    }) as [[number | null]];
    return greatest ?? 0;
  }

  countBy(field: keyof Row & string, where: Partial<Row> = {}): Map<unknown, number> {
    const counts = this.#read(`count ${field}`, where, (names) => {
      return `SELECT "${this.#column(field).name}", count(*) FROM ${this.#name} WHERE ${matching(names)} GROUP BY 1`;
    });
    return new Map(counts as [unknown, number][]);
  }

  put(row: Row): void {
    this.#insert(row, () => {
      const others = this.#columns.filter(({ name }) => name !== "id");
      return `ON CONFLICT (id) DO UPDATE SET ${others.map(({ name }) => `"${name}" = excluded."${name}"`).join()}`;
    });
  }

  add(row: Omit<Row, "id">): Row {
    const { lastInsertRowid } = this.#insert(row);
    return ("id" in row ? row : { id: Number(lastInsertRowid), ...row }) as Row;
  }

  update(id: number, changes: Partial<Row>): void {
    if (Object.keys(changes).length === 0) return;
    const { statement, values } = this.#query("update", changes, (names) => {
      return `UPDATE ${this.#name} SET ${names.map((name) => `${name} = ?`).join()} WHERE id = ?`;
    });
    this.#writing(() => statement.run(values, id));
  }

  remove(where: Partial<Row>): void {
    const { statement, values } = this.#query("remove", where, (names) => {
      return `DELETE FROM ${this.#name} WHERE ${matching(names)}`;
    });
    this.#writing(() => statement.run(values));
  }

  #column(field: string): Column {
    const column = this.#columns.find((one) => one.field === field);
    if (!column) throw new Error(`${this.#name} has no column for ${field}`);
    return column;
  }

  /** Each kind of statement is written and prepared once for each list of fields. */
  #query(kind: string, fields: Fields, sql: Sql): { statement: Statement; values: unknown[] } {
    const { statement, columns } = this.#prepare(`${kind} ${Object.keys(fields)}`, fields, sql);
    return { statement, values: encodeAll(columns, fields) };
  }

  #prepare(key: string, fields: Fields, sql: Sql): Prepared {
    let prepared = this.#prepared.get(key);
    if (!prepared) {
      const columns = Object.keys(fields).map((field) => this.#column(field));
      const statement = guarded(() => this.#db.prepare(sql(columns.map(({ name }) => `"${name}"`))));
      prepared = { statement: statement.reader ? statement.raw() : statement, columns };
      this.#prepared.set(key, prepared);
    }
    return prepared;
  }

  #read(kind: string, where: Fields, sql: Sql): unknown[][] {
    const { statement, values } = this.#query(kind, where, sql);
    return guarded(() => statement.all(values)) as unknown[][];
  }

  #select(order: string, where: Fields): Row[] {
    const rows = this.#read(order, where, (names) => `SELECT * FROM ${this.#name} WHERE ${matching(names)} ${order}`);
    return rows.map((cells) => this.#row(cells));
  }

  #insert(row: Fields, onConflict?: () => string): RunResult {
    const { statement } = this.#prepare(onConflict ? "put" : "add", {}, () => {
      return `INSERT INTO ${this.#name} VALUES (${this.#columns.map(() => "?").join()}) ${onConflict?.() ?? ""}`;
    });
    const values = encodeAll(this.#columns, row);
    return this.#writing(() => statement.run(...values));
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
}

const matching = (names: string[]): string => names.map((name) => `${name} IS ?`).join(" AND ") || "true";

const encodeAll = (columns: Column[], fields: Fields): unknown[] =>
  columns.map((column) => encode(column, fields[column.field]));

function encode({ type }: Column, value: unknown): unknown {
  if (value === undefined) return null;
  return type === "JSON_TEXT" ? JSON.stringify(value) : type === "BOOLEAN" ? Number(value) : value;
}

/** A database's tables, for a look at one that is not the open store, such as a backup. */
export function recordsIn(db: Database): Records {
  return { table: (name, json) => new SqlTable(db, name, json) };
}
