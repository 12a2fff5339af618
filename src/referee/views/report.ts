import type { Amendment } from "../../rules/campaign.ts";
import { byDate } from "../../rules/dates.ts";
import { traitsOf } from "../../rules/entry-kinds.ts";
import type { Game, GameContext, ParticipantStatus, Phase, Turn } from "../../rules/game.ts";
import type { Rulebook } from "../../rules/house-rules.ts";
import { isCheckIn } from "../../rules/journal.ts";
import { closedByFirstRelease } from "../../rules/timeline/earlier-releases.ts";
import type { Participant } from "../../rules/timeline/roster.ts";
import type { Score } from "../../rules/timeline/score.ts";
import type { TimedEntry } from "../../rules/timeline/timed-entry.ts";
import { clockText } from "../../rules/words.ts";
import { contextFor } from "../missions/context.ts";
import type { Mission } from "../missions/mission.ts";
import type { Referee } from "../referee.ts";
import { isRicochet, type Line, lineOf } from "./lines.ts";

export interface ParticipantReport {
  name: string;
  /** Their row among the game's characters, which no renaming changes. Crew have none. */
  id?: number;
  team?: string;
  crew: boolean;
  /** As the field left them, before any healing, unless they died in the aftermath. */
  status: string;
  /** When they joined and were withdrawn, in seconds, if that was not at the start and the end. */
  joined?: number;
  withdrawn?: number;
  hitsTaken: number;
  hitsDealt: number;
  fouls: number;
  /** How many of those were fired with no usable weapon, if any. */
  unarmedFouls?: number;
  /** Everyone starts up. `at` is in seconds. */
  turns: Turn[];
}

/** A mission's results. A closed mission's is stored, and so reads the same whatever becomes of the rules. */
export interface MissionReport<OfGame = unknown, Book extends Rulebook = Rulebook> extends Score {
  id: number;
  /** As in the list of missions. It is not stored. */
  number?: number;
  name: string;
  ruleset: string;
  title: string;
  words: Game["words"];
  phase: Phase;
  date: string;
  practice?: boolean;
  paper?: boolean;
  briefing?: string;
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
  /** Hits from a wearer's own gun that were not counted. */
  ricochets: Line[];
  checksOwed: number;
  /** What has been changed since the close, oldest first. */
  amendments: Amendment[];
  game: OfGame;
}

/** More than a retry over a poor connection takes. */
const BACKDATED_MS = 10_000;

function isCorrection(mission: Mission, { entry, ruling }: TimedEntry): boolean {
  const { correction } = traitsOf(entry);
  if (correction === "never" || ruling === "held" || entry.device || !mission.bearsOnResults(entry)) return false;
  // Of all that came before the start, only a false start is part of the story.
  if (entry.id < (mission.timeline.clock.start?.id ?? 0))
    return entry.type === "void" && mission.timeline.find(entry.concerns ?? "")?.entry.type === "start";
  if (correction === "always" || (entry.type === "join" && entry.time < entry.arrived)) return true;
  return entry.text !== undefined || entry.arrived - entry.time > BACKDATED_MS;
}

/** A check-in holds for the whole mission, unless somebody said when the player joined. */
function withMissionTime(text: string, { entry, period, at }: TimedEntry): string {
  if (period === "before" || period === "after" || entry.type === "gun" || (isCheckIn(entry) && !entry.detail.timed))
    return text;
  return isCheckIn(entry) || entry.type === "note" ? `${text} (at ${clockText(at)})` : `${text} at ${clockText(at)}`;
}

/** What people have entered in a mission's journal and its game's records since the close. */
function amendmentsOf(context: GameContext, mission: Mission): Amendment[] {
  const entered = mission.entries.all.flatMap((entry): Amendment[] => {
    if (entry.amended === undefined || entry.held || !mission.bearsOnResults(entry)) return [];
    const timed = mission.timeline.place(entry);
    const { text, author, reason } = lineOf(mission, timed);
    return [{ date: entry.amended, text: withMissionTime(text, timed), author, reason }];
  });
  const all = [...entered, ...(mission.game.campaign?.amendments?.(context) ?? [])];
  return all.sort(byDate);
}

