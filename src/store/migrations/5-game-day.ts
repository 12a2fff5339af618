/** Practice and paper missions, a mission's own house rules, and missions that are prepared beforehand. */
export const GAME_DAY = `
  ALTER TABLE missions ADD COLUMN practice BOOLEAN;
  ALTER TABLE missions ADD COLUMN paper BOOLEAN;
  ALTER TABLE missions ADD COLUMN rules JSON_TEXT;

  CREATE TABLE plans (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, plan JSON_TEXT NOT NULL);
`;
