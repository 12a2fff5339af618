import type { Database } from "better-sqlite3";
import { type Campaign, type Character, type Draw, endingOf, type Gear } from "./aftermath-slips.ts";
import {
  type Health,
  type Log,
  type Mission,
  type Participant,
  type Placing,
  reserveIds,
  select,
  type Wear,
} from "./rows.ts";

// Schema 2 kept each draw and each mission's outcome, but trades and adjustments only in words. So the log is written
// from those facts, and wherever they do not lead to what is known to have followed, one entry sets the difference.

const healthOf = ({ status, hits, maxHits }: Health): Health => ({ status, hits, maxHits });
const sheetOf = (one: Character): object => ({ ...healthOf(one), fate: one.fate, died: one.died });
const wearOf = ({ condition, packs }: Wear): Wear => ({ condition, packs });
const same = (one: object, other: object): boolean => JSON.stringify(one) === JSON.stringify(other);

/** Writes entries while following what they fold to. A row is created as it is first met. */
class Writer {
  readonly characters = new Map<number, Character & { damagedIn?: number }>();
  readonly gear = new Map<number, Gear>();
  readonly log: Log;
  readonly #db: Database;
  readonly #today: Campaign;

  constructor(db: Database, log: Log, today: Campaign) {
    [this.#db, this.log, this.#today] = [db, log, today];
  }

  character(id: number, first?: object): Character {
    if (!this.characters.has(id)) {
      const row = { ...(this.#today.characters.get(id) as Character), ...first };
      this.log("characters", id, { type: "created", row }, { place: 0 });
      this.characters.set(id, row);
    }
    return this.characters.get(id) as Character;
  }

  piece(id: number, first?: object): Gear {
    if (!this.gear.has(id)) {
      const row = { ...(this.#today.gear.get(id) as Gear), ...first };
      this.log("gear", id, { type: "created", row }, { place: 0 });
      this.gear.set(id, row);
    }
    return this.gear.get(id) as Gear;
  }

  bringCharacterTo(id: number, wanted: Health & Partial<Character>, at: Placing): void {
    const row = this.character(id);
    const death =
      wanted.status === "dead"
        ? { fate: wanted.fate ?? row.fate, died: wanted.died ?? row.died }
        : { fate: undefined, died: undefined };
    const target = { ...row, ...healthOf(wanted), ...death };
    if (same(sheetOf(row), sheetOf(target))) return;
    const onlyMaximum = at.mission !== undefined && same(sheetOf({ ...row, maxHits: wanted.maxHits }), sheetOf(target));
    const health = onlyMaximum ? { maxHits: wanted.maxHits } : healthOf(wanted);
    this.log("characters", id, { type: "adjusted", health, ...death }, at);
    Object.assign(row, target);
  }

  bringPieceTo(id: number, wanted: Wear & { owner?: number }, at: Placing): void {
    const row = this.piece(id, wanted);
    const { owner = row.owner, condition, packs = 0 } = wanted;
    if (owner !== row.owner) this.log("gear", id, { type: "handed", to: owner }, { ...at, character: row.owner });
    if (condition !== row.condition) this.log("gear", id, { type: "set", fields: { condition } }, at);
    if (packs !== (row.packs ?? 0)) this.log("gear", id, { type: "packs", more: packs - (row.packs ?? 0) }, at);
    Object.assign(row, { owner, ...wearOf(wanted) });
  }

  draw(draw: Draw, at: Placing, mission?: Mission, died = draw.date): void {
    const {
      rule,
      before,
      after,
      outcome: _outcome,
      tone: _tone,
      ...facts
    } = draw as Draw & Record<"outcome" | "tone", string>;
    const { kind, gear, subjectId } = draw;
    const terms = {
      failsOn: kind === "armour" || kind === "weapon" ? (/on (\w+) or higher/.exec(rule)?.[1] ?? "A") : undefined,
      aceEmptiesAmmo: kind === "ammo" ? rule.endsWith("or higher") : undefined,
      aceFillsNewMaximum: kind === "heal" ? mission?.rulebook?.rules.aceFillsNewMaximum : undefined,
      after: kind === "heal" ? { name: mission?.name, date: died } : undefined,
      purpose: kind === "skill" ? rule : undefined,
    };
    if (before && gear !== undefined) this.bringPieceTo(gear, wearOf(before), at);
    else if (before) this.bringCharacterTo(subjectId, healthOf(before), at);
    const row = gear === undefined ? this.character(subjectId) : this.piece(gear);
    const stamp = { ...at, author: draw.author, date: draw.date };
    const entry = this.log(
      gear === undefined ? "characters" : "gear",
      row.id,
      { type: "draw", draw: facts, terms },
      stamp,
    );
    this.#db.prepare("UPDATE draws SET entry = ? WHERE id = ?").run(entry, draw.id);
    if (kind === "heal" && after?.status === "dead" && before?.status !== "dead") {
      const cards = draw.cards.join(" ").replace(/[SHDC]/g, (suit) => "♠♥♦♣".charAt("SHDC".indexOf(suit)));
      Object.assign(row, { fate: `Died under ${draw.drawer}'s care after ${mission?.name}, on ${cards}.`, died });
    }
    Object.assign(row, after);
    if (draw.kitGear === undefined || draw.struck || !this.usedUp(draw)) return;
    this.piece(draw.kitGear, { condition: "ok" }).condition = "used-up";
    this.log("gear", draw.kitGear, { type: "used", draw: draw.id }, stamp);
  }

  usedUp({ kitGear }: Draw): boolean {
    return this.#today.gear.get(kitGear ?? 0)?.condition === "used-up";
  }
}

function logMission(db: Database, writer: Writer, mission: Mission, draws: Draw[], today: Campaign, now: number): void {
  const { id, start = 0, end } = mission;
  const participants = select<Participant>(
    db,
    "SELECT * FROM participants WHERE mission = ? AND character IS NOT NULL",
    id,
  );
  const { sheets, pieces } = endingOf(db, mission, participants, draws, today);
  const atStart = { place: start, mission: id };
  const later = { place: end === undefined ? Math.max(start + 1, now) : end + 1, mission: id };
  const before = { place: start };

  for (const [character, sheet] of sheets) {
    const kit = participants.find((one) => one.character === character)?.kit;
    const treated = draws.find(({ kind, subjectId }) => kind === "heal" && subjectId === character)?.before;
    const health = kit ? { status: "up", hits: kit.hits, maxHits: kit.maxHits } : treated;
    const row = health ? { ...sheet, ...healthOf(health), fate: undefined, died: undefined } : sheet;
    writer.character(character, sheetOf(row));
    writer.bringCharacterTo(character, row, before);
    writer.log(
      "characters",
      character,
      { type: "snapshot", row: { ...row, biography: undefined }, played: !!kit },
      atStart,
    );
  }

  const found = new Map<number, Gear & { played?: boolean }>();
  for (const { character: owner = 0, kit } of participants)
    for (const { gear, ...piece } of kit.owned)
      if (!found.has(gear)) found.set(gear, { id: gear, owner, ...piece, played: true });
  for (const draw of draws) {
    const itemOf = (gear: number): string => today.gear.get(gear)?.item ?? "";
    const { gear, kitGear, before: wear } = draw;
    if (gear !== undefined && wear && !found.has(gear))
      found.set(gear, { id: gear, owner: draw.subjectId, item: itemOf(gear), ...wearOf(wear) });
    if (kitGear !== undefined && !found.has(kitGear))
      found.set(kitGear, { id: kitGear, owner: draw.drawerId, item: itemOf(kitGear), condition: "ok" });
  }
  for (const piece of pieces.values()) if (!found.has(piece.id)) found.set(piece.id, piece);
  for (const { played = false, ...row } of found.values()) {
    // What a player owned only afterwards came from somebody who is not on the record, which owner 0 stands for.
    const gained = !played && participants.some(({ character }) => character === row.owner);
    writer.bringPieceTo(row.id, row, before);
    writer.log("gear", row.id, { type: "snapshot", row: gained ? { ...row, owner: 0 } : row, played }, atStart);
    if (gained)
      writer.log(
        "gear",
        row.id,
        { type: "handed", to: row.owner },
        { ...later, place: Math.max(later.place, start + 1) },
      );
  }

  for (const { character = 0, status = "up", hits = 0, kit } of end === undefined ? [] : participants) {
    const { fate, died } =
      status === "dead" ? (sheets.get(character) as Character) : { fate: undefined, died: undefined };
    const [health, damaged] = [{ status, hits, maxHits: kit.maxHits }, hits < kit.hits];
    writer.log(
      "characters",
      character,
      { type: "outcome", mission: id, health, damaged, fate, died },
      { place: end ?? 0, mission: id },
    );
    Object.assign(writer.character(character), health, { fate, died, damagedIn: damaged ? id : undefined });
  }
  for (const draw of draws) writer.draw(draw, later, mission, sheets.get(draw.subjectId)?.died);

  for (const [character, sheet] of sheets) writer.bringCharacterTo(character, sheet, later);
  for (const piece of found.keys()) {
    const row = writer.piece(piece);
    const kept = pieces.get(piece) ?? (mission.phase === "closed" ? undefined : today.gear.get(piece));
    const isOwned = row.condition === "ok" || row.condition === "broken";
    if (kept) writer.bringPieceTo(piece, kept, later);
    else if (isOwned && sheets.has(row.owner)) writer.bringPieceTo(piece, { ...row, owner: 0 }, later);
  }
}

export function logAftermath(db: Database, log: Log, missions: Mission[], now: number): void {
  const byId = <Row extends { id: number }>(table: string): Map<number, Row> =>
    new Map(select<Row>(db, `SELECT * FROM ${table} ORDER BY id`).map((row) => [row.id, row]));
  const players = byId<{ id: number; name: string }>("players");
  const today: Campaign = {
    characters: byId("characters"),
    gear: byId("gear"),
    players: new Map([...players.values()].map(({ name, id }) => [name, id])),
  };
  for (const row of players.values()) log("players", row.id, { type: "created", row }, { place: 0 });
  for (const row of byId<{ id: number; mission?: number }>("history").values())
    log("history", row.id, { type: "created", row }, { place: 0 });

  // The record of commands tells between which two missions a draw was made.
  const sent = (sql: string): Map<number, number> => new Map(db.prepare(sql).raw().all() as [number, number][]);
  const started = sent("SELECT mission, id FROM commands WHERE type = 'mission.start'");
  const drawn = sent("SELECT answer ->> '$.draws[0].id', id FROM commands WHERE type IN ('repair', 'skill.draw')");
  let between = select<Draw>(db, "SELECT * FROM draws WHERE mission IS NULL ORDER BY id");

  const writer = new Writer(db, log, today);
  for (const mission of missions) {
    const earlier = between.filter(({ id }) => (drawn.get(id) ?? 0) < (started.get(mission.id) ?? 0));
    between = between.filter((draw) => !earlier.includes(draw));
    for (const draw of earlier) writer.draw(draw, { place: mission.start ?? 0 });
    logMission(
      db,
      writer,
      mission,
      select<Draw>(db, "SELECT * FROM draws WHERE mission = ? ORDER BY id", mission.id),
      today,
      now,
    );
  }
  for (const draw of between) writer.draw(draw, { place: now });

  for (const character of today.characters.values()) writer.bringCharacterTo(character.id, character, { place: now });
  for (const piece of today.gear.values()) writer.bringPieceTo(piece.id, piece, { place: now });
  const markDamaged = db.prepare("UPDATE characters SET damaged_in = ? WHERE id = ?");
  for (const { id, damagedIn = null } of writer.characters.values()) markDamaged.run(damagedIn, id);
  for (const table of ["characters", "gear"]) reserveIds(db, log, table);
}
