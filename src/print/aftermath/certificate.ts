import type { MissionReport, ParticipantReport } from "../../referee/views/report.ts";
import { amendedWhen } from "../../referee/views/report-words.ts";
import type { Slip } from "../../rules/aftermath/report.ts";
import { dayText } from "../../rules/dates.ts";
import { counted, listed } from "../../rules/words.ts";
import { type Block, gap, stack } from "../layout/blocks.ts";
import type { Piece } from "../layout/pages.ts";
import { type Style, text } from "../layout/text.ts";
import { blanks } from "../parts/blanks.ts";
import { flourish, mourningFrame, wreath } from "./ornaments.ts";
import { skillsHeld, TITLE } from "./words.ts";

type Deceased = Pick<Slip, "name" | "player" | "skills" | "fate" | "died" | "epitaph" | "missions">;

const MAX_MISSIONS_NAMED = 12;

const line = (words: string, style: Style = {}): Block =>
  text(words, { face: "serif", size: 12, align: "centre", ...style });

function service({ missions }: Deceased): string | undefined {
  const [first] = missions;
  if (!first) return undefined;
  const names = missions.map(({ name }) => name);
  const which = names.length > MAX_MISSIONS_NAMED ? `, from ${first.name} to ${names.at(-1)}` : `: ${listed(names)}`;
  const since = missions.length > 1 ? ` since ${dayText(first.date)}` : "";
  return `Served in ${counted(missions.length, "mission")}${since}${which}.`;
}

export type FatalMission = Pick<MissionReport, "name" | "phase" | "amendments">;

/** `last` is their part in the mission that killed them. */
export function certificate(dead: Deceased, mission?: FatalMission, last?: ParticipantReport): Piece {
  const { name, player, fate, died, epitaph } = dead;
  const skills = skillsHeld(dead.skills);
  const record = [
    service(dead),
    skills.length > 0 && `Skilled in ${listed(skills)}.`,
    last && `In the last mission, dealt ${counted(last.hitsDealt, "hit")} and took ${last.hitsTaken}.`,
  ];
  const body = stack(
    gap(0, 1),
    line(TITLE, { face: "serifBold", size: 13 }),
    line("Certificate of Death", { size: 34, fit: 2 }),
    mission &&
      mission.phase !== "closed" &&
      line("Provisional, until the mission is closed", { face: "bold", size: 10 }),
    !!mission?.amendments.length &&
      line(`${mission.name} was amended ${amendedWhen(mission.amendments)}`, { face: "bold", size: 10, fit: 3 }),
    gap(10, 1),
    wreath,
    gap(10, 1),
    line("Let it be remembered that", { face: "serifItalic" }),
    gap(6),
    line(name, { face: "serifBold", size: 36, fit: 2 }),
    player !== undefined && line(`played by ${player}`, { face: "serifItalic", fit: 2 }),
    gap(10),
    line(died ? `died on ${dayText(died)}.` : "has died.", { size: 14 }),
    gap(8, 0.5),
    flourish,
    gap(8, 0.5),
    fate !== undefined && line(fate, { fit: 4 }),
    epitaph !== undefined &&
      stack(gap(12, 0.5), line(`“${epitaph.replace(/\s*\n\s*/g, " / ")}”`, { face: "serifItalic", size: 16, fit: 4 })),
    gap(14, 1),
    ...record.map((words) => (words ? stack(line(words, { size: 9.5, fit: 4 }), gap(2)) : undefined)),
    gap(8, 1.5),
    blanks("Referee", "Witness"),
  );
  return { label: `Death certificate · ${name}`, character: name, body, frame: mourningFrame };
}
