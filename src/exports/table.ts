/** An export: its entries as JSON has them, and how each column of the CSV is read from one. */
export interface Table<Entry> {
  entries: Entry[];
  columns: [heading: string, cell: (entry: Entry) => string | number | boolean | undefined][];
  /** The default is the entry as it is. */
  toJson?(entry: Entry): object;
}

export const columnsOf = <Entry>(cells: Record<string, Table<Entry>["columns"][0][1]>): Table<Entry>["columns"] =>
  Object.entries(cells);
