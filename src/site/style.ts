import { html } from "./html.ts";

/** A ruined town and its water tower, along the foot of each page's heading. */
export const SKYLINE = html`<svg class="skyline" aria-hidden="true" viewBox="0 0 1600 120" preserveAspectRatio="xMidYMax slice"><path d="M0 120V98l60-4V66l14 6 8-14 26 4v34l70 4V80h30l10-12 12 12h22v22l90-2V52l18 10 6-18 22 8v22l16-6v32l110 6 70-4V84l24-4 6 8 30-2v16l120 4 60-2V76l16 4 8-10 20 8v26l58-2 12-58h-8V20l26-14 26 14v24h-8l12 58h-7l-4-19h-38l-4 19h53l70 2V72l22-8 10 14 24-4v28l110-2 3-46h-16v-3h16v-9h4v9h16v3h-16l3 46 100 2V60l20 6 8-16 24 12v40l70-4V82h44v18l130-4v24zM927 44l-7 34h36l-7-34z" fill-rule="evenodd"/></svg>`;

export const STYLE = `:root {
  color-scheme: dark;
  --ground: #14120f; --card: #211e19; --line: #3d372e; --ink: #efe8da; --muted: #b3a995; --accent: #ffb938;
  --play: #7d9460; --down: #ff6b57; --safe: #7fb8f0; --out: #8d8576;
}
* { box-sizing: border-box; margin: 0; }
body { display: grid; grid-template: auto 1fr auto / minmax(0, 1fr); min-height: 100vh; background: var(--ground); color: var(--ink);
  font: clamp(1rem, 0.9rem + 0.35vw, 1.4rem) / 1.5 system-ui, sans-serif; overflow-wrap: break-word; }
ul, ol { padding: 0; list-style: none; }
a { color: inherit; text-decoration-color: var(--accent); text-underline-offset: 0.2em; }
a:hover { color: var(--accent); }
h1, h3, .prose, .lead, q, .figures dd { font-family: Georgia, "DejaVu Serif", serif; }
.muted { color: var(--muted); }
.above, h2, nav, thead, dt { letter-spacing: 0.1em; text-transform: uppercase; }
.above, thead, dt { color: var(--muted); font-size: 0.72em; font-weight: 600; }
nav, .hero > div, .content, footer { width: min(100% - 2rem, 60em); margin-inline: auto; }
nav { display: flex; flex-wrap: wrap; gap: 0 1.1em; padding: 0.6em 0; letter-spacing: 0.04em; }
nav a { padding: 0.5em 0; font-size: 0.75em; font-weight: 600; text-decoration: none; }
nav a[aria-current] { box-shadow: 0 2px var(--accent); }
.brand { flex: 1 1 24em; min-width: 0; color: var(--accent); }
footer { padding: 3em 0 1.5em; font-size: 0.8em; text-align: center; }

.hero { padding-top: 2em; background: #3a2112 linear-gradient(var(--ground), #3a2112 62%, #a8521a); }
.hero.home { padding-top: 4em; text-align: center; }
.hero .above { color: var(--accent); }
h1 { font-size: clamp(2em, 7vw, 3.2em); line-height: 1.1; }
.home h1 { font-size: clamp(2.3em, 10vw, 4.6em); }
.lead { margin-top: 0.4em; font-size: 1.15em; }
.skyline { position: relative; top: 1px; display: block; width: 100%; height: max(4.5em, 7.5vw); fill: var(--ground); }
.home .skyline { height: max(7em, 7.5vw); margin-top: 1.5em; }

.content, section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1em; }
.content { gap: 2.5em; padding-top: 1em; }
h2 { padding-bottom: 0.4em; border-bottom: 1px solid var(--line); color: var(--accent); font-size: 0.9em; }
h3 { font-size: 1.35em; line-height: 1.2; }
.prose { max-width: 42em; white-space: pre-line; }
q { font-style: italic; }
.figures { display: flex; flex-wrap: wrap; justify-content: space-around; gap: 0.5em 1em; text-align: center; }
.figures div { display: flex; flex-direction: column-reverse; }
.figures dd { font-size: clamp(1.5em, 5vw, 2.4em); line-height: 1.2; }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 17em), 1fr)); gap: 1em; }
.cards > li { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 0.35em; padding: 1.1em; border: 1px solid var(--line); border-radius: 0.4em; background: var(--card); }
.cards > .headstone { padding: 2em 1.2em 1.4em; border-radius: 5em 5em 0.4em 0.4em; text-align: center; }
.tags, .key { display: flex; flex-wrap: wrap; gap: 0.4em; }
.tags li { max-width: 100%; padding: 0.25em 0.8em; border: 1px solid var(--line); border-radius: 1em; background: var(--card); }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.5em 0.6em 0.5em 0; border-bottom: 1px solid var(--line); text-align: left; }
thead th { letter-spacing: 0.03em; vertical-align: bottom; }

.play { --tone: var(--play); } .down { --tone: var(--down); } .safe { --tone: var(--safe); } .out { --tone: var(--out); }
rect { fill: var(--tone, var(--muted)); }
.key { gap: 0.2em 1.2em; font-size: 0.85em; }
.key li { display: flex; align-items: center; gap: 0.4em; }
.key svg { width: 1.6em; }
.chart { display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr); align-items: center; gap: 0.4em 1em; padding: 1em; border-radius: 0.4em; background: var(--card); font-size: 0.9em; overflow-wrap: anywhere; }
.chart svg { width: 100%; }
.chart h3 { grid-column: 1 / -1; font-size: 1.1em; }
.axis { display: flex; grid-column: 2; justify-content: space-between; border-top: 1px solid var(--line); font-size: 0.85em; }
.story li, .draws li { display: flex; align-items: baseline; gap: 0.9em; padding: 0.4em 0; }
.story li { padding-left: 0.8em; border-left: 3px solid var(--tone, var(--muted)); }
.story p, .draws p { min-width: 0; }
.story .muted, .draws strong { display: block; }
.time { flex: none; min-width: 3em; color: var(--muted); font-variant-numeric: tabular-nums; }
.draws { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 24em), 1fr)); gap: 0 1.5em; }
.draws li { align-items: center; }
.hand { display: flex; flex: none; flex-wrap: wrap; gap: 0.2em; max-width: 45%; }
.playing-card { width: 2.5em; padding: 0.9em 0; border-radius: 0.25em; background: var(--ink); color: var(--ground); font-size: 0.9em; font-weight: 700; text-align: center; white-space: nowrap; }
.playing-card.red { color: #a81414; }
.good { color: #a9d18a; } .bad { color: #ff9a8b; }
summary { padding: 0.5em 0; cursor: pointer; }
`;
