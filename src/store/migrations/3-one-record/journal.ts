import type { Database } from "better-sqlite3";
import { type Mission, type Participant, select } from "./rows.ts";

interface Entry {
  id: number;
  event: string;
  type: string;
  time: number;
  arrived: number;
  helmet?: string;
  detail?: { gun?: number };
}

/** Each participant's latest check-in becomes a `join`, with the team and loadout that their row held. */
function checkIns(db: Database): void {
  const update = db.prepare("UPDATE journal SET type = 'join', detail = ? WHERE id = ?");
  const all = select<Entry & { mission: number; character: string }>(
    db,
    "SELECT * FROM journal WHERE type = 'assign' AND detail ->> 'joins' ORDER BY id",
  );
  const latest = new Map(all.map((entry) => [`${entry.mission} ${entry.character}`, entry]));
  for (const { mission, name, character, team, kit } of select<Participant>(db, "SELECT * FROM participants")) {
    const { id, detail } = latest.get(`${mission} ${name}`) as Entry;
    update.run(JSON.stringify({ character, team, gun: detail?.gun, loadout: { ...kit, owned: undefined } }), id);
  }
  // Voiding a check-in only took its helmet away. The player stayed in the mission, and must still.
  db.exec(`
    UPDATE journal SET type = 'assign', concerns = NULL, detail = NULL,
      (character, time) = (SELECT character, time FROM journal AS voided WHERE voided.mission = journal.mission AND voided.event = journal.concerns)
    WHERE type = 'void' AND (mission, concerns) IN (SELECT mission, event FROM journal WHERE type = 'join')
  `);
}

/** A late hit that waited on a later mission, or on one that was cancelled, now waits on its own. */
function lateHits(db: Database): void {
  const waiting = select<Entry & { own?: number; started: number; paused: number }>(
    db,
    `SELECT hit.*, missions.id AS own, started, (
       SELECT coalesce(sum(iif(type = 'resume', time, -time)), 0) FROM journal
       WHERE mission = missions.id AND type IN ('pause', 'resume') AND time <= hit.time
     ) AS paused
     FROM journal AS hit JOIN missions ON hit.time BETWEEN started AND ended
     WHERE held = 'earlier-mission' AND event NOT IN (SELECT concerns FROM journal WHERE type = 'dismiss')`,
  );
  for (const { id, event, own, time, started, paused, helmet } of waiting) {
    db.prepare("UPDATE journal SET mission = ? WHERE id = ?").run(own, id);
    // Inside a pause, the sum lacks the resumption, and the hit's own time stands in for it.
    const at = (time - started - (paused < 0 ? paused + time : paused)) / 1000;
    const effect = "held: it came after the aftermath had begun";
    const line = {
      event,
      type: "hit",
      at,
      text: `Helmet ${helmet} is hit`,
      effect,
      verdict: "held",
      ruling: "held",
      helmet,
      voidable: false,
    };
    db.prepare("UPDATE reports SET report = json_insert(report, '$.held[#]', json(?)) WHERE mission = ?").run(
      JSON.stringify(line),
      own,
    );
  }
  db.exec("UPDATE journal SET held = 'after-first-card' WHERE held = 'earlier-mission'");
}

/** Also notes on each mission which entries are its start and its end. */
export function upgradeJournal(db: Database, missions: Mission[]): void {
  checkIns(db);
  lateHits(db);
  const last = select<Entry>(db, "SELECT * FROM journal ORDER BY id DESC LIMIT 1")[0] ?? { id: 0, arrived: 0 };
  const insert = db.prepare("INSERT INTO journal (id, mission, event, type, time, arrived) VALUES (?, ?, ?, ?, ?, ?)");
  const latest = db.prepare("SELECT max(id) FROM journal WHERE mission = ? AND type = ?").pluck();
  let id = last.id;
  for (const mission of missions) {
    const ended = mission.phase === "aftermath" || mission.phase === "closed";
    mission.start = (latest.get(mission.id, "start") as number | null) ?? undefined;
    mission.end = ended ? (latest.get(mission.id, "end") as number) : undefined;
    const type = mission.phase === "closed" ? "close" : "seal";
    if (mission.sealed) insert.run(++id, mission.id, `#${id}`, type, last.arrived, last.arrived);
  }
}
