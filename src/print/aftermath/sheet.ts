import { orHigher } from "../../rules/aftermath/cards.ts";
import { type Item, itemById, LEVEL_NAMES, SKILL_NAMES, SKILLS } from "../../rules/aftermath/catalogue.ts";
import type { CharacterPage } from "../../rules/aftermath/character-page.ts";
import type { AftermathRulebook } from "../../rules/aftermath/settings.ts";
import { dayText } from "../../rules/dates.ts";
import { counted } from "../../rules/words.ts";
import { type Block, gap, stack } from "../layout/blocks.ts";
import type { Piece } from "../layout/pages.ts";
import { figure, table } from "../layout/table.ts";
import { paragraphs, text } from "../layout/text.ts";
import { spaceForNotes } from "../parts/blanks.ts";
import { masthead, notice, section, small, tiles } from "../parts/headings.ts";
import { goodsList } from "./goods.ts";
import { historyTable } from "./history.ts";
import { hitsText, pieceText, pips, TITLE } from "./words.ts";

export function itemRule(item: Item): string {
  if (item.kind === "armour") return `${item.slot}, absorbs ${item.absorbs}, damaged on ${orHigher(item.damagedOn)}`;
  if (item.kind === "weapon") return `${item.grade}, disabled on ${orHigher(item.disabledOn)}`;
  return `adds ${counted(item.cards, "card")} to ${SKILL_NAMES[item.skill]}, ${item.usedUp ? "used up" : "kept"}`;
}

function gearTable({ gear }: CharacterPage, { catalogue }: AftermathRulebook): Block {
  const rows = gear.map((piece) => {
    const item = itemById(catalogue, piece.item);
    const wanting = piece.condition === "broken" || piece.packs === 0;
    const state = text(pieceText(piece), { size: 9, face: wanting ? "bold" : "plain" });
    return [item?.name ?? piece.item, state, small(item ? itemRule(item) : "")];
  });
  const columns = [
    { title: "Item", share: 3, ownLine: true },
    { title: "State", share: 2 },
    { title: "Rule", share: 4 },
  ];
  return rows.length > 0 ? table(columns, rows) : text("Owns nothing.");
}

function missionsTable({ missions }: CharacterPage): Block {
  const rows = missions.map(({ name, date, hitsBefore, hits, hitsTaken, status }) => [
    name,
    dayText(date),
    status === undefined ? "not over" : `${status}, ${hitsBefore} → ${hits}`,
    hitsTaken ?? "",
  ]);
  const columns = [
    { title: "Mission", share: 4, ownLine: true },
    { title: "Date", share: 2.6 },
    { title: "Body hits, before healing", share: 2.6 },
    figure("Hits taken", 1.2),
  ];
  return rows.length > 0 ? table(columns, rows) : text("None yet.");
}

export function sheetPage(character: CharacterPage, rulebook: AftermathRulebook): Piece {
  const { name, player, status, retired, biography, skills, fate = "", epitaph } = character;
  const facts = [
    player && `Played by ${player}`,
    `Since ${dayText(character.created)}`,
    `Worth ${counted(character.worth, "point")}`,
  ];
  const body = stack(
    masthead(TITLE, "Character sheet", name, ...facts),
    status === "dead" && notice("Dead.", fate),
    status === "stable" && notice("Stable.", "Sits out until healed in an aftermath."),
    retired && notice("Retired.", "Plays no more missions."),
    epitaph !== undefined && stack(gap(6), paragraphs(epitaph, { face: "serifItalic" })),
    tiles([
      { label: "Body hits", value: hitsText(character), below: pips(character) },
      ...SKILLS.map((skill) => ({
        label: SKILL_NAMES[skill],
        value: skills[skill],
        below: text(LEVEL_NAMES[skills[skill]] ?? "", { size: 8, align: "centre" }),
      })),
    ]),
    section("Gear", gearTable(character, rulebook)),
    character.goods.length > 0 && section("Goods", goodsList(character.goods)),
    ...character.columns.map(({ name, text }) => section(name, paragraphs(text))),
    biography !== undefined && section("Biography", paragraphs(biography, { face: "serif" })),
    section("Missions", missionsTable(character)),
    character.history.length > 0 && section("History", historyTable(character.history)),
    spaceForNotes,
  );
  return { label: `Character sheet · ${name}`, character: name, body };
}
