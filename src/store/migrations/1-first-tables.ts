/** Marks a file as this program's: "AFTM" in ASCII. */
export const APPLICATION_ID = 0x4146544d;

export const FIRST_TABLES = `
  PRAGMA application_id = ${APPLICATION_ID};

  CREATE TABLE clock (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    boot TEXT, base INTEGER NOT NULL, time INTEGER NOT NULL, era INTEGER NOT NULL, outage JSON_TEXT
  );
  INSERT INTO clock (id, base, time, era) VALUES (1, 0, 0, 0);

  CREATE TABLE missions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL, ruleset TEXT NOT NULL, phase TEXT NOT NULL, date TEXT NOT NULL, dated BOOLEAN, minutes REAL,
    sealed BOOLEAN NOT NULL, started INTEGER, ended INTEGER, rulebook JSON_TEXT
  );

  CREATE TABLE participants (
    id INTEGER PRIMARY KEY,
    mission INTEGER NOT NULL REFERENCES missions, ruleset TEXT NOT NULL, name TEXT NOT NULL, character INTEGER,
    team TEXT, status TEXT, hits INTEGER, hits_taken INTEGER, kit JSON_TEXT NOT NULL,
    UNIQUE (mission, name)
  );
  CREATE INDEX participants_by_character ON participants (character);

  CREATE TABLE journal (
    id INTEGER PRIMARY KEY,
    mission INTEGER, event TEXT NOT NULL, type TEXT NOT NULL, time INTEGER NOT NULL, arrived INTEGER NOT NULL,
    character TEXT, other TEXT,
    device TEXT, helmet TEXT, boot INTEGER, seq INTEGER, uptime INTEGER, other_helmet TEXT, sensor TEXT,
    concerns TEXT, held TEXT, provisional BOOLEAN, author TEXT, text TEXT, detail JSON_TEXT
  );
  CREATE INDEX journal_by_mission ON journal (mission);
  CREATE UNIQUE INDEX journal_by_number ON journal (helmet, boot, seq, uptime) WHERE seq IS NOT NULL;

  CREATE TABLE commands (
    id INTEGER PRIMARY KEY,
    key TEXT UNIQUE, mission INTEGER, type TEXT NOT NULL, author TEXT NOT NULL, date TEXT NOT NULL,
    fields JSON_TEXT NOT NULL, answer JSON_TEXT NOT NULL
  );

  CREATE TABLE hits (
    id INTEGER PRIMARY KEY,
    mission INTEGER NOT NULL REFERENCES missions, event TEXT NOT NULL, at REAL NOT NULL, target TEXT, shooter TEXT,
    verdict TEXT NOT NULL, effect TEXT, foul BOOLEAN NOT NULL, helmet TEXT, author TEXT
  );
  CREATE INDEX hits_by_target ON hits (mission, target);

  CREATE TABLE reports (
    id INTEGER PRIMARY KEY,
    mission INTEGER NOT NULL UNIQUE REFERENCES missions, report JSON_TEXT NOT NULL
  );

  CREATE TABLE helmets (
    id INTEGER PRIMARY KEY,
    helmet TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, password_hash TEXT NOT NULL, revoked BOOLEAN NOT NULL
  );

  CREATE TABLE helmet_boots (
    id INTEGER PRIMARY KEY,
    helmet TEXT NOT NULL, boot INTEGER NOT NULL, mission INTEGER, heard INTEGER NOT NULL, beat INTEGER,
    last_seq INTEGER NOT NULL, floor INTEGER NOT NULL, old INTEGER NOT NULL, era INTEGER NOT NULL,
    samples JSON_TEXT NOT NULL,
    UNIQUE (helmet, boot)
  );
  CREATE INDEX helmet_boots_by_mission ON helmet_boots (mission);

  CREATE TABLE passes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL, name TEXT NOT NULL, role TEXT NOT NULL, hash TEXT NOT NULL UNIQUE, date TEXT NOT NULL,
    boot TEXT, expires INTEGER
  );

  CREATE TABLE print_jobs (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL, state TEXT NOT NULL, problem TEXT, printer TEXT, number INTEGER, date TEXT NOT NULL,
    printout JSON_TEXT NOT NULL, digest TEXT NOT NULL
  );

  CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE);

  CREATE TABLE characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL, key TEXT NOT NULL UNIQUE, player INTEGER REFERENCES players,
    status TEXT NOT NULL, hits INTEGER NOT NULL, max_hits INTEGER NOT NULL,
    medical INTEGER NOT NULL, weapon_repair INTEGER NOT NULL, armour_repair INTEGER NOT NULL,
    retired BOOLEAN NOT NULL, created TEXT NOT NULL, died TEXT, fate TEXT, epitaph TEXT, biography TEXT
  );

  CREATE TABLE gear (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL REFERENCES characters, item TEXT NOT NULL, condition TEXT NOT NULL, packs INTEGER
  );
  CREATE INDEX gear_by_owner ON gear (owner);

  CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    character INTEGER NOT NULL REFERENCES characters, mission INTEGER, date TEXT NOT NULL, author TEXT NOT NULL,
    text TEXT NOT NULL, reason TEXT
  );
  CREATE INDEX history_by_character ON history (character);

  CREATE TABLE decks (
    id INTEGER PRIMARY KEY,
    mission INTEGER REFERENCES missions, hash TEXT NOT NULL, dealt INTEGER NOT NULL, revealed BOOLEAN NOT NULL,
    salt TEXT NOT NULL, cards JSON_TEXT NOT NULL
  );
  CREATE INDEX decks_by_revealed ON decks (revealed);

  CREATE TABLE draws (
    id INTEGER PRIMARY KEY,
    mission INTEGER REFERENCES missions, kind TEXT NOT NULL,
    drawer TEXT NOT NULL, drawer_id INTEGER NOT NULL REFERENCES characters,
    subject TEXT NOT NULL, subject_id INTEGER NOT NULL REFERENCES characters,
    item TEXT, gear INTEGER REFERENCES gear, kit TEXT, kit_gear INTEGER REFERENCES gear,
    cards JSON_TEXT NOT NULL, deck INTEGER REFERENCES decks, rule TEXT NOT NULL, outcome TEXT NOT NULL, tone TEXT NOT NULL,
    before JSON_TEXT, after JSON_TEXT, struck BOOLEAN NOT NULL, corrections JSON_TEXT,
    author TEXT NOT NULL, date TEXT NOT NULL
  );
  CREATE INDEX draws_by_mission ON draws (mission);
  CREATE INDEX draws_by_subject ON draws (subject_id);
  CREATE INDEX draws_by_drawer ON draws (drawer_id);
  CREATE INDEX draws_by_deck ON draws (deck);
  `;
