import {
  type Block,
  beside,
  byPaper,
  drawStrips,
  gap,
  heightOf,
  rule,
  type Strip,
  stack,
  together,
} from "../layout/blocks.ts";
import { type Column, table } from "../layout/table.ts";
import { text } from "../layout/text.ts";
import { section } from "./headings.ts";

const HANDWRITING = 22;

const ruledLine: Block = ({ width }) => [
  { height: HANDWRITING, draw: (pen, x, y, height) => pen.rect(x, y + height - 0.4, width, 0.4).fill() },
];

export function ruledLines(count: number): Block {
  return stack(...Array.from({ length: count }, () => ruledLine));
}

/** Lines to write on, each with its label beneath. */
export function blanks(...labels: string[]): Block {
  const fields = labels.map((label) => together(gap(4), ruledLine, gap(1), text(label, { size: 7.5 })));
  const shares = labels.map(() => 1);
  return byPaper(beside(shares, fields, 14), stack(...fields));
}

/** An empty table. On the roll, which has no room for one, it is `cuts` small forms. */
export function blankTable(columns: Column[], rows: number, cuts: number): Block {
  const empty =
    (place: number): Block =>
    () => [
      { height: HANDWRITING, draw: (pen, x, y) => place > 0 && pen.rect(x - 4, y, 0.3, HANDWRITING + 0.3).fill() },
    ];
  const cells = columns.map((_column, place) => empty(place));
  const field = ({ title }: Column): Block => stack(ruledLine, text(title, { size: 7.5 }));
  const rest = columns.filter(({ ownLine }) => !ownLine).map(field);
  const form = together(
    ...columns.filter(({ ownLine }) => ownLine).map(field),
    ...rest.map((one, place) => place % 2 === 0 && beside([1, 1], [one, rest[place + 1] ?? stack()], 16)),
    gap(8),
    rule(1.2),
  );
  return byPaper(
    table(
      columns,
      Array.from({ length: rows }, () => cells),
      0,
    ),
    stack(...Array.from({ length: cuts }, () => form)),
  );
}

/** Fills the rest of the sheet with ruled lines for notes, if at least two fit. */
export const spaceForNotes: Block = (room) => {
  const title = section("Notes")(room);
  const draw: Strip["draw"] = (pen, x, y, height) => {
    const count = Math.floor((height - heightOf(title)) / HANDWRITING);
    if (count > 1) drawStrips(pen, [...title, ...ruledLines(count)(room)], x, y);
  };
  return [{ height: 0, grow: 1, draw }];
};

/** A frame to draw in, which takes what is left of the page. */
export function sketchBox(caption: string, least: number): Block {
  return (room) => {
    const [label] = text(caption, { size: 8, face: "slanted", align: "centre", clip: true })(room);
    return [
      {
        height: room.narrow ? room.width : least,
        grow: 1,
        draw(pen, x, y, height) {
          pen
            .roundedRect(x + 1, y + 1, room.width - 2, height - 2, 12)
            .lineWidth(1.6)
            .stroke();
          label?.draw?.(pen, x, y + height - 18, label.height);
        },
      },
    ];
  };
}

export function marked(mark: string, lines: string[]): Block {
  const line =
    (words: string): Block =>
    (room) =>
      beside([11, room.width - 15], [text(mark), text(words)], 4)(room);
  return stack(...lines.map((words) => together(line(words), gap(2))));
}
