import type { MissionReport } from "../referee/views/report.ts";
import { resultText } from "../referee/views/report-words.ts";
import { diedNow } from "../rules/aftermath/died-now.ts";
import { dayText } from "../rules/dates.ts";
import { counted, joined, listed } from "../rules/words.ts";
import { aftermathOf, type Campaign } from "./campaign.ts";
import { type Content, type Html, html } from "./html.ts";

export interface Page {
  /** Its name in the site's one folder. */
  file: string;
  title: string;
  /** The small line above the title. */
  above?: Content;
  lead?: Content;
  body: Content;
}

export const characterFile = (id: number): string => `character-${id}.html`;
export const missionFile = (id: number): string => `mission-${id}.html`;

/** Crew, and characters who have been deleted, have no page. */
export function nameOf({ characters }: Campaign, { id, name }: { id?: number; name: string }): Html {
  return characters.has(id ?? 0)
    ? html`<a href="${characterFile(id ?? 0)}"><bdi>${name}</bdi></a>`
    : html`<bdi>${name}</bdi>`;
}

export const section = (title: string, ...body: Content[]): Html => html`<section><h2>${title}</h2>${body}</section>`;

/** Text with its own line breaks. */
export const prose = (text: string): Html => html`<p class="prose" dir="auto">${text}</p>`;

export function cards(items: Html[], whenNone = ""): Html {
  return items.length > 0 ? html`<ul class="cards">${items}</ul>` : html`<p class="muted">${whenNone}</p>`;
}

export function figures(all: Record<string, string | number>): Html {
  const each = Object.entries(all).map(([term, figure]) => html`<div><dt>${term}</dt><dd>${figure}</dd></div>`);
  return html`<dl class="figures">${each}</dl>`;
}

/** Each row's first cell is its heading. A wide one scrolls, by keyboard too. */
export function table(label: string, titles: string[], rows: Content[][]): Html {
  const row = ([first, ...cells]: Content[]): Html =>
    html`<tr><th scope="row">${first}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`;
  return html`<div class="table" role="group" aria-label="${label}" tabindex="0"><table>
<thead><tr>${titles.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${rows.map(row)}</tbody></table></div>`;
}

export const deadIn = (report: MissionReport): string[] | undefined =>
  aftermathOf(report)
    ?.slips.filter(diedNow)
    .map(({ name }) => name);

export function missionCard(report: MissionReport): Html {
  const [dead = [], result] = [deadIn(report), resultText(report)];
  const playing = report.participants.filter(({ crew }) => !crew).length;
  return html`<li><p class="above">${dayText(report.date)}</p>
<h3><a href="${missionFile(report.id)}">${report.name}</a></h3>
${result && html`<p><strong>${result}</strong></p>`}
<p class="muted">${joined(!aftermathOf(report) && report.title, counted(playing, "character"), dead.length > 0 && `${listed(dead)} died`)}</p></li>\n`;
}
