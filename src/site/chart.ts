import type { MissionReport, ParticipantReport } from "../referee/views/report.ts";
import type { Signal } from "../rules/signal.ts";
import { clockText } from "../rules/words.ts";
import { type Html, html } from "./html.ts";

/** A share of the width, so that a brief status is still visible in a long mission. */
const THINNEST = 0.6;

/** The statuses differ in height as well as in colour. */
function stretch(signal: Signal, from: number, to: number): Html {
  const [left, height] = [
    Math.min(from, 100 - THINNEST),
    signal === "down" ? 18 : signal === "out" ? 3 : signal === "play" ? 8 : 13,
  ];
  const width = Math.max(THINNEST, to - left).toFixed(2);
  return html`<rect class="${signal}" x="${left.toFixed(2)}%" width="${width}%" y="${(18 - height) / 2}" height="${height}"/>`;
}

function lifeline({ duration }: MissionReport, { turns, joined = 0, withdrawn = duration }: ParticipantReport): Html {
  const along = (at: number): number => (100 * Math.min(at, withdrawn)) / (duration || 1);
  const all = [{ at: joined, signal: "play" as const, status: "up" }, ...turns];
  const words = all.map(({ at, status }) => `${status} from ${clockText(at * 1000)}`).join(", ");
  const stretches = all.map(
    ({ at, signal, status }, place) =>
      status !== "withdrawn" && stretch(signal, along(at), along(all[place + 1]?.at ?? withdrawn)),
  );
  return html`<svg role="img" aria-label="${words}" height="18">${stretches}</svg>`;
}

/** Everybody's mission from the start to the end, team by team. */
export function chart(report: MissionReport, nameOf: (one: ParticipantReport) => Html): Html {
  const teams = [...new Set(report.participants.map(({ team }) => team))];
  const turns = report.participants.flatMap((one) => one.turns).filter(({ status }) => status !== "withdrawn");
  const key = new Map([["up", "play" as Signal], ...turns.map(({ status, signal }) => [status, signal] as const)]);
  const rows = teams.map((team) => [
    teams.length > 1 && html`<h3>${team ?? "No team"}</h3>`,
    report.participants
      .filter((one) => one.team === team)
      .map((one) => html`<span>${nameOf(one)}</span>${lifeline(report, one)}\n`),
  ]);
  const ticks = [0, 0.5, 1].map((share) => html`<span>${clockText(report.duration * share * 1000)}</span>`);
  return html`<ul class="key">${[...key].map(([status, signal]) => html`<li><svg aria-hidden="true" height="18">${stretch(signal, 0, 100)}</svg>${status}</li>`)}</ul>
<div class="chart">${rows}<p class="axis muted">${ticks}</p></div>`;
}
