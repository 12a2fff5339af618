import type { Database } from "better-sqlite3";
import { type Log, type Mission, type Participant, reserveIds, select } from "./rows.ts";

interface Shape {
  status: string;
  turns?: number;
  hitPoints?: number;
}

interface Character extends Shape {
  id: number;
  key?: string;
}

interface Roll {
  id: number;
  asked: { side?: { score: number } };
  dice: number[];
  blow?: { victim: number; before: Shape; after: Shape } | { mission: number; event: string };
}

const shapeOf = ({ status, turns, hitPoints }: Shape): object => ({
  status,
  turns: turns ?? null,
  hitPoints: hitPoints ?? null,
});

/** The change that takes a sheet from before a blow to after it. */
function changeOf({ asked, dice: [die = 0] }: Roll, before: Shape, after: Shape): Parameters<Log>[2] {
  const lost = (before.hitPoints ?? 0) - (after.hitPoints ?? 0);
  if (!asked.side || lost <= 0) return { type: "set", fields: shapeOf(after) };
  // The last blow may have had more force than there were hit points left to take.
  const force = after.hitPoints === 0 ? Math.max(lost, asked.side.score - die) : lost;
  return { type: "attacked", blow: { moves: force, die: 0, margin: 0 } };
}

export function logLaffs(db: Database, log: Log, missions: Mission[], now: number): void {
  const characters = new Map(select<Character>(db, "SELECT * FROM laffs_characters").map((row) => [row.id, row]));
  for (const row of characters.values()) log("laffs_characters", row.id, { type: "created", row }, { place: 0 });
  reserveIds(db, log, "laffs_characters");
  for (const row of select<{ id: number }>(db, "SELECT * FROM laffs_stage"))
    log("laffs_stage", row.id, { type: "created", row }, { place: 0 });

  for (const { id: mission, start = 0 } of missions) {
    const [stored] = select<{ report: { game: { sheets: Character[] } } }>(
      db,
      "SELECT report FROM reports WHERE mission = ?",
      mission,
    );
    const sheets =
      stored?.report.game.sheets ??
      select<Participant>(db, "SELECT * FROM participants WHERE mission = ?", mission).flatMap(
        ({ character }) => characters.get(character ?? 0) ?? [],
      );
    for (const sheet of sheets)
      log(
        "laffs_characters",
        sheet.id,
        { type: "snapshot", row: { key: "", ...sheet }, played: false },
        { place: start, mission },
      );
  }

  // Each blow at the table gets an entry, so that its roll can still be overruled. Whatever came between two is set.
  const shapes = new Map<number, Shape>(characters);
  const bringTo = (id: number, shape: Shape): void => {
    const differs = JSON.stringify(shapeOf(shapes.get(id) as Shape)) !== JSON.stringify(shapeOf(shape));
    if (differs) log("laffs_characters", id, { type: "set", fields: shapeOf(shape) }, { place: now });
  };
  const update = db.prepare("UPDATE laffs_rolls SET blow = ? WHERE id = ?");
  for (const roll of select<Roll>(db, "SELECT * FROM laffs_rolls ORDER BY id")) {
    let blow: object | undefined = roll.blow;
    if (roll.blow && "victim" in roll.blow) {
      const { victim, before, after } = roll.blow;
      blow = undefined;
      if (characters.has(victim)) {
        bringTo(victim, before);
        blow = { victim, entry: log("laffs_characters", victim, changeOf(roll, before, after), { place: now }) };
        shapes.set(victim, after);
      }
      update.run(blow ? JSON.stringify(blow) : null, roll.id);
    }
    log("laffs_rolls", roll.id, { type: "created", row: { ...roll, blow } }, { place: 0 });
  }
  for (const character of characters.values()) bringTo(character.id, character);
}
