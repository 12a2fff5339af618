import { houseRulesInWords } from "../../rules/laffs/house-rule-words.ts";
import type { LaffsRulebook } from "../../rules/laffs/party.ts";
import { ATTRIBUTE_NAMES } from "../../rules/laffs/tables.ts";
import { capitalised, counted } from "../../rules/words.ts";
import { type Block, gap, pair, stack } from "../layout/blocks.ts";
import type { Piece } from "../layout/pages.ts";
import { table } from "../layout/table.ts";
import { blanks, blankTable, marked, sketchBox } from "../parts/blanks.ts";
import { masthead, section } from "../parts/headings.ts";
import { blankSheet, TITLE } from "./sheet.ts";

/** Neighbouring faces with the same result share a row. */
function dieTable(title: string, faces: string[]): Block {
  const rows = faces.flatMap((result, place) => {
    if (faces[place - 1] === result) return [];
    const beyond = faces.findIndex((other, at) => at > place && other !== result);
    const last = beyond < 0 ? faces.length : beyond;
    return [[last > place + 1 ? `${place + 1}–${last}` : `${last}`, capitalised(result)]];
  });
  const columns = [{ title: "", share: 1, face: "bold" } as const, { title: "", share: 5.5 }];
  return section(title, table(columns, rows));
}

function bossTables({ tables, rules }: LaffsRulebook): Piece {
  const attributes = tables.attributes.map((best) =>
    best === "even" ? "two at 6 and one at 5, as you choose" : `${ATTRIBUTE_NAMES[best]} 7, the others 5`,
  );
  const body = stack(
    masthead(TITLE, "The BOSS's tables"),
    pair(
      stack(
        dieTable("Attributes", attributes),
        dieTable(
          "How many foibles",
          tables.foibleCounts.map((count) => counted(count, "foible")),
        ),
        dieTable("Stumbles", tables.stumbles),
      ),
      dieTable("Foibles", tables.foibles),
    ),
    pair(
      dieTable("Misfires", tables.misfires),
      section("With helmets", marked("•", [...houseRulesInWords(rules), "Everybody gets up again in the end."])),
    ),
    section(
      "At the table",
      marked("•", [
        "A new character may move one point to a highest attribute. Roll a repeated foible again, or make it twice as bad.",
        "A check succeeds when the die shows the attribute or less. Add or take 1 for each 10 points by which an average person's chance differs from 50%.",
        "One blow dazes for a turn, and a second during the daze slumps. A failed attack is a misfire.",
        "A foe with hit points loses the attacker's Moves minus the roll.",
      ]),
    ),
  );
  return { label: `${TITLE} · The BOSS's tables`, body };
}

const SCENE = [
  { title: "Character, in turn order", share: 3.5, ownLine: true },
  ...[...Object.values(ATTRIBUTE_NAMES), "Happy Points", "Hit points"].map((title) => ({ title, share: 1.3 })),
  { title: "Dazed or slumped until", share: 2 },
];

export function forms(rulebook: LaffsRulebook): Piece[] {
  const scene = stack(
    masthead(TITLE, "Scene sheet"),
    blanks("Scene", "Date", "BOSS"),
    gap(12),
    blankTable(SCENE, 12, 5),
    gap(14),
    sketchBox("Sketch the map here", 200),
  );
  return [bossTables(rulebook), { label: `${TITLE} · Scene sheet`, body: scene }, blankSheet()];
}
