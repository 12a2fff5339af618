import type { MissionReport } from "../referee/views/report.ts";
import { ranked } from "../referee/views/report-words.ts";
import { counted, nameKey } from "../rules/words.ts";
import { aftermathOf, type Campaign } from "./campaign.ts";
import { type Html, html } from "./html.ts";
import { deadIn, figures, nameOf, type Page, section, table } from "./parts.ts";

const sum = (numbers: number[]): number => numbers.reduce((all, one) => all + one, 0);

function winnerOf(report: MissionReport): string[] {
  const [first, second] = ranked(report);
  return first && second && first[1] > second[1] ? [first[0]] : [];
}

function wins(missions: MissionReport[]): Html | false {
  const winners = missions.flatMap(winnerOf);
  const teams = [...new Map(winners.map((team) => [nameKey(team), team]))]
    .map(([key, team]) => ({ team, count: winners.filter((one) => nameKey(one) === key).length }))
    .sort((one, other) => other.count - one.count);
  return (
    teams.length > 0 &&
    html`<ul class="tags">${teams.map(({ team, count }) => html`<li>${team}: ${counted(count, "win")}</li>`)}</ul>`
  );
}

function season(campaign: Campaign, year: string, missions: MissionReport[]): Html {
  const parts = missions.flatMap(({ participants }) => participants);
  const healings = missions
    .flatMap((one) => aftermathOf(one)?.draws ?? [])
    .filter(({ kind, tone, struck }) => kind === "heal" && tone === "good" && !struck);
  const rows = [...campaign.characters.values()]
    .map((character) => {
      const own = parts.filter(({ id }) => id === character.id);
      const healed = healings.filter(({ drawerId }) => drawerId === character.id).length;
      const [dealt, taken] = [sum(own.map((one) => one.hitsDealt)), sum(own.map((one) => one.hitsTaken))];
      return { character, played: own.length, dealt, taken, healed };
    })
    .filter(({ played, healed }) => played + healed > 0)
    .sort((one, other) => other.dealt - one.dealt)
    .map(({ character, played, dealt, taken, healed }) => [nameOf(campaign, character), played, dealt, taken, healed]);
  return section(
    year,
    figures({
      Missions: missions.length,
      Hits: sum(parts.map(({ hitsTaken }) => hitsTaken)),
      Died: missions.flatMap((one) => deadIn(one) ?? []).length,
    }),
    wins(missions),
    table(`Totals for ${year}`, ["Character", "Missions", "Hits dealt", "Hits taken", "Patients healed"], rows),
  );
}

export function seasonsPage(campaign: Campaign): Page {
  const missions = campaign.missions.filter(aftermathOf);
  const yearOf = ({ date }: MissionReport): string => date.slice(0, 4);
  const years = [...new Set(missions.map(yearOf))].reverse();
  const body = years.map((year) =>
    season(
      campaign,
      year,
      missions.filter((one) => yearOf(one) === year),
    ),
  );
  const lead =
    years.length > 0 ? "Each year's totals, with the most hits dealt first." : "No mission has been played yet.";
  return { file: "seasons.html", title: "Seasons", lead, body };
}
