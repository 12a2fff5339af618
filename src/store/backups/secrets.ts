import type { Database } from "better-sqlite3";

/** The hashes of the decks whose order nobody may know yet. */
export function secretDecks(live: Database): string[] {
  return live.prepare("SELECT hash FROM decks WHERE revealed = 0").pluck().all() as string[];
}

/** The campaign says what is secret, not the backup: after a restore, a deck that a backup shows open is in use again. */
export function holdsAny(backup: Database, secrets: string[]): boolean {
  return secrets.some((hash) => backup.prepare("SELECT 1 FROM decks WHERE hash = ?").get(hash) !== undefined);
}
