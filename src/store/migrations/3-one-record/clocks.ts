import type { Database } from "better-sqlite3";

/** A boot's one clock becomes its first segment, and each start of the field clock begins an era. */
export function upgradeClocks(db: Database): void {
  db.exec(`
    ALTER TABLE journal ADD COLUMN series INTEGER;
    ALTER TABLE journal ADD COLUMN segment INTEGER;
    ALTER TABLE helmets ADD COLUMN restored INTEGER;
    ALTER TABLE clock ADD COLUMN breaks JSON_TEXT NOT NULL DEFAULT '[]';

    -- After a reboot that is still being measured, the samples taken since then belong to a new era.
    UPDATE helmet_boots SET era = era + 1
    WHERE era = (SELECT era FROM clock)
      AND (samples ->> '$[#-1][0]') + (samples ->> '$[#-1][1]') > (SELECT outage ->> 'since' FROM clock);
    UPDATE clock SET
      era = era + 1,
      breaks = json_array(json_object('at', outage ->> 'since', 'known', json(iif(outage ->> 'gap' > 0, 'true', 'false')))),
      outage = json_set(outage, '$.era', era, '$.source', iif(outage ->> 'gap' > 0, 'referee', 'nobody'))
    WHERE outage IS NOT NULL;

    CREATE TABLE new_helmet_boots (
      id INTEGER PRIMARY KEY,
      helmet TEXT NOT NULL, boot INTEGER NOT NULL, series INTEGER NOT NULL, mission INTEGER, beat INTEGER,
      last_seq INTEGER NOT NULL, floor INTEGER NOT NULL, old INTEGER NOT NULL, segments JSON_TEXT NOT NULL,
      UNIQUE (helmet, boot, series)
    );
    INSERT INTO new_helmet_boots
      SELECT id, helmet, boot, 0, mission, beat, last_seq, floor, old, iif(samples = '[]', '[]', json_array(json_object(
        'no', 0, 'era', era, 'samples', json(samples), 'confirmed', json('true'), 'heard', json_array_length(samples),
        'firstUptime', samples ->> '$[0][0]', 'uptime', samples ->> '$[#-1][0]',
        'first', (samples ->> '$[0][0]') + (samples ->> '$[0][1]'),
        'last', (samples ->> '$[#-1][0]') + (samples ->> '$[#-1][1]'),
        'spread', 0, 'mark', json_object('seq', last_seq, 'uptime', 0)
      ))) FROM helmet_boots;
    DROP TABLE helmet_boots;
    ALTER TABLE new_helmet_boots RENAME TO helmet_boots;
    CREATE INDEX helmet_boots_by_mission ON helmet_boots (mission);
  `);
}