export function resultOf(context: GameContext, mission: Mission, participant: Participant): ParticipantStatus {
  const inField = mission.play.statusOf(participant.name, mission.now);
  if (closedByFirstRelease(mission.timeline)) return inField;
  const since = mission.timeline.clock.end && mission.game.campaign?.sinceEnd?.(context, participant);
  return since?.signal === "out" ? { ...inField, ...since } : inField;
}

/** A decision is about whomever the event that it decides was about, so that it reaches their slips. */
function correctionLine(mission: Mission, correction: TimedEntry): Line {
  const { to, by } = mission.timeline.find(correction.entry.concerns ?? "") ?? correction;
  return { ...lineOf(mission, correction), to, by };
}

export function reportOf(referee: Referee, mission: Mission): MissionReport {
  const { id, name, phase, timeline, play, game, now } = mission;
  const context = contextFor(referee, game, mission);
  const seconds = (time?: number): number | undefined =>
    time === undefined ? undefined : timeline.clock.at(time) / 1000;
  const hits = timeline.ofType("hit");
  const dealt = new Map<string | undefined, number>();
  const fouls = { down: new Map<string | undefined, number>(), unarmed: new Map<string | undefined, number>() };
  for (const hit of hits) {
    const foul = timeline.foulIn(hit);
    if (foul) fouls[foul].set(hit.by, (fouls[foul].get(hit.by) ?? 0) + 1);
  }
  for (const { steps } of mission.participants.map((one) => timeline.track(one.name))) {
    for (const [place, { timed, hitsTaken }] of steps.entries())
      dealt.set(timed.by, (dealt.get(timed.by) ?? 0) + hitsTaken - (steps[place - 1]?.hitsTaken ?? 0));
  }
  const lines = (entries: TimedEntry[]): Line[] => entries.map((timed) => lineOf(mission, timed));
  const over = timeline.clock.end?.time ?? mission.clock.now();
  return {
    id,
    name,
    ruleset: game.id,
    title: game.title,
    words: game.words,
    phase,
    date: mission.row.date,
    practice: mission.practice || undefined,
    paper: mission.paper || undefined,
    briefing: timeline.purpose.briefing,
    ...mission.score,
    duration: now / 1000,
    pauses: timeline.clock.pauses
      .filter(({ from }) => from.time <= over)
      .map(({ from, to }) => ({
        at: timeline.clock.at(from.time) / 1000,
        seconds: (Math.min(to?.time ?? over, over) - from.time) / 1000,
      })),
    rulebook: mission.rulebook,
    participants: mission.participants.map((participant) => {
      const { name, team, character, joined, withdrawn } = participant;
      const { status, hitsTaken } = resultOf(context, mission, participant);
      const turns = play.turns(name, now).map((turn) => ({ ...turn, at: turn.at / 1000 }));
      return {
        name,
        id: character,
        joined: seconds(joined) || undefined,
        withdrawn: seconds(withdrawn?.time),
        team,
        crew: mission.isCrew(participant),
        status,
        hitsTaken,
        hitsDealt: dealt.get(name) ?? 0,
        fouls: (fouls.down.get(name) ?? 0) + (fouls.unarmed.get(name) ?? 0),
        unarmedFouls: fouls.unarmed.get(name),
        turns,
      };
    }),
    corrections: timeline.feed
      .filter((one) => isCorrection(mission, one))
      .map((correction) => correctionLine(mission, correction)),
    notes: lines(timeline.ofType("note").filter(({ ruling }) => ruling === "stands")),
    held: lines(timeline.held),
    ricochets: lines(hits.filter((hit) => isRicochet(mission, hit))),
    checksOwed: game.campaign?.checksOwed?.(context) ?? 0,
    amendments: amendmentsOf(context, mission),
    game: game.campaign ? game.campaign.report(context) : play.report?.(now),
  };
}
