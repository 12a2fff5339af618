// The campaign's website: plain pages in one folder, with no script and nothing from another host.
import { strToU8, zipSync } from "fflate";
import type { SiteChoices } from "../referee/ports/campaign-files.ts";
import type { Archive } from "../referee/views/archive.ts";
import { dayText } from "../rules/dates.ts";
import { type Campaign, campaignOf } from "./campaign.ts";
import { characterPage, headstone, memorialPage, rosterPage, theDead } from "./characters.ts";
import { html } from "./html.ts";
import { missionPage, missionsPage } from "./missions.ts";
import { cards, figures, missionCard, type Page, section } from "./parts.ts";
import { seasonsPage } from "./seasons.ts";
import { SKYLINE, STYLE } from "./style.ts";

/** By name, each file's text. */
export type Site = Record<string, string>;

/** Every page has it, which is how an earlier export is told from somebody's own files. */
export const GENERATOR = html`<meta name="generator" content="Aftermath Referee">`;

const LATEST = 3;

function homePage(campaign: Campaign): Page {
  const { title, missions, characters } = campaign;
  const { dated, undated } = theDead(campaign);
  const dead = [...dated, ...undated];
  const body = [
    figures({ Missions: missions.length, Alive: characters.size - dead.length, Dead: dead.length }),
    section("Latest missions", cards(missions.slice(-LATEST).reverse().map(missionCard), "None has been played yet.")),
    dead.length > 0 && section("In memory", cards(dead.slice(0, LATEST).map((one) => headstone(campaign, one)))),
  ];
  const above = missions[0] && `Since ${dayText(missions[0].date)}`;
  return {
    file: "index.html",
    title,
    above,
    lead: "A laser tag campaign in which wounds last and death is permanent.",
    body,
  };
}

function documentOf(siteTitle: string, menu: Page[], { file, title, above, lead, body }: Page): string {
  const isHome = file === "index.html";
  const links = menu.map(
    (one) => html`<a href="${one.file}"${one.file === file && html` aria-current="page"`}>${one.title}</a>`,
  );
  return html`<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${GENERATOR}
<title>${isHome ? title : `${title} · ${siteTitle}`}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="aftermath.css">
</head>
<body>
<header><nav><a class="brand" href="index.html">${siteTitle}</a>${links}</nav></header>
<main>
<div class="hero ${isHome && "home"}"><div><p class="above">${above}</p><h1 dir="auto">${title}</h1><p class="lead">${lead}</p></div>${SKYLINE}</div>
<div class="content">${body}</div>
</main>
<footer class="muted">Kept by Aftermath Referee</footer>
</body>
</html>
`.markup;
}

export function siteOf(archive: Archive, choices: SiteChoices): Site {
  const campaign = campaignOf(archive, choices);
  const menu = [rosterPage, missionsPage, memorialPage, seasonsPage].map((page) => page(campaign));
  const pages = [
    homePage(campaign),
    ...menu,
    ...[...campaign.characters.values()].map((one) => characterPage(campaign, one)),
    ...campaign.missions.map((one) => missionPage(campaign, one)),
  ];
  return {
    ...Object.fromEntries(pages.map((page) => [page.file, documentOf(campaign.title, menu, page)])),
    "aftermath.css": STYLE,
  };
}

export function zipped(site: Site): Uint8Array {
  // A zip file cannot hold a date before 1980, which a Pi's clock may give.
  return zipSync(Object.fromEntries(Object.entries(site).map(([file, text]) => [file, strToU8(text)])), {
    mtime: "2020-01-02",
  });
}
