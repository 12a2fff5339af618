/** The club's settings, its goods, and its own columns of the roster. */
export const CLUB = `
  CREATE TABLE settings (
    id INTEGER PRIMARY KEY,
    date TEXT NOT NULL, author TEXT NOT NULL, reason TEXT,
    change JSON_TEXT NOT NULL, chosen JSON_TEXT NOT NULL, from_config JSON_TEXT NOT NULL
  );

  CREATE TABLE goods (
    id INTEGER PRIMARY KEY,
    owner INTEGER REFERENCES characters, name TEXT NOT NULL, key TEXT NOT NULL, count INTEGER NOT NULL
  );
  CREATE INDEX goods_by_owner ON goods (owner);
  CREATE INDEX goods_by_key ON goods (key);

  CREATE TABLE roster_columns (id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE, shared BOOLEAN NOT NULL);

  CREATE TABLE roster_cells (
    id INTEGER PRIMARY KEY,
    character INTEGER NOT NULL REFERENCES characters, heading INTEGER NOT NULL REFERENCES roster_columns, text TEXT NOT NULL,
    UNIQUE (character, heading)
  );
`;
