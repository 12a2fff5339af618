import { type Block, beside, byPaper, gap, leading, rule, stack, together } from "./blocks.ts";
import { type Style, text } from "./text.ts";

export interface Column extends Pick<Style, "align" | "face"> {
  title: string;
  share: number;
  /** On the roll it gets a line to itself, above the other columns. */
  ownLine?: boolean;
}

export type Cell = string | number | Block;

export const figure = (title: string, share = 1): Column => ({ title, share, align: "right" });

function row(columns: Column[], cells: Block[]): Block {
  const sideBySide = (wanted: (column: Column) => boolean): Block =>
    beside(
      columns.filter(wanted).map(({ share }) => share),
      cells.filter((_cell, place) => wanted(columns[place] as Column)),
    );
  return byPaper(
    sideBySide(() => true),
    stack(
      ...cells.filter((_cell, place) => columns[place]?.ownLine),
      sideBySide(({ ownLine }) => !ownLine),
    ),
  );
}

/** Its titles are repeated on each page that it reaches. */
export function table(columns: Column[], rows: Cell[][], padding = 2.5): Block {
  const titles = columns.map(({ title, align }) => text(title, { face: "bold", size: 7.5, align, fit: 2 }));
  // On the roll, an `ownLine` column holds a name, which needs no title.
  const rollTitles = titles.map((title, place) => (columns[place]?.ownLine ? stack() : title));
  const head = leading(byPaper(row(columns, titles), row(columns, rollTitles)), gap(2), rule(0.8));
  const block = (cell: Cell, place: number): Block =>
    typeof cell === "function" ? cell : text(`${cell}`, { size: 9, fit: 6, ...columns[place] });
  const line = (cells: Cell[]): Block =>
    together(gap(padding), row(columns, cells.map(block)), gap(padding), rule(0.3));
  return (room) => {
    const heading = columns.some(({ title }) => title) ? head(room) : [];
    return [...heading, ...stack(...rows.map(line))(room).map((strip) => ({ ...strip, heading }))];
  };
}
