import type { Archive } from "../referee/views/archive.ts";
import type { HitRow } from "../referee/views/hits.ts";
import type { DrawView } from "../rules/aftermath/views.ts";
import { columnsOf, type Table } from "./table.ts";

type Named<Entry> = Entry & { missionName?: string };

export function hitsTable(archive: Archive, names: Map<number, string>, mission?: number): Table<Named<HitRow>> {
  return {
    entries: archive.hits(mission).map((hit) => ({ ...hit, missionName: names.get(hit.mission) })),
    columns: columnsOf({
      Mission: (hit) => hit.mission,
      "Mission Name": (hit) => hit.missionName,
      Seconds: (hit) => hit.at,
      Target: (hit) => hit.target,
      Shooter: (hit) => hit.shooter,
      Verdict: (hit) => hit.verdict,
      Effect: (hit) => hit.effect,
      Foul: (hit) => hit.foul,
      Helmet: (hit) => hit.helmet,
      "Entered By": (hit) => hit.author,
      Event: (hit) => hit.event,
    }),
  };
}

export function drawsTable(archive: Archive, names: Map<number, string>, mission?: number): Table<Named<DrawView>> {
  return {
    entries: (archive.query("aftermath", "draws") as DrawView[])
      .filter((draw) => (mission ?? draw.mission) === draw.mission)
      .map((draw) => ({ ...draw, missionName: names.get(draw.mission ?? 0) })),
    columns: columnsOf({
      Draw: (draw) => draw.id,
      Mission: (draw) => draw.mission,
      "Mission Name": (draw) => draw.missionName,
      Date: (draw) => draw.date,
      Kind: (draw) => draw.kind,
      "Drawn By": (draw) => draw.drawer,
      For: (draw) => draw.subject,
      Item: (draw) => draw.item,
      Kit: (draw) => draw.kit,
      Cards: (draw) => draw.cards.join(" "),
      Rule: (draw) => draw.rule,
      Outcome: (draw) => draw.outcome,
      "Real Cards": (draw) => draw.entered,
      "First Entered As": ({ corrections, cards }) =>
        corrections?.map(({ was }) => was.join(" ")).find((was) => was !== cards.join(" ")),
      "Taken Back": (draw) => draw.struck,
      "Entered By": (draw) => draw.author,
    }),
  };
}
