import type { MissionReport } from "../../referee/views/report.ts";
import { LEVEL_NAMES, SKILL_NAMES, SKILLS, type Skills } from "../../rules/aftermath/catalogue.ts";
import type { AftermathReport } from "../../rules/aftermath/report.ts";
import type { AftermathRulebook } from "../../rules/aftermath/settings.ts";
import { counted } from "../../rules/words.ts";
import type { Block } from "../layout/blocks.ts";
import { text } from "../layout/text.ts";
import type { Fills } from "../parts/chart.ts";

export type Report = MissionReport<AftermathReport, AftermathRulebook>;

export const TITLE = "Aftermath";

export const FILLS: Fills = {
  up: "open",
  bleeding: "hatched",
  stable: "lined",
  respawning: "barred",
  waiting: "absent",
  dead: "solid",
};

const MAX_PIPS = 10;

export const hitsText = ({ hits, maxHits }: { hits: number; maxHits: number }): string => `${hits} of ${maxHits}`;

/** A dot for each body hit, hollow where it is lost. */
export function pips({ hits, maxHits }: { hits: number; maxHits: number }): Block | undefined {
  if (maxHits > MAX_PIPS) return undefined;
  return text("●".repeat(hits) + "○".repeat(Math.max(0, maxHits - hits)), { align: "centre", size: 11, fit: 1 });
}

export function pieceText({ condition, packs }: { condition: string; packs?: number }): string {
  const state = condition === "ok" ? "intact" : condition;
  return packs === undefined ? state : `${state}, ${packs === 0 ? "no packs" : counted(packs, "pack")}`;
}

export function skillsHeld(skills: Skills): string[] {
  return SKILLS.filter((skill) => skills[skill] > 0).map(
    (skill) => `${SKILL_NAMES[skill]} ${skills[skill]} (${LEVEL_NAMES[skills[skill]]})`,
  );
}
