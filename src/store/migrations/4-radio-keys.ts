/** A helmet on a shared radio has an address and a key. The daemon signs with the key, so it cannot be a hash. */
export const RADIO_KEYS = `
  ALTER TABLE helmets ADD COLUMN address INTEGER;
  ALTER TABLE helmets ADD COLUMN key TEXT;
`;
