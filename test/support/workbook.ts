import writeWorkbook from "write-excel-file/node";

/** An .xlsx file with these sheets, each a list of rows. */
export function workbook(sheets: Record<string, unknown[][]>) {
  const cell = (value) => (value instanceof Date ? { value, format: "dd/mm/yyyy" } : value);
  const all = Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: rows.map((row) => row.map(cell)) }));
  return writeWorkbook(all as never).toBuffer();
}
