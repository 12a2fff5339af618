import { foldMission } from "../campaign-log/fold.ts";
import type { Records } from "../records.ts";
import { refuse } from "../refusal.ts";
import { nameKey } from "../words.ts";
import type { AftermathContext } from "./campaign.ts";
import { rowIn } from "./mission-record.ts";
import type { Character, Player } from "./rows.ts";
import { CHARACTERS, characters, PLAYERS, players } from "./tables.ts";

export function requirePlayer(records: Records, name: string): Player {
  return (
    players(records).find({ key: nameKey(name) }) ?? refuse("unknown-player", `There is no player called ${name}.`)
  );
}

/** The player who is acting on their own page. One who has been merged into another is gone. */
export function actingPlayer({ records, player = 0 }: AftermathContext): Player {
  return (
    players(records).find({ id: player }) ??
    refuse("unknown-player", "This code is of a player who is no longer listed. Ask a marshal for a new one.")
  );
}

/** The refusal is the same whether or not the character exists, so that it tells a player nothing. */
export function ownCharacter(context: AftermathContext, name: string): Character {
  return (
    characters(context.records).find({ key: nameKey(name), player: actingPlayer(context).id }) ??
    refuse("forbidden", "That is not one of your characters.")
  );
}

/** A player with no character is on no screen, so their code must not wait for the next person of that name. */
export function forgetIfIdle({ records, log }: AftermathContext, player?: number): void {
  if (player !== undefined && !characters(records).find({ player })) log.add(PLAYERS, player, { type: "deleted" });
}

/** Who played a character in a mission, if the character is still theirs. */
export function playerSince(records: Records, character: number, mission: number): Player | undefined {
  const then = rowIn(foldMission(records, CHARACTERS, { mission, row: character }).get(character))?.player;
  return then !== undefined && characters(records).find({ id: character, player: then })
    ? players(records).find({ id: then })
    : undefined;
}
