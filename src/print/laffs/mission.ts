import type { MissionReport, ParticipantReport } from "../../referee/views/report.ts";
import { presenceText } from "../../referee/views/report-words.ts";
import { dayText } from "../../rules/dates.ts";
import { awardsOf, TALLIES, times } from "../../rules/laffs/honours.ts";
import { houseRulesInWords } from "../../rules/laffs/house-rule-words.ts";
import type { LaffsRulebook } from "../../rules/laffs/party.ts";
import type { LaffsCharacter, LaffsReport } from "../../rules/laffs/views.ts";
import { capitalised, listed } from "../../rules/words.ts";
import { type Block, gap, stack } from "../layout/blocks.ts";
import type { Piece } from "../layout/pages.ts";
import { table } from "../layout/table.ts";
import { bold, text } from "../layout/text.ts";
import { sketchBox } from "../parts/blanks.ts";
import { chart, type Fills, lifeline, timeText } from "../parts/chart.ts";
import { dotted, masthead, section, tiles } from "../parts/headings.ts";
import * as mission from "../parts/mission.ts";
import { scores } from "./sheet.ts";

export type Report = MissionReport<LaffsReport, LaffsRulebook>;

export const FILLS: Fills = { up: "open", dazed: "solid", slumped: "hatched", wounded: "barred" };
/** Keeps the slip to one page. The chart above the list still shows every tumble. */
const MAX_TUMBLES_TOLD = 8;

export function reportPage(report: Report): Piece {
  const { participants, rulebook } = report;
  const awards = awardsOf(report).map(({ award, why, winners }) => [`★ ${award}`, listed(winners), why]);
  const columns = [
    { title: "", share: 2, face: "bold", ownLine: true } as const,
    { title: "", share: 3 },
    { title: "", share: 2, align: "right" } as const,
  ];
  const body = stack(
    mission.reportHead(report),
    mission.statusNotice(report),
    tiles([
      { label: "Time played", value: timeText(report.duration) },
      { label: "Players", value: participants.length },
      { label: "Zaps", value: mission.sumOf(participants, ({ hitsTaken }) => hitsTaken) },
      { label: "Little lie-downs", value: mission.sumOf(participants, times("slumped")) },
    ]),
    mission.purpose(report),
    awards.length > 0 && section("Honours", table(columns, awards)),
    section("Who wobbled when", chart(report, mission.teamsOf(report), FILLS)),
    mission.teamTotals(report, TALLIES),
    mission.roll(report, TALLIES),
    mission.corrections(report),
    mission.houseRules(houseRulesInWords(rulebook.rules)),
  );
  return { label: mission.labelOf(report, "Mission report"), body };
}

function tumbles({ turns }: ParticipantReport): Block {
  const all = turns.filter(({ status }) => status !== "up");
  if (all.length === 0) return text("Not so much as a wobble.");
  const lines = all
    .slice(0, MAX_TUMBLES_TOLD)
    .map(({ at, status, cause }) => ({ at, words: text([bold(capitalised(status)), `: ${cause}`]) }));
  const more = all.length - lines.length;
  return stack(mission.timed(lines), more > 0 && stack(gap(3), text(`And ${more} more, as the chart shows.`)));
}

function slipPage(report: Report, player: ParticipantReport, sheet: LaffsCharacter): Piece {
  const { name, team } = player;
  const won = awardsOf(report).filter(({ winners }) => winners.includes(name));
  const facts = [
    report.name,
    dayText(report.date),
    team && `Team ${team}`,
    sheet.player && `Played by ${sheet.player}`,
    capitalised(presenceText(player)),
  ];
  const about = dotted(
    sheet.concept && capitalised(sheet.concept),
    sheet.foibles.length > 0 && `Foibles: ${listed(sheet.foibles)}`,
  );
  const body = stack(
    masthead(report.title, "Souvenir slip", name, ...facts),
    mission.result(report),
    mission.statusNotice(report),
    won.length > 0 && stack(gap(8), ...won.map(({ award }) => text(`★ ${award}`, { face: "serifBold", size: 13 }))),
    tiles(TALLIES.map(({ title, of }) => ({ label: title, value: of(player) }))),
    section("How it went", lifeline(report, player, FILLS), tumbles(player)),
    section("Your character", text(about), scores(sheet)),
    gap(14),
    sketchBox("Draw your finest moment here", 70),
  );
  return { label: mission.labelOf(report, name), character: name, body, onePage: true };
}

export function slipPages(report: Report): Piece[] {
  const sheets = new Map(report.game.sheets.map((sheet) => [sheet.id, sheet]));
  return report.participants.flatMap((player) => {
    const sheet = sheets.get(player.id ?? 0);
    return sheet ? slipPage(report, player, sheet) : [];
  });
}
