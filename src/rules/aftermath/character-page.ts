import type { Participant } from "../timeline/timeline.ts";
import {
  type AftermathContext,
  type Character,
  characterCalled,
  characters,
  draws,
  type HistoryLine,
  history,
} from "./campaign.ts";
import { type AftermathCharacter, characterViews, type DrawView, drawView } from "./views.ts";
import type { Loadout } from "./wounds.ts";

export interface MissionPlayed {
  id: number;
  name: string;
  date: string;
  team?: string;
  hitsBefore: number;
  /** How the mission left them, before any healing. Absent until it ends. */
  status?: string;
  hits?: number;
  hitsTaken?: number;
}

/** A character's whole record. */
export interface CharacterPage extends AftermathCharacter {
  biography?: string;
  created: string;
  missions: MissionPlayed[];
  draws: DrawView[];
  history: HistoryLine[];
}

export function missionsPlayed({ records }: AftermathContext, character: number): MissionPlayed[] {
  const missions = records.table<Pick<MissionPlayed, "id" | "name" | "date">>("missions");
  return records
    .table<Participant<Loadout>>("participants")
    .all({ character, ruleset: "aftermath" })
    .map(({ mission: id, team, kit, status, hits, hitsTaken }) => {
      const { name = "", date = "" } = missions.find({ id }) ?? {};
      return { id, name, date, team, hitsBefore: kit.hits, status, hits, hitsTaken };
    });
}

function pageOf(context: AftermathContext, view: AftermathCharacter): CharacterPage {
  const { id } = view;
  const { biography, created } = characters(context.records).find({ id }) as Character;
  const forOthers = draws(context.records)
    .all({ drawerId: id })
    .filter(({ subjectId }) => subjectId !== id);
  const own = [...draws(context.records).all({ subjectId: id }), ...forOthers].sort((one, other) => one.id - other.id);
  return {
    ...view,
    biography,
    created,
    missions: missionsPlayed(context, id),
    draws: own.map((draw) => drawView(draw, context.rulebook.catalogue)),
    history: history(context.records).all({ character: id }),
  };
}

export function characterPage(context: AftermathContext, name: string): CharacterPage {
  const { id } = characterCalled(context, name);
  return pageOf(context, characterViews(context).find((one) => one.id === id) as AftermathCharacter);
}

export function characterPages(context: AftermathContext): CharacterPage[] {
  return characterViews(context).map((one) => pageOf(context, one));
}
