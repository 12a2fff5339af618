import type { Database } from "better-sqlite3";
import { logAftermath } from "./aftermath-log.ts";
import { upgradeClocks } from "./clocks.ts";
import { upgradeJournal } from "./journal.ts";
import { logLaffs } from "./laffs-log.ts";
import { logOf, type Mission, select } from "./rows.ts";
import { SAFEGUARDS } from "./safeguards.ts";

const NEW_TABLES = `
  CREATE TABLE campaign_log (
    id INTEGER PRIMARY KEY,
    target TEXT NOT NULL, row INTEGER NOT NULL, type TEXT NOT NULL, change JSON_TEXT NOT NULL,
    place INTEGER NOT NULL, replaces INTEGER REFERENCES campaign_log, mission INTEGER, amends BOOLEAN NOT NULL,
    character INTEGER, author TEXT NOT NULL, date TEXT NOT NULL, reason TEXT
  );
  CREATE INDEX campaign_log_by_row ON campaign_log (target, row, place);
  CREATE INDEX campaign_log_by_type ON campaign_log (target, row, type);
  CREATE INDEX campaign_log_by_mission ON campaign_log (mission);
  CREATE INDEX campaign_log_by_mission_row ON campaign_log (mission, target, row);
  CREATE INDEX campaign_log_by_character ON campaign_log (target, character);

  CREATE TABLE searches (
    id INTEGER PRIMARY KEY,
    mission INTEGER NOT NULL, name TEXT NOT NULL, author TEXT NOT NULL, time INTEGER NOT NULL
  );

  CREATE TABLE missing (
    id INTEGER PRIMARY KEY,
    mission INTEGER NOT NULL REFERENCES missions, mission_name TEXT NOT NULL, date TEXT NOT NULL,
    ruleset TEXT NOT NULL, name TEXT NOT NULL, character INTEGER
  );

  ALTER TABLE journal ADD COLUMN amended TEXT;
  ALTER TABLE characters ADD COLUMN damaged_in INTEGER;
  ALTER TABLE participants ADD COLUMN hits_before INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE draws ADD COLUMN entry INTEGER;
  ALTER TABLE draws ADD COLUMN shuffled BOOLEAN;
  CREATE INDEX draws_by_gear ON draws (gear);
  CREATE INDEX history_by_mission ON history (mission);

  UPDATE participants SET hits_before = coalesce(kit ->> 'hits', 0);
`;

/** A report gains each character's id, by which its links go. */
const REPORTS = `
  UPDATE reports SET report = json_set(report,
    '$.checksOwed', coalesce(report ->> '$.game.checksOwed', 0),
    '$.participants', json((
      SELECT json_group_array(json_patch(value, json_object('id', (
        SELECT character FROM participants WHERE mission = reports.mission AND name = value ->> 'name'
      )))) FROM json_each(report, '$.participants')
    ))
  );

  CREATE TABLE new_reports (
    id INTEGER PRIMARY KEY,
    mission INTEGER NOT NULL UNIQUE REFERENCES missions, unfinished BOOLEAN NOT NULL, report JSON_TEXT NOT NULL
  );
  INSERT INTO new_reports
    SELECT id, mission, json_array_length(report, '$.held') + (report ->> 'checksOwed') > 0, report FROM reports;
  DROP TABLE reports;
  ALTER TABLE new_reports RENAME TO reports;
  CREATE INDEX reports_by_unfinished ON reports (unfinished);
`;

const NO_SECOND_TRUTH = `
  ALTER TABLE missions DROP COLUMN phase;
  ALTER TABLE missions DROP COLUMN sealed;
  ALTER TABLE participants DROP COLUMN kit;
  CREATE INDEX missions_by_end ON missions (ended);
`;

const appendOnly = (table: string): string =>
  ["UPDATE", "DELETE"]
    .map(
      (verb) => `CREATE TRIGGER ${table}_no_${verb.toLowerCase()} BEFORE ${verb} ON ${table}
        BEGIN SELECT raise(ABORT, '${table} is only ever added to'); END;`,
    )
    .join("\n");

/** A card drawn after a false start stays on the record, even if its mission is then cancelled. */
function outliveMission(db: Database, table: string): void {
  const [created = "", ...indexes] = db
    .prepare("SELECT sql FROM sqlite_schema WHERE tbl_name = ? ORDER BY type DESC")
    .pluck()
    .all(table) as string[];
  db.exec(created.replace(table, `new_${table}`).replace(" REFERENCES missions", ""));
  db.exec(
    `INSERT INTO new_${table} SELECT * FROM ${table}; DROP TABLE ${table}; ALTER TABLE new_${table} RENAME TO ${table}`,
  );
  for (const index of indexes) db.exec(index);
}

/** Schema 3: the campaign gets a log of which its tables are the fold, and check-ins and the close join the journal. */
export function toOneRecord(db: Database): void {
  db.exec(NEW_TABLES);
  upgradeClocks(db);
  const missions = select<Mission>(db, "SELECT * FROM missions ORDER BY id");
  upgradeJournal(db, missions);
  const now = (db.prepare("SELECT coalesce(max(id), 0) FROM journal").pluck().get() as number) + 1;
  const played = (game: string): Mission[] => missions.filter(({ ruleset, start }) => ruleset === game && start);
  logAftermath(db, logOf(db), played("aftermath"), now);
  logLaffs(db, logOf(db), played("laffs"), now);
  db.exec(REPORTS + NO_SECOND_TRUTH + appendOnly("campaign_log") + appendOnly("journal"));
  for (const table of ["decks", "draws"]) outliveMission(db, table);
  db.exec(SAFEGUARDS);
}
