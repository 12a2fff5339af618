import { type AftermathContext, type Deck, decks, draws, type HistoryLine, history, withNewItems } from "./campaign.ts";
import { type Catalogue, itemName } from "./catalogue.ts";
import { missionsPlayed } from "./character-page.ts";
import { checksOwed } from "./checks-owed.ts";
import { requireMission } from "./commands/define.ts";
import type { Health } from "./outcomes.ts";
import { invalidDraws } from "./recompute.ts";
import { type AftermathCharacter, characterViews, type DrawView, drawView } from "./views.ts";
import type { Loadout } from "./wounds.ts";

export interface SlipGear {
  name: string;
  /** `worn` or `carried` on the mission. */
  use?: string;
  /** Absent for what they did not own then. */
  before?: { condition: string; packs?: number };
  after?: { condition: string; packs?: number };
}

/** What one character takes home. Those who were only healed, or only healed or repaired, get one too. */
export interface Slip extends Pick<AftermathCharacter, "name" | "player" | "skills" | "fate" | "died" | "epitaph"> {
  tookPart: boolean;
  before: Pick<Health, "hits" | "maxHits">;
  after: Pick<AftermathCharacter, "status" | "hits" | "maxHits">;
  gear: SlipGear[];
  draws: DrawView[];
  /** What must be repaired, found or healed before the next mission. */
  toDo: string[];
  /** Their missions so far, this one included. */
  missions: { name: string; date: string }[];
}

export interface AftermathReport {
  slips: Slip[];
  draws: DrawView[];
  checksOwed: number;
  /** The order and salt are there once the mission is closed. */
  decks: (Pick<Deck, "hash" | "dealt"> & Partial<Pick<Deck, "cards" | "salt">>)[];
  /** Corrected cards and the referee's adjustments. */
  adjustments: (Omit<HistoryLine, "character"> & { character: string })[];
}

function toDo({ status, hits, maxHits, gear }: AftermathCharacter, catalogue: Catalogue): string[] {
  if (status === "dead") return [];
  const wounds =
    hits === 0
      ? "Be healed in an aftermath: on 0 hits you sit out."
      : `Wounds carry over: you start on ${hits} of ${maxHits}.`;
  return [
    ...(hits < maxHits ? [wounds] : []),
    ...gear
      .filter(({ condition }) => condition === "broken")
      .map(({ item }) => `Repair: ${itemName(catalogue, item)}.`),
    ...gear.filter(({ packs }) => packs === 0).map(({ item }) => `Find ammunition for: ${itemName(catalogue, item)}.`),
  ];
}

function slipGear(character: AftermathCharacter, loadout: Loadout | undefined, catalogue: Catalogue): SlipGear[] {
  const now = character.gear.map(({ id, ...piece }) => ({ gear: id, ...piece }));
  const then = loadout?.owned ?? [];
  const stateIn = (pieces: Loadout["owned"], id: number): SlipGear["before"] =>
    pieces.filter(({ gear }) => gear === id).map(({ condition, packs }) => ({ condition, packs }))[0];
  return [...then, ...now.filter(({ gear }) => !stateIn(then, gear))].map(({ gear: id, item }) => {
    const among = (pieces: { gear: number }[] = []): boolean => pieces.some(({ gear }) => gear === id);
    const use = among(loadout?.worn) ? "worn" : among(loadout?.carried) ? "carried" : undefined;
    return { name: itemName(catalogue, item), use, before: stateIn(then, id), after: stateIn(now, id) };
  });
}

export function report(
  context: AftermathContext,
  live: (character: AftermathCharacter) => AftermathCharacter,
): AftermathReport {
  const { records } = context;
  const mission = requireMission(context);
  const { catalogue } = withNewItems(mission.rulebook, context.rulebook.catalogue);
  const rows = draws(records).all({ mission: mission.id });
  const unfit = invalidDraws(context, mission);
  const drawn = rows.map((draw) => drawView(draw, catalogue, unfit.get(draw.id)));
  const loadouts = new Map([...mission.timeline.participants.values()].map(({ character, kit }) => [character, kit]));
  const everyone = characterViews(context).map(live);

  const slips = everyone.flatMap((character): Slip[] => {
    const { id, name, player, skills, fate, died, epitaph, status, hits, maxHits } = character;
    const loadout = loadouts.get(id);
    const own = drawn.filter(({ drawerId, subjectId }) => drawerId === id || subjectId === id);
    if (!loadout && own.length === 0) return [];
    const before =
      loadout ??
      (rows.find(({ kind, subjectId }) => kind === "heal" && subjectId === id)?.before as Health | undefined) ??
      character;
    return [
      {
        ...{ name, player, skills, fate, died, epitaph },
        tookPart: loadout !== undefined,
        before: { hits: before.hits, maxHits: before.maxHits },
        after: { status, hits, maxHits },
        gear: slipGear(character, loadout, catalogue),
        draws: own,
        toDo: toDo(character, catalogue),
        missions: missionsPlayed(context, id).map((one) => ({ name: one.name, date: one.date })),
      },
    ];
  });
  return {
    slips,
    draws: drawn,
    checksOwed: checksOwed(records, mission).length,
    decks: decks(records)
      .all({ mission: mission.id })
      .map(({ hash, dealt, revealed, cards, salt }) => ({ hash, dealt, ...(revealed ? { cards, salt } : {}) })),
    adjustments: history(records)
      .all({ mission: mission.id })
      .map((line) => ({ ...line, character: everyone.find(({ id }) => id === line.character)?.name ?? "" })),
  };
}
