import { SKILL_NAMES, SKILLS } from "../../rules/aftermath/catalogue.ts";
import { houseRulesInWords } from "../../rules/aftermath/house-rule-words.ts";
import type { AftermathCharacter } from "../../rules/aftermath/views.ts";
import type { Candidate, GameScreens } from "../shell/game.ts";
import { FirstAid } from "./first-aid.tsx";
import { LoadoutPicker, usualLoadout } from "./loadout.tsx";
import { PastLoadoutPicker } from "./past-loadout.tsx";
import { QuickCharacter } from "./quick-character.tsx";
import { SkillDrawButton } from "./table/skill-draw.tsx";
import { Table } from "./table/table.tsx";

function candidate({ name, player, hits, maxHits, skills }: AftermathCharacter): Candidate {
  const trained = SKILLS.filter((skill) => skills[skill] > 0).map((skill) => `${SKILL_NAMES[skill]} ${skills[skill]}`);
  return {
    name,
    detail: [player, `${hits} of ${maxHits} hits`, ...trained].filter(Boolean).join(" · "),
    unfit: hits === 0 ? "On 0 hits: sits out until healed" : undefined,
  };
}

export const aftermath: GameScreens = {
  id: "aftermath",
  statusIcons: { bleeding: "drop", respawning: "clock" },
  houseRulesInWords,
  candidates: ({ characters }) =>
    characters.filter(({ status, retired }) => status !== "dead" && !retired).map(candidate),
  everyone: ({ characters }) => characters,
  NewCharacter: QuickCharacter,
  loadout: { usual: usualLoadout, Picker: LoadoutPicker, PastPicker: PastLoadoutPicker },
  Actions: FirstAid,
  BoardTools: SkillDrawButton,
  Table,
};
