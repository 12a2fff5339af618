import type { Game } from "../game.ts";
import { pickRules, type Settings } from "../house-rules.ts";
import { refuse } from "../refusal.ts";
import { counted, listed, nameKey } from "../words.ts";
import { account, summary } from "./account.ts";
import {
  type AftermathContext,
  type AftermathParts,
  characters,
  decks,
  draws,
  requireItem,
  rulebookOf,
  setHealth,
} from "./campaign.ts";
import { type Catalogue, itemById, itemName } from "./catalogue.ts";
import { characterPage, characterPages } from "./character-page.ts";
import { checksOwed, unclearFiring } from "./checks-owed.ts";
import { characterCommands } from "./commands/characters.ts";
import { correctionCommands } from "./commands/corrections.ts";
import { requireMission } from "./commands/define.ts";
import { drawCommands } from "./commands/draws.ts";
import { firstAidCommands } from "./commands/first-aid.ts";
import { gearCommands } from "./commands/gear.ts";
import { deckOnTable, shuffle, verifyDecks } from "./deck.ts";
import { enlist } from "./enlist.ts";
import { AftermathPlay } from "./play.ts";
import { invalidDrawWarnings, recomputeHealth } from "./recompute.ts";
import { report } from "./report.ts";
import { houseRules, sections } from "./settings.ts";
import { type AftermathCharacter, characterViews, drawView, live, view } from "./views.ts";
import { fight } from "./wounds.ts";

export const aftermathCommands = [
  ...characterCommands,
  ...gearCommands,
  ...firstAidCommands,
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

function settle(context: AftermathContext): string[] {
  const mission = requireMission(context);
  if (mission.phase === "aftermath" && !deckOnTable(context.records)) shuffle(context, mission.id, false);
  const overruled = [...mission.timeline.participants.values()].flatMap(({ character: id }) => {
    const character = id === undefined ? undefined : characters(context.records).find({ id });
    return character ? recomputeHealth(context, mission, character) : [];
  });
  return [...overruled, ...invalidDrawWarnings(context, mission)];
}

function revealDecks({ records }: AftermathContext): void {
  for (const { id } of decks(records).all({ revealed: false })) decks(records).update(id, { revealed: true });
}

function unsettle(context: AftermathContext): void {
  for (const { character: id, kit } of requireMission(context).timeline.participants.values()) {
    const character = id === undefined ? undefined : characters(context.records).find({ id });
    if (character) setHealth(context, character, { status: "up", hits: kit.hits, maxHits: kit.maxHits });
  }
  revealDecks(context);
}

function close(context: AftermathContext, force?: boolean): void {
  const mission = requireMission(context);
  const owed = checksOwed(context.records, mission);
  if (owed.length > 0) {
    const some = owed
      .slice(0, 10)
      .map((one) => `${one.character}'s ${itemName(mission.rulebook.catalogue, one.item)}: ${one.kind}.`);
    refuse("checks-owed", `${mission.name} cannot close with ${counted(owed.length, "check")} still owed.`, some);
  }
  const unclear = unclearFiring(mission).map((name) => `${name} fired, but nobody has said which weapon.`);
  if (unclear.length > 0 && !force) refuse("needs-force", "Say which weapons were fired, or force the close.", unclear);
  revealDecks(context);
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
    character: { about: "The whole record of the character given by `name`.", role: "marshal", run: characterPage },
    characters: { about: "The whole record of every character.", role: "marshal", run: characterPages },
    draws: {
      about: "Every draw of the campaign.",
      role: "marshal",
      run: ({ records, rulebook }) =>
        draws(records)
          .all()
          .map((draw) => drawView(draw, rulebook.catalogue)),
    },
    decks: {
      about: "Every deck, checked against its hash and its draws once it is revealed.",
      role: "marshal",
      run: ({ records, chance }) => verifyDecks(records, chance.digest),
    },
  },

  knows: (records, name) => characters(records).find({ key: nameKey(name) }) !== undefined,
  audit,
  enlist,
  weaponFor(context, { name, kit }, weapon) {
    const item = requireItem(rulebookOf(context).catalogue, weapon);
    return kit.carried.some((one) => one.item === item.id)
      ? item.id
      : refuse("not-carried", `${name} did not carry ${item.name}.`);
  },
  fight: ({ rules }) => fight(rules),
  play: (timeline, rulebook) => new AftermathPlay(timeline, rulebook),

  settle,
  unsettle,
  close,
  checksOwed: ({ records, mission }) => checksOwed(records, mission).length,

  characters: characterViews,
  live,
  view,
  summary,
  account,
  report: (context, withWounds) => report(context, (character) => withWounds(character) as AftermathCharacter),
};
