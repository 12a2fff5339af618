import type { Archive } from "../../referee/views/archive.ts";
import type { CharacterPage } from "../../rules/aftermath/character-page.ts";
import type { AftermathRulebook } from "../../rules/aftermath/settings.ts";
import type { GamePages } from "../game-pages.ts";
import { certificate } from "./certificate.ts";
import { forms } from "./forms.ts";
import { reportPage } from "./report.ts";
import { sheetPage } from "./sheet.ts";
import { slipPage } from "./slip.ts";
import { diedNow, type Report } from "./words.ts";

function records(archive: Archive, character?: string): CharacterPage[] {
  return character === undefined
    ? (archive.query("aftermath", "characters") as CharacterPage[])
    : [archive.query("aftermath", "character", character) as CharacterPage];
}

export const aftermathPages: GamePages<Report, CharacterPage, AftermathRulebook> = {
  report: reportPage,
  slipOwners: ({ game }) => game.slips.map(({ name }) => name),
  slips: (report) =>
    report.game.slips.flatMap((slip) => {
      const last = report.participants.find(({ name }) => name === slip.name);
      const page = slipPage(report, slip);
      return diedNow(slip) ? [page, certificate(slip, last, report.phase !== "closed")] : [page];
    }),

  sheetsOf: (archive, character) =>
    records(archive, character).filter(({ status, retired }) => character || (status !== "dead" && !retired)),
  sheet: sheetPage,
  certificates: {
    of: (archive, character) => records(archive, character).filter(({ status }) => status === "dead"),
    page: (character) => certificate(character),
  },

  rulebookOf(archive) {
    const { rules, catalogue } = archive.state().aftermath;
    return { rules, catalogue };
  },
  forms,
};
