import type { LaffsRulebook } from "../../rules/laffs/party.ts";
import type { LaffsCharacter } from "../../rules/laffs/views.ts";
import type { GamePages } from "../game-pages.ts";
import { forms } from "./forms.ts";
import { FILLS, type Report, reportPage, slipPages } from "./mission.ts";
import { sheetPage } from "./sheet.ts";

export const laffsPages: GamePages<Report, LaffsCharacter, LaffsRulebook> = {
  report: reportPage,
  slipOwners: ({ game }) => game.sheets.map(({ name }) => name),
  slips: slipPages,
  fills: FILLS,

  sheets: {
    isFor: ({ foe, farewell }: LaffsCharacter, byName) => byName || (!foe && farewell === undefined),
    read: (archive, name) => archive.characters().find((one) => one.name === name) as LaffsCharacter,
    page: sheetPage,
  },

  rulebookOf(archive) {
    const { rules, tables } = archive.state().laffs;
    return { rules, tables };
  },
  forms,
};
