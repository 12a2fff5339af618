/** The tables by which a lost commit is noticed, and a hit that has no number is stored once. */
export const SAFEGUARDS = `
  CREATE TABLE progress (id INTEGER PRIMARY KEY CHECK (id = 1), commits INTEGER NOT NULL, moment TEXT NOT NULL);
  INSERT INTO progress VALUES (1, 0, 'where it stood when this version first opened it');

  CREATE TABLE waiting_taken (id INTEGER PRIMARY KEY CHECK (id = 1), key TEXT NOT NULL);

  CREATE TABLE broker_deliveries (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL, unconfirmed BOOLEAN NOT NULL, earliest INTEGER
  );
`;
