import type { Pen, Typesetter } from "./typesetter.ts";

/** Where a block is laid out. Lengths are in points. */
export interface Room {
  width: number;
  /** On the receipt roll. */
  narrow: boolean;
  type: Typesetter;
}

/** A slice of the page that is never split. */
export interface Strip {
  height: number;
  draw?(pen: Pen, x: number, y: number, height: number): void;
  /** Stays on one page with the next strip, if any page can hold them. */
  keep?: boolean;
  /** Its share of the space that is left on the page. */
  grow?: number;
  /** Repeated above this strip when it is the first on a page. */
  heading?: Strip[];
}

export type Block = (room: Room) => Strip[];
/** What is false or absent is left out. */
export type Blocks = (Block | false | undefined)[];

export const heightOf = (strips: Strip[]): number => strips.reduce((sum, { height }) => sum + height, 0);

export function drawStrips(pen: Pen, strips: Strip[], x: number, top: number): void {
  let y = top;
  for (const { draw, height } of strips) {
    draw?.(pen, x, y, height);
    y += height;
  }
}

export function stack(...blocks: Blocks): Block {
  return (room) => blocks.flatMap((block) => (block ? block(room) : []));
}

export function byPaper(sheet: Block, roll: Block): Block {
  return (room) => (room.narrow ? roll : sheet)(room);
}

export function gap(height: number, grow?: number): Block {
  return ({ narrow }) => [{ height: narrow ? height * 0.7 : height, grow }];
}

export function rule(weight = 0.5): Block {
  return ({ width }) => [{ height: weight, draw: (pen, x, y) => pen.rect(x, y, width, weight).fill() }];
}

/** Keeps these blocks on the same page as whatever follows them. */
export function leading(...blocks: Blocks): Block {
  return (room) => stack(...blocks)(room).map((strip) => ({ ...strip, keep: true }));
}

export function together(...blocks: Blocks): Block {
  return (room) => stack(...blocks)(room).map((strip, place, all) => ({ ...strip, keep: place < all.length - 1 }));
}

function inset(side: number, ...blocks: Blocks): Block {
  return (room) =>
    stack(...blocks)({ ...room, width: room.width - 2 * side }).map((strip) => ({
      ...strip,
      draw: strip.draw && ((pen, x, y, height) => strip.draw?.(pen, x + side, y, height)),
    }));
}

export function boxed(weight: number, ...blocks: Blocks): Block {
  return (room) =>
    together(
      rule(weight),
      gap(6),
      inset(room.narrow ? 5 : 9, ...blocks),
      gap(6),
      rule(weight),
    )(room).map((strip) => ({
      ...strip,
      draw(pen, x, y, height) {
        for (const edge of [x, x + room.width - weight]) pen.rect(edge, y, weight, height).fill();
        strip.draw?.(pen, x, y, height);
      },
    }));
}

/** Columns that are taller than this are cut into slices, so that a page can break within them. */
const TALLEST_SLICE = 320;

function slice(strips: Strip[]): Strip[] {
  let count = 1;
  while (count < strips.length && heightOf(strips.slice(0, count + 1)) <= TALLEST_SLICE) count++;
  return strips.splice(0, count);
}

/** Blocks side by side, each with its share of the width. */
export function beside(shares: number[], blocks: Block[], gutter = 8): Block {
  return (room) => {
    const between = room.narrow ? gutter / 2 : gutter;
    const unit = (room.width - between * (shares.length - 1)) / shares.reduce((sum, share) => sum + share, 0);
    let edge = 0;
    const columns = shares.map((share, place) => {
      const column = { left: edge, strips: blocks[place]?.({ ...room, width: share * unit }) ?? [] };
      edge += share * unit + between;
      return column;
    });
    const slices: Strip[] = [];
    while (columns.some(({ strips }) => strips.length > 0)) {
      const parts = columns.map(({ left, strips }) => ({ left, strips: slice(strips) }));
      slices.push({
        height: Math.max(...parts.map(({ strips }) => heightOf(strips))),
        draw(pen, x, y) {
          for (const { left, strips } of parts) drawStrips(pen, strips, x + left, y);
        },
      });
    }
    return slices;
  };
}

/** Side by side on a sheet, and one below the other on the roll. */
export function pair(left: Block, right: Block): Block {
  return byPaper(beside([1, 1], [left, right], 22), stack(left, right));
}
