import type { Database } from "better-sqlite3";
import { type Health, type Mission, type Participant, select, type Wear } from "./rows.ts";

export interface Character extends Health {
  id: number;
  name: string;
  player?: number;
  fate?: string;
  died?: string;
  epitaph?: string;
}

export interface Gear extends Wear {
  id: number;
  owner: number;
  item: string;
}

export interface Draw {
  id: number;
  mission?: number;
  kind: string;
  drawer: string;
  drawerId: number;
  subject: string;
  subjectId: number;
  gear?: number;
  kitGear?: number;
  cards: string[];
  rule: string;
  before?: Health & Wear;
  after?: Health & Wear;
  struck: boolean;
  author: string;
  date: string;
}

interface StoredSlip extends Pick<Character, "name" | "fate" | "died" | "epitaph"> {
  player?: string;
  skills: object;
  after: Health;
  gear: { name: string; after?: Wear }[];
}

export interface Campaign {
  characters: Map<number, Character>;
  gear: Map<number, Gear>;
  players: Map<string | undefined, number>;
}

/** How a mission left its people, and what they then owned. */
export interface Ending {
  sheets: Map<number, Character>;
  pieces: Map<number, Gear>;
}

const isOwned = ({ condition }: Wear): boolean => condition === "ok" || condition === "broken";

/** The ids of those who have a slip, or a line among the adjustments, by the names that they had then. */
function peopleIn(db: Database, mission: Mission, participants: Participant[], draws: Draw[]): Map<string, number> {
  const adjusted = select<{ name: string; id: number }>(
    db,
    `SELECT value ->> 'character' AS name, history.character AS id
     FROM reports, json_each(report, '$.game.adjustments') JOIN history ON history.id = value ->> 'id'
     WHERE reports.mission = ?`,
    mission.id,
  );
  return new Map([
    ...adjusted.map(({ name, id }) => [name, id] as const),
    ...draws.flatMap((draw) => [[draw.drawer, draw.drawerId] as const, [draw.subject, draw.subjectId] as const]),
    ...participants.flatMap(({ name, character }) => (character === undefined ? [] : [[name, character] as const])),
  ]);
}

/** An open mission has left its people as the tables have them. */
function endingNow(db: Database, mission: Mission, people: number[], { characters, gear }: Campaign): Ending {
  const adjusted = db.prepare("SELECT character FROM history WHERE mission = ?").pluck().all(mission.id) as number[];
  const sheets = new Map([...people, ...adjusted].map((id) => [id, characters.get(id) as Character]));
  const owned = [...gear.values()].filter((piece) => people.includes(piece.owner) && isOwned(piece));
  return { sheets, pieces: new Map(owned.map((piece) => [piece.id, piece])) };
}

/** A closed mission's ending is read from its stored slips. */
export function endingOf(
  db: Database,
  mission: Mission,
  participants: Participant[],
  draws: Draw[],
  campaign: Campaign,
): Ending {
  const people = peopleIn(db, mission, participants, draws);
  const [stored] = select<{ report: { game: { slips: StoredSlip[] } } }>(
    db,
    "SELECT report FROM reports WHERE mission = ?",
    mission.id,
  );
  if (!stored) return endingNow(db, mission, [...people.values()], campaign);

  const sheets = new Map(
    [...people].map(([name, id]) => [id, { ...(campaign.characters.get(id) as Character), name }]),
  );
  const pieces = new Map<number, Gear>();
  const unnamed: { owner: number; name: string; wear: Wear }[] = [];
  const byName = new Map([...campaign.characters.values()].map(({ name, id }) => [name, id]));
  for (const [place, slip] of stored.report.game.slips.entries()) {
    const { name, skills, after, fate, died, epitaph } = slip;
    const id = people.get(name) ?? byName.get(name);
    if (id === undefined) continue;
    db.prepare(`UPDATE reports SET report = json_set(report, '$.game.slips[${place}].id', ?) WHERE mission = ?`).run(
      BigInt(id),
      mission.id,
    );
    const then = { name, player: campaign.players.get(slip.player), ...skills, ...after, fate, died, epitaph };
    sheets.set(id, { ...(campaign.characters.get(id) as Character), ...then });
    // A slip lists what was owned at check-in first, in the same order.
    const owned = participants.find(({ character }) => character === id)?.kit.owned ?? [];
    for (const [row, { name: itemName, after: wear }] of slip.gear.entries()) {
      const { gear, item = "" } = owned[row] ?? {};
      if (wear && gear !== undefined) pieces.set(gear, { id: gear, owner: id, item, ...wear });
      else if (wear) unnamed.push({ owner: id, name: itemName, wear });
    }
  }

  // A slip names the rest only by kind. Each is taken to be the likeliest item of that kind that is not yet placed.
  const checkedIn = new Set(participants.flatMap(({ kit }) => kit.owned.map(({ gear }) => gear)));
  const drawnFor = new Set(
    draws.flatMap(({ gear, kitGear, subjectId, drawerId }) => [`${gear} ${subjectId}`, `${kitGear} ${drawerId}`]),
  );
  const items = mission.rulebook?.catalogue?.items ?? [];
  const all = [...campaign.gear.values()];
  for (const { owner, name, wear } of unnamed) {
    const item = items.find((one) => one.name === name)?.id;
    const fits = (piece: Gear): boolean => (item ? piece.item === item : !items.some(({ id }) => id === piece.item));
    const likelihood = (piece: Gear): number =>
      Number(drawnFor.has(`${piece.id} ${owner}`)) * 4 +
      Number(piece.owner === owner) * 2 +
      Number(checkedIn.has(piece.id));
    const [piece] = all
      .filter((one) => fits(one) && !pieces.has(one.id))
      .sort((one, other) => likelihood(other) - likelihood(one));
    if (piece) pieces.set(piece.id, { id: piece.id, owner, item: piece.item, ...wear });
  }
  return { sheets, pieces };
}
