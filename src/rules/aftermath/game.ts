import type { Game } from "../game.ts";
import { pickRules, type Settings } from "../house-rules.ts";
import { refuse } from "../refusal.ts";
import { listed, nameKey } from "../words.ts";
import { account, summary } from "./account.ts";
import {
  type AftermathContext,
  type AftermathParts,
  characterCalled,
  playedUnder,
  requireItem,
  requireMission,
} from "./campaign.ts";
import { type Catalogue, itemById, itemName } from "./catalogue.ts";
import { cautionsAtEnd, cautionsAtStart } from "./cautions.ts";
import { careers, characterPage, characterPages } from "./character-page.ts";
import { checksOwed } from "./checks-owed.ts";
import { closing, requireClosable } from "./closing.ts";
import { characterCommands } from "./commands/characters.ts";
import { correctionCommands } from "./commands/corrections.ts";
import { drawCommands } from "./commands/draws.ts";
import { fieldRulings } from "./commands/field-rulings.ts";
import { firstAidCommands } from "./commands/first-aid.ts";
import { gearCommands } from "./commands/gear.ts";
import { paperCommands } from "./commands/paper.ts";
import { resupplyCommands } from "./commands/resupply.ts";
import { tableCommands } from "./commands/table.ts";
import { verifyDecks } from "./deck.ts";
import { choicesAgain, enlist, sheetForCheckIn } from "./enlist.ts";
import { invalidDrawWarnings } from "./invalid-draws.ts";
import { AftermathPlay } from "./play.ts";
import { amendments, report } from "./report.ts";
import { houseRules, sections } from "./settings.ts";
import { settle } from "./settle.ts";
import { changesSinceEnd, sinceEnd } from "./since-end.ts";
import { stored } from "./stored.ts";
import { CHARACTERS, characters, decks, draws, GEAR, HISTORY, PLAYERS } from "./tables.ts";
import { everCarried } from "./takings.ts";
import { charactersWith, characterViews, checkViews, drawView, type GearView, gearView, live, view } from "./views.ts";
import { weaponViews } from "./weapon-views.ts";
import { fight } from "./wounds.ts";

export const aftermathCommands = [
  ...characterCommands,
  ...gearCommands,
  ...firstAidCommands,
  ...fieldRulings,
  ...paperCommands,
  ...resupplyCommands,
  ...tableCommands,
  ...drawCommands,
  ...correctionCommands,
];

/** Refuses a catalogue from which an owned item has gone, or in which it has become another kind of thing. */
function audit(context: AftermathContext): void {
  const owners = new Map<string, Set<string>>();
  for (const { name, gear } of characterViews(context)) {
    for (const { item, packs } of gear) {
      const listing = itemById(context.rulebook.catalogue, item);
      if (!listing || (listing.kind === "weapon") !== (packs !== undefined))
        owners.set(item, (owners.get(item) ?? new Set()).add(name));
    }
  }
  const reasons = [...owners].map(([item, names]) => `${item} is owned by ${listed([...names])}.`);
  if (reasons.length > 0) {
    refuse(
      "item-owned",
      "The config's catalogue lacks items that characters own. Put them back, and drop them from the characters first.",
      reasons,
    );
  }
}

/** What a character had to choose from at a mission's check-in. */
function gearAtCheckIn(context: AftermathContext, name: string): GearView[] {
  const id = requireMission(context).find(name)?.character ?? characterCalled(context, name).id;
  return sheetForCheckIn(context, id).owned.map(gearView);
}

export const aftermath: Game<AftermathParts> = {
  id: "aftermath",
  title: "Aftermath",
  words: {
    referee: "Referee",
    camp: "Base camp",
    afterwards: "Aftermath",
    fallen: "Dead and walking back",
    nobodyFallen: "Nobody is walking back.",
  },
  announced: ["dead"],
  houseRules,
  sections,
  rulebook: (settings) => ({
    rules: pickRules(settings, houseRules),
    catalogue: (settings as Settings & { catalogue: Catalogue }).catalogue,
  }),
  commands: aftermathCommands,
  queries: {
    character: { about: "The whole record of the character given by `name`.", run: characterPage },
    characters: { about: "The whole record of every character.", long: true, run: characterPages },
    draws: {
      about: "Every draw of the campaign.",
      long: true,
      run: ({ records, rulebook }) =>
        draws(records)
          .all()
          .map((draw) => drawView(draw, rulebook.catalogue)),
    },
    decks: {
      about: "Every deck, checked against its hash and its draws once it is revealed.",
      long: true,
      run: verifyDecks,
    },
    careers: { about: "By character's id, how many missions they have played and since when.", run: careers },
    checks: { about: "The checks that a mission owes.", run: checkViews },
    weapons: { about: "The weapons that were carried in a mission, and which were fired.", run: weaponViews },
    gear: { about: "What the character given by `name` could take on a mission.", run: gearAtCheckIn },
  },
  tables: [PLAYERS, CHARACTERS, GEAR, HISTORY] as Game["tables"],
  stored,
  secrets: {
    kept: (records) =>
      decks(records)
        .all({ revealed: false })
        .map(({ hash }) => hash),
    isIn: (backup, hash) => decks(backup).find({ hash }) !== undefined,
  },

  idOf: (records, name) => characters(records).find({ key: nameKey(name) })?.id,
  audit,
  enlist,
  choicesAgain,
  cautionsAtStart,
  cautionsAtEnd,
  loadoutText({ worn, carried }, { catalogue }) {
    const names = (pieces: { item: string }[]): string => listed(pieces.map(({ item }) => itemName(catalogue, item)));
    return `${names(worn) || "no armour"}; ${names(carried) || "no weapon"}`;
  },
  hitsIn: ({ hits }) => hits,
  shot(context, by, { weapon: typed, afterEnd }) {
    const character = by.name;
    const item = typed === undefined ? undefined : requireItem(playedUnder(context).catalogue, typed);
    if (item && !everCarried(requireMission(context).timeline, by).some((one) => one.item === item.id))
      refuse("not-carried", `${character} did not carry ${item.name}.`);
    return { type: afterEnd ? "fired" : "shot", character, detail: { weapon: item?.id } };
  },
  fight: ({ rules }) => fight(rules),
  play: (timeline, rulebook) => new AftermathPlay(timeline, rulebook),

  settle,
  sinceEnd,
  changesSinceEnd,
  inconsistencies: invalidDrawWarnings,
  requireClosable,
  closing,
  checksOwed: ({ records, mission }) => checksOwed(records, mission).length,

  characters: characterViews,
  charactersWith,
  live,
  view,
  summary,
  account,
  report,
  amendments,
};
