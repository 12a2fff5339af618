import { setTimeout as sleep } from "node:timers/promises";
import { contextFor } from "../referee/missions/context.ts";
import type { RosterOutcome } from "../referee/ports/campaign-files.ts";
import { rolledBack } from "../referee/queue/dry-run.ts";
import { type Actor, execute } from "../referee/queue/execute.ts";
import type { Referee } from "../referee/referee.ts";
import type { AftermathCharacter } from "../rules/aftermath/views.ts";
import { GAMES } from "../rules/games.ts";
import { Refusal, refuse } from "../rules/refusal.ts";
import { nameKey } from "../rules/words.ts";
import { quoted } from "./roster-cells.ts";
import type { Recruit, Roster } from "./roster-file.ts";

const MAX_FAULTS = 200;
/** Hits wait for one transaction of an import, so it takes no more rows after this long. */
const TRANSACTION_MS = { inPlay: 5, otherwise: 40 };
/** Long enough for a hit to be read and stored, or for a daemon that waits for the write lock to take it. */
const BETWEEN_TRANSACTIONS_MS = 12;

export interface Importing {
  referee: Referee;
  actor: Actor;
  /** Runs `work` as one transaction. */
  transaction(work: () => void): unknown;
}

/** What has become of the rows so far. */
interface Tally extends RosterOutcome<AftermathCharacter> {
  faults: string[];
}

const placeOf = ({ place, name }: Recruit): string => `${place}${name ? ` (${quoted(name)})` : ""}`;

/** Leaves out a row that repeats another, and finds fault with one that only shares its name. */
function withoutRepeats(recruits: Recruit[], warnings: string[]): Recruit[] {
  const seen = new Map<string, Recruit>();
  const rest = ({ fields }: Recruit): string => JSON.stringify({ ...fields, name: undefined });
  return recruits.flatMap((recruit) => {
    const key = nameKey(recruit.name ?? "");
    const twin = key ? seen.get(key) : undefined;
    if (!twin) seen.set(key, recruit);
    else if (rest(twin) === rest(recruit)) {
      warnings.push(`Read once: ${placeOf(recruit)} repeats ${twin.place}.`);
      return [];
    }
    const clash = twin ? [`${twin.place} has the same name. Rename one, or delete one.`] : [];
    return { ...recruit, faults: [...recruit.faults, ...clash] };
  });
}

function add({ referee, actor }: Importing, recruit: Recruit, tally: Tally): void {
  const [[game], { store }, { name = "", fields }] = [GAMES, referee, recruit];
  const named = (): AftermathCharacter | undefined =>
    game.characters(contextFor(referee, game), [game.idOf(store, name) ?? 0])[0] as AftermathCharacter | undefined;
  const [known, faults] = [named(), [...recruit.faults]];
  if (known) tally.already.push(known.name);
  try {
    if (!known && faults.length === 0) {
      store.atomically(() => execute(referee, { ...fields, type: "character.create", id: undefined }, actor));
      tally.added.push(named() as AftermathCharacter);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    faults.push(...(error.reasons.length > 0 ? error.reasons : [error.message]));
  }
  tally.faults.push(...faults.map((fault) => `In ${placeOf(recruit)}: ${fault}`));
}

async function addAll(importing: Importing, recruits: Recruit[], keep: boolean): Promise<Tally> {
  const tally: Tally = { added: [], already: [], warnings: [], faults: [] };
  const left = recruits.toReversed();
  const some = (): void => {
    const until = performance.now() + TRANSACTION_MS[importing.referee.mission?.underWay ? "inPlay" : "otherwise"];
    do add(importing, left.pop() as Recruit, tally);
    while (left.length > 0 && performance.now() < until);
  };
  while (left.length > 0 && tally.faults.length < MAX_FAULTS) {
    await importing.transaction(keep ? some : () => rolledBack(importing.referee.store, some));
    await sleep(BETWEEN_TRANSACTIONS_MS);
  }
  return tally;
}

/** Tries every row, and adds the characters only if none is at fault. */
export async function importRoster(importing: Importing, roster: Roster, preview: boolean): Promise<RosterOutcome> {
  const warnings = [...roster.warnings];
  const recruits = withoutRepeats(roster.recruits, warnings);
  const tried = await addAll(importing, recruits, false);
  if (tried.faults.length > 0) {
    const more = tried.faults.length >= MAX_FAULTS ? ["There may be more further down."] : [];
    const reasons = [...tried.faults.slice(0, MAX_FAULTS), ...more];
    refuse("bad-roster", `Nothing was added from ${roster.file}. Put this right, and import it again.`, reasons);
  }
  // A row can still be at fault if somebody has taken its name meanwhile.
  const { added, already, faults } = preview ? tried : await addAll(importing, recruits, true);
  return { added, already, warnings: [...warnings, ...faults.map((fault) => `Left out. ${fault}`)] };
}
