import { goodsText } from "../../rules/aftermath/club-words.ts";
import type { Goods, StashLine } from "../../rules/aftermath/goods.ts";
import { type Block, stack } from "../layout/blocks.ts";
import type { Piece } from "../layout/pages.ts";
import { figure, table } from "../layout/table.ts";
import { text } from "../layout/text.ts";
import { spaceForNotes } from "../parts/blanks.ts";
import { dotted, masthead, section } from "../parts/headings.ts";
import { historyTable } from "./history.ts";
import { TITLE } from "./words.ts";

export interface Stash {
  goods: Goods[];
  lines: StashLine[];
}

export const goodsList = (goods: Goods[]): Block => text(dotted(...goods.map(goodsText)));

export function stashPage({ goods, lines }: Stash): Piece {
  const held = table(
    [{ title: "What", share: 4 }, figure("How many")],
    goods.map(({ name, count }) => [name, count]),
  );
  const body = stack(
    masthead(TITLE, "The group's goods", "The stash"),
    section("Goods", goods.length > 0 ? held : text("It is empty.")),
    lines.length > 0 && section("Lately", historyTable(lines)),
    spaceForNotes,
  );
  return { label: "The stash", body };
}
