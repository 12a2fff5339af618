import type { Archive } from "../referee/views/archive.ts";
import type { MissionReport } from "../referee/views/report.ts";
import type { Piece } from "./layout/pages.ts";

/** A game's pages. They are made from plain data alone, so they can be drawn in another process. */
export interface GamePages<Report extends MissionReport = MissionReport, Sheet = unknown, Book = unknown> {
  report(report: Report): Piece;
  /** The names of those who get a slip. */
  slipOwners(report: Report): string[];
  /** Each piece has `character` set, so that one player's pages can be selected. */
  slips(report: Report): Piece[];

  /** The record of one character, or of all who are still played. */
  sheetsOf(archive: Archive, character?: string): Sheet[];
  sheet(sheet: Sheet, rulebook: Book): Piece;
  /** For a game in which characters die: the record of one or all of the dead, and the page for each. */
  certificates?: { of(archive: Archive, character?: string): Sheet[]; page(sheet: Sheet): Piece };

  /** The rules and tables in force today. */
  rulebookOf(archive: Archive): Book;
  forms(rulebook: Book): Piece[];
}
