import { CsvError, type Options, parse } from "csv-parse/sync";
import { refuse } from "../rules/refusal.ts";
import { type Grid, headerIn, MAX_TITLE_ROWS } from "./roster-sheet.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_COLUMNS = 1024;
const LENIENT = {
  relax_quotes: true,
  relax_column_count: true,
  ltrim: true,
  record_delimiter: ["\r\n", "\n", "\r"],
  ignore_last_delimiters: MAX_COLUMNS,
};

function records(text: string, options: Options): { record: string[]; raw: string }[] {
  const all = parse(text, { ...LENIENT, ...options, raw: true }) as unknown as { record: string[]; raw: string }[];
  return all.map(({ record, raw }) => ({ record: record.map((cell) => cell.trim()), raw }));
}

/** A stray quotation mark within one line harms nothing. Across lines, it has swallowed the rows up to the next mark. */
function swallowsRows({ record, raw }: { record: string[]; raw: string }, delimiter: string): boolean {
  if (!record.some((cell) => /[\r\n]/.test(cell))) return false;
  try {
    return !records(raw.trim(), { delimiter, relax_quotes: false, rtrim: true });
  } catch {
    return true;
  }
}

/** The delimiter is the one that gives the most known headings. It stops after `maxRows`. */
export function csvGrid(text: string, file: string, maxRows: number): Grid {
  const unclosed = (row: number): never =>
    refuse("bad-roster", `${file}, row ${row}: a quotation mark is never closed. Close it, or remove it.`);
  try {
    const scores = DELIMITERS.map((delimiter) => {
      const top = records(text, { delimiter, to: MAX_TITLE_ROWS + 1, skip_records_with_error: true });
      return headerIn(top.map(({ record }) => record)).score;
    });
    const delimiter = DELIMITERS[scores.indexOf(Math.max(...scores))] as string;
    const all = records(text, { delimiter, to: maxRows });
    const greedy = all.findIndex((one) => swallowsRows(one, delimiter));
    if (greedy >= 0) unclosed(greedy + 1);
    return { rows: all.map(({ record }) => record), delimiter, warnings: [] };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return unclosed(Number(error.records) + 1);
  }
}
