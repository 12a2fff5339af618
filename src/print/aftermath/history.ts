import { dayText } from "../../rules/dates.ts";
import type { Block } from "../layout/blocks.ts";
import { table } from "../layout/table.ts";
import { small } from "../parts/headings.ts";

export function historyTable(history: { date: string; text: string; reason?: string }[]): Block {
  return table(
    [
      { title: "", share: 1, ownLine: true },
      { title: "", share: 4 },
    ],
    history.map(({ date, text: what, reason }) => [
      small(dayText(date)),
      small(reason ? `${what} Reason: ${reason}` : what),
    ]),
    1.5,
  );
}
