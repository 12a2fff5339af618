import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { Refusal, refuse } from "../rules/refusal.ts";
import { listed } from "../rules/words.ts";
import { type Grid, headerIn } from "./roster-sheet.ts";

const MAX_UNPACKED_MB = 64;

function textOf(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace(/(T00:00)?:00\.000Z$/, "");
  return cell === null || cell === undefined ? "" : String(cell).trim();
}

function requireSmall(bytes: Uint8Array, file: string): void {
  let unpacked = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      unpacked += originalSize;
      return false;
    },
  });
  if (unpacked > MAX_UNPACKED_MB << 20)
    refuse("too-large", `${file} unpacks to more than ${MAX_UNPACKED_MB} MB. Copy the roster into a new workbook.`);
}

async function sheetsIn(bytes: Uint8Array, file: string): Promise<{ name: string; rows: string[][] }[]> {
  try {
    requireSmall(bytes, file);
    const sheets = await readWorkbook(Buffer.from(bytes));
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((cells) => cells.map(textOf)) }));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return refuse("bad-roster", `${file} cannot be read as a workbook. Save it again as .xlsx, with no password.`);
  }
}

/** The roster is the sheet with the most known headings. */
export async function workbookGrid(bytes: Uint8Array, file: string): Promise<Grid> {
  const sheets = (await sheetsIn(bytes, file))
    .filter(({ rows }) => rows.some((cells) => cells.some(Boolean)))
    .map((sheet) => ({ ...sheet, ...headerIn(sheet.rows) }));
  const most = Math.max(0, ...sheets.map(({ score }) => score));
  const [roster, ...alike] = sheets.filter(({ score }) => score === most);
  const names = (some: typeof sheets): string => listed(some.map(({ name }) => `"${name}"`));
  if (roster && alike.length > 0 && most > 0)
    refuse("bad-roster", `In ${file}, the sheets ${names([roster, ...alike])} each look like the roster. Keep one.`);
  const others = sheets.filter((sheet) => sheet !== roster);
  const warnings =
    others.length > 0 ? [`Not read, since "${roster?.name}" is the roster: the sheet ${names(others)}.`] : [];
  return { rows: roster?.rows ?? [], warnings };
}
