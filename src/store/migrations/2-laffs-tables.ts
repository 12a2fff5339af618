export const LAFFS_TABLES = `
  CREATE TABLE laffs_characters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL, key TEXT NOT NULL UNIQUE, player TEXT, concept TEXT,
    moves INTEGER NOT NULL, brains INTEGER NOT NULL, personality INTEGER NOT NULL, raises JSON_TEXT NOT NULL, skill TEXT,
    foibles JSON_TEXT NOT NULL, equipment JSON_TEXT NOT NULL, happy_points INTEGER NOT NULL,
    status TEXT NOT NULL, turns INTEGER, foe BOOLEAN NOT NULL, hit_points INTEGER, max_hit_points INTEGER,
    farewell TEXT, created TEXT NOT NULL
  );

  CREATE TABLE laffs_rolls (
    id INTEGER PRIMARY KEY,
    text TEXT NOT NULL, dice JSON_TEXT NOT NULL, margin INTEGER, entered BOOLEAN NOT NULL, secret BOOLEAN NOT NULL,
    asked JSON_TEXT NOT NULL, blow JSON_TEXT, overruled JSON_TEXT, author TEXT NOT NULL, date TEXT NOT NULL
  );

  CREATE TABLE laffs_stage (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    tables JSON_TEXT NOT NULL, lineup JSON_TEXT NOT NULL, turn INTEGER NOT NULL, acting INTEGER
  );
  `;
