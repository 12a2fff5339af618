/** The tables by which a lost commit is noticed, a phone is waited for, and a hit with no number is stored once. */
export const SAFEGUARDS = `
  CREATE TABLE progress (id INTEGER PRIMARY KEY CHECK (id = 1), commits INTEGER NOT NULL, moment TEXT NOT NULL, entry INTEGER NOT NULL);
  INSERT INTO progress VALUES (1, 0, 'where it stood when this version first opened it', (SELECT coalesce(max(id), 0) FROM journal));

  CREATE TABLE waiting_taken (id INTEGER PRIMARY KEY CHECK (id = 1), key TEXT NOT NULL);

  CREATE TABLE phones (
    id INTEGER PRIMARY KEY REFERENCES passes ON DELETE CASCADE,
    name TEXT NOT NULL, mission INTEGER NOT NULL
  );

  CREATE TABLE broker_deliveries (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL, unconfirmed BOOLEAN NOT NULL, earliest INTEGER
  );
`;
