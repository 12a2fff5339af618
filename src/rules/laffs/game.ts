import type { Game, Query } from "../game.ts";
import { pickRules } from "../house-rules.ts";
import { refuse } from "../refusal.ts";
import { nameKey } from "../words.ts";
import { characterCommands } from "./commands/characters.ts";
import { happyCommands } from "./commands/happy-points.ts";
import { overruleCommands } from "./commands/overrules.ts";
import { rollCommands } from "./commands/rolls.ts";
import { stageCommands } from "./commands/stage.ts";
import { fight, LaffsPlay } from "./dazes.ts";
import { rollView } from "./log.ts";
import { activeCharacter, characters, houseRules, type LaffsParts, rolls, tablesOf } from "./party.ts";
import { DIE } from "./tables.ts";
import { characterViews, live, report, summary, view } from "./views.ts";

export const laffsCommands = [
  ...characterCommands,
  ...rollCommands,
  ...overruleCommands,
  ...happyCommands,
  ...stageCommands,
];

const logOf = (lines: number): Query<LaffsParts> => ({
  about: `The latest ${lines} lines of the log, secret rolls included, newest first.`,
  role: "referee",
  run: ({ records }) => rolls(records).latest(lines).map(rollView),
});

export const laffs: Game<LaffsParts> = {
  id: "laffs",
  title: "L.A.F.F.S.",
  words: {
    referee: "BOSS",
    camp: "Snack tent",
    afterwards: "Finale",
    fallen: "Having a little lie-down",
    nobodyFallen: "Everybody is on their feet.",
  },
  announced: ["slumped", "wounded"],
  houseRules,
  sections: {},
  rulebook: (settings, records) => ({ rules: pickRules(settings, houseRules), tables: tablesOf(records) }),
  commands: laffsCommands,
  queries: { latest: logOf(20), rolls: logOf(2000) },

  knows: (records, name) => characters(records).find({ key: nameKey(name) }) !== undefined,
  enlist(context, { character, crew, hits, wear = [], carry = [] }) {
    if (hits !== undefined || wear.length + carry.length > 0)
      refuse("wrong-game", "L.A.F.F.S. counts no hits, armour or weapons.");
    const { id, name } = crew ? { id: undefined, name: character } : activeCharacter(context, character);
    return { name, character: id, kit: {}, reminders: [] };
  },
  hitDie: DIE,
  fight,
  play: (timeline, rulebook) => new LaffsPlay(timeline, rulebook),

  characters: characterViews,
  live,
  view,
  summary,
  report,
};
