/** The codes that open players' own pages, what they propose there, and whether the display shows a mission's score. */
export const PLAYERS = `
  ALTER TABLE passes ADD COLUMN player INTEGER;
  ALTER TABLE passes ADD COLUMN secret TEXT;
  CREATE INDEX passes_by_player ON passes (player);
  CREATE INDEX characters_by_player ON characters (player);

  CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL, character INTEGER, date TEXT NOT NULL, draft JSON_TEXT NOT NULL, declined TEXT
  );

  ALTER TABLE missions ADD COLUMN score_shown BOOLEAN;
`;
