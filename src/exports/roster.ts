import type { Archive } from "../referee/views/archive.ts";
import type { CharacterPage } from "../rules/aftermath/character-page.ts";
import { type ColumnView, filledIn } from "../rules/aftermath/club-columns.ts";
import { headingOf, STANDARD_COLUMNS } from "../rules/aftermath/roster-headings.ts";
import { rosterRow } from "../rules/aftermath/roster-row.ts";
import type { Table } from "./table.ts";

type Entry = CharacterPage & { row: ReturnType<typeof rosterRow> };
type Column = Table<Entry>["columns"][0];

const orNone = <One>(list: One[]): One[] | undefined => (list.length > 0 ? list : undefined);

function entryOf(page: CharacterPage): object {
  const { name, player, status, hits, maxHits, skills, retired, died, fate, epitaph, biography } = page;
  const gear = page.gear.map(({ item, condition, packs }) => ({ item, condition, packs }));
  const [goods, columns] = [orNone(page.goods), orNone(page.columns)];
  return { name, player, status, hits, maxHits, skills, gear, goods, retired, died, fate, epitaph, biography, columns };
}

/** The campaign's characters. Wounds from a mission appear only once that mission has ended. */
export function rosterTable(archive: Archive, withPrivate: boolean): Table<Entry> {
  const { catalogue } = archive.state().aftermath;
  const columnsOf = (name?: string): ColumnView[] =>
    (archive.query("aftermath", "columns", name) as ColumnView[]).filter(({ shared }) => shared || withPrivate);
  const own = columnsOf().map(({ name }) => name);
  const pages = (archive.query("aftermath", "characters") as CharacterPage[]).map((page) => ({
    ...page,
    row: rosterRow(page, catalogue),
    columns: own.length > 0 ? filledIn(columnsOf(page.name)) : [],
  }));
  const hasGoods = pages.some(({ goods }) => goods.length > 0);
  const standard = STANDARD_COLUMNS.filter((column) => column !== "goods" || hasGoods);
  return {
    entries: pages,
    toJson: entryOf,
    columns: [
      ...standard.map((column): Column => [headingOf(column), ({ row }) => row[column]]),
      ...own.map((heading): Column => [heading, ({ columns }) => columns.find(({ name }) => name === heading)?.text]),
    ],
  };
}
