import type { Game, Phase, Turn } from "../../rules/game.ts";
import type { Rulebook } from "../../rules/house-rules.ts";
import type { TimedEntry } from "../../rules/timeline/timed-entry.ts";
import type { Mission } from "../missions/mission.ts";
import type { Referee } from "../referee.ts";
import { withWounds } from "./characters.ts";
import { type Line, lineOf, verdictOf } from "./lines.ts";

export interface ParticipantReport {
  name: string;
  team?: string;
  crew: boolean;
  /** As the mission left them, before any healing. */
  status: string;
  hitsTaken: number;
  hitsDealt: number;
  fouls: number;
  /** Everyone starts up. `at` is in seconds. */
  turns: Turn[];
}

/** A mission's results. A closed mission's is stored, and so reads the same whatever becomes of the rules. */
export interface MissionReport<OfGame = unknown, Book extends Rulebook = Rulebook> {
  id: number;
  name: string;
  ruleset: string;
  title: string;
  words: Game["words"];
  phase: Phase;
  date: string;
  /** Seconds on the mission clock. */
  duration: number;
  pauses: { at: number; seconds: number }[];
  rulebook: Book;
  participants: ParticipantReport[];
  /** Voids, decisions on held reports, swaps, and what was entered after the fact. */
  corrections: Line[];
  notes: Line[];
  /** Reports that nobody has decided. */
  held: Line[];
  game: OfGame;
}

const DECISIONS = new Set(["void", "accept", "dismiss", "gap"]);
const ROUTINE = new Set(["note", "arrive", "fired", "hold", "start", "pause", "resume", "end", "reboot"]);
/** More than a retry over a poor connection takes. */
const BACKDATED_MS = 10_000;

function isCorrection({ entry, period }: TimedEntry): boolean {
  if (DECISIONS.has(entry.type)) return true;
  if (entry.device || ROUTINE.has(entry.type) || period === "before") return false;
  if (entry.type === "assign") return !entry.detail?.joins;
  return entry.text !== undefined || entry.arrived - entry.time > BACKDATED_MS;
}

/** A decision is about whomever the event that it decides was about, so that it reaches their slips. */
function correctionLine(mission: Mission, correction: TimedEntry): Line {
  const { to, by } = mission.timeline.find(correction.entry.concerns ?? "") ?? correction;
  return { ...lineOf(mission, correction), to, by };
}

export function reportOf(referee: Referee, mission: Mission): MissionReport {
  const { id, name, phase, timeline, play, game, now } = mission;
  const tally = (hits: TimedEntry[]): Map<string | undefined, number> => {
    const counts = new Map<string | undefined, number>();
    for (const { by } of hits) counts.set(by, (counts.get(by) ?? 0) + 1);
    return counts;
  };
  const hits = timeline.ofType("hit");
  const dealt = tally(hits.filter((hit) => verdictOf(mission, hit) === "scored"));
  const fouls = tally(hits.filter((hit) => timeline.isFoul(hit)));
  const lines = (entries: TimedEntry[]): Line[] => entries.map((timed) => lineOf(mission, timed));
  const over = timeline.clock.end?.time ?? referee.clock.now();
  return {
    id,
    name,
    ruleset: game.id,
    title: game.title,
    words: game.words,
    phase,
    date: mission.row.date,
    duration: now / 1000,
    pauses: timeline.clock.pauses
      .filter(({ from }) => from.time <= over)
      .map(({ from, to }) => ({
        at: timeline.clock.at(from.time) / 1000,
        seconds: (Math.min(to?.time ?? over, over) - from.time) / 1000,
      })),
    rulebook: mission.rulebook,
    participants: mission.participants.map(({ name, team, character }) => {
      const { status, hitsTaken } = play.standing(name, now);
      const turns = play.turns(name, now).map((turn) => ({ ...turn, at: turn.at / 1000 }));
      return {
        name,
        team,
        crew: character === undefined,
        status,
        hitsTaken,
        hitsDealt: dealt.get(name) ?? 0,
        fouls: fouls.get(name) ?? 0,
        turns,
      };
    }),
    corrections: timeline.feed.filter(isCorrection).map((correction) => correctionLine(mission, correction)),
    notes: lines(timeline.ofType("note").filter(({ ruling }) => ruling === "stands")),
    held: lines(timeline.held),
    game: game.report(referee.context(game), withWounds(mission)),
  };
}
