import type { MissionReport, ParticipantReport } from "../../referee/views/report.ts";
import { clockText } from "../../rules/words.ts";
import { type Block, beside, byPaper, gap, leading, stack, together } from "../layout/blocks.ts";
import { text } from "../layout/text.ts";
import type { Pen } from "../layout/typesetter.ts";

/** Patterns and no greys, which a receipt printer and a photocopier both lose. */
export type Fill = "open" | "hatched" | "barred" | "lined" | "solid" | "absent";
/** A game's statuses, in the order of the chart's key. */
export type Fills = Record<string, Fill>;

const BAR = 9;
/** The minimum width, so that a brief status is still visible in a long mission. */
const THINNEST = 1.2;
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400];

export const timeText = (seconds: number): string => clockText(seconds * 1000);

function paint(pen: Pen, fill: Fill, x: number, y: number, width: number): void {
  if (fill === "absent") {
    pen
      .save()
      .moveTo(x, y + BAR / 2)
      .lineTo(x + width, y + BAR / 2);
    pen.lineWidth(0.7).dash(1, { space: 2 }).stroke("black").restore();
    return;
  }
  pen.save().rect(x, y, width, BAR).lineWidth(0.5);
  pen.fillAndStroke(fill === "solid" ? "black" : "white", "black");
  if (fill !== "solid" && fill !== "open") {
    pen.rect(x, y, width, BAR).clip();
    if (fill === "lined") pen.moveTo(x, y + BAR / 2).lineTo(x + width, y + BAR / 2);
    const slant = fill === "hatched" ? BAR : 0;
    for (let at = x - slant; fill !== "lined" && at < x + width; at += 3.2)
      pen.moveTo(at, y + BAR).lineTo(at + slant, y);
    pen.lineWidth({ hatched: 1.1, barred: 0.5, lined: 2 }[fill]).stroke();
  }
  pen.restore();
}

function bar({ duration, pauses }: MissionReport, participant: ParticipantReport, fills: Fills): Block {
  const { turns, joined = 0, withdrawn } = participant;
  return ({ width }) => [
    {
      height: BAR + 4,
      draw(pen, x, y) {
        const along = (at: number): number => Math.min(width - THINNEST, (width * at) / (duration || 1));
        const [from, to] = [along(joined), withdrawn === undefined ? width : along(withdrawn)];
        if (to - from < width) paint(pen, "absent", x, y + 1, width);
        paint(pen, "open", x + from, y + 1, Math.max(THINNEST, to - from));
        for (const [place, { at, status }] of turns.entries()) {
          const [fill = "open", next] = [fills[status], turns[place + 1]];
          const length = Math.max(THINNEST, Math.min(to, next ? along(next.at) : width) - along(at));
          if (fill !== "open" && along(at) <= to) paint(pen, fill, x + along(at), y + 1, length);
        }
        for (const { at } of pauses) {
          const tip = x + along(at);
          pen.polygon([tip, y + 2], [tip - 2.5, y - 2], [tip + 2.5, y - 2]).fill();
        }
      },
    },
  ];
}

function axis(duration: number): Block {
  return ({ width, type }) => [
    {
      height: 14,
      draw(pen, x, y) {
        const step = TICK_SECONDS.find((seconds) => (width * seconds) / duration >= 38) ?? duration;
        for (let at = 0; at <= duration; at += step) {
          const label = { text: timeText(at), face: "plain" } as const;
          const [along, length] = [(width * at) / (duration || 1), type.width(label, 7)];
          pen.rect(x + along - 0.25, y + 9, 0.5, 4).fill();
          type.draw(label, 7, x + Math.max(0, Math.min(width - length, along - length / 2)), y + 7);
        }
      },
    },
  ];
}

function key(fills: Fills, paused: boolean): Block {
  return ({ width, type }) => {
    const entries: [string, Fill?][] = [...Object.entries(fills), ...(paused ? [["▼ safety pause"] as [string]] : [])];
    let [left, top] = [0, 0];
    const placed = entries.map(([status, fill]) => {
      const label = { text: status, face: "plain" } as const;
      const length = (fill ? 22 : 0) + type.width(label, 7.5);
      if (left + length > width) [left, top] = [0, top + 13];
      left += length + 12;
      return { label, fill, left: left - length - 12, top };
    });
    return [
      {
        height: top + 13,
        draw(pen, x, y) {
          for (const { label, fill, ...at } of placed) {
            if (fill) paint(pen, fill, x + at.left, y + at.top, 18);
            type.draw(label, 7.5, x + at.left + (fill ? 22 : 0), y + at.top + 7.2);
          }
        },
      },
    ];
  };
}

function keyFor(report: MissionReport, shown: ParticipantReport[], fills: Fills): Block {
  const seen = new Set(["up", ...shown.flatMap(({ turns }) => turns.map(({ status }) => status))]);
  const used = Object.entries(fills).filter(([status]) => seen.has(status));
  if (shown.some(({ joined, withdrawn }) => (joined ?? withdrawn) !== undefined))
    used.push(["not in the mission", "absent"]);
  return key(Object.fromEntries(used), report.pauses.length > 0);
}

/** One character's mission, from the start to the end. */
export function lifeline(report: MissionReport, participant: ParticipantReport, fills: Fills): Block {
  return together(axis(report.duration), bar(report, participant, fills), gap(2), keyFor(report, [participant], fills));
}

/** Every participant's timeline, team by team. The key and the time axis are repeated on each page. */
export function chart(report: MissionReport, teams: [string, ParticipantReport[]][], fills: Fills): Block {
  const anyDown = report.participants.some(({ status }) => status !== "up");
  const row = (name: Block, middle: Block, end: Block): Block =>
    byPaper(beside(anyDown ? [2.2, 7, 1.1] : [2.2, 8.1], [name, middle, end], 6), beside([3, 7], [name, middle], 6));
  const head = leading(
    keyFor(report, report.participants, fills),
    gap(2),
    row(stack(), axis(report.duration), stack()),
  );
  const rows = teams.flatMap(([team, members]) => [
    teams.length > 1 && leading(gap(3), text(team, { face: "bold", size: 8, clip: true })),
    ...members.map((one) =>
      row(text(one.name, { size: 8, clip: true }), bar(report, one, fills), text(one.status, { size: 8, fit: 1 })),
    ),
  ]);
  return (room) => {
    const heading = head(room);
    return [...heading, ...stack(...rows)(room).map((strip) => ({ ...strip, heading }))];
  };
}
