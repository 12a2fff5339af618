import type { Game, Phase, Standing } from "../../rules/game.ts";
import type { Participant } from "../../rules/timeline/timeline.ts";
import type { Mission } from "../missions/mission.ts";
import { reasonsAgainstStart, reasonsToWait } from "../missions/readiness.ts";
import type { Referee } from "../referee.ts";
import { type Line, lineOf } from "./lines.ts";

/** One participant on the board, in any game. Times are seconds on the mission clock. */
export interface ParticipantView extends Omit<Standing, "changesAt"> {
  name: string;
  team?: string;
  crew: boolean;
  helmet?: string;
  gun?: number;
  /** The event by which they were checked in at base camp. */
  back?: string;
}

/** What changes about a mission while its participants stay the same. */
export interface MissionNews {
  /** Seconds. */
  clock: number;
  /** The latest things to arrive, newest first. */
  feed: Line[];
  held: Line[];
  /** The latest fouls among the last few hundred hits, newest first. */
  fouls: Line[];
  /** In setup, why it should not start; in the aftermath, why the first card or the close should wait. */
  reasonsToWait: string[];
  /** The Pi restarted at this time on the mission clock, and no helmet has told for how long it was off. */
  outage?: { at: number; asking: boolean };
}

export interface MissionView extends MissionNews {
  id: number;
  name: string;
  ruleset: string;
  words: Game["words"];
  phase: Phase;
  date: string;
  minutes?: number;
  /** The first card has been drawn, so that whatever comes late is held. */
  sealed: boolean;
  checksOwed: number;
  participants: ParticipantView[];
}

const FEED_LINES = 30;
const MAX_HELD_SHOWN = 200;
const FOUL_LOOKBACK = 300;
const MAX_FOULS = 10;

export function participantView(
  mission: Mission,
  { name, team, character }: Participant,
  standing: Standing,
): ParticipantView {
  const { changesAt: _changesAt, since, countdown, ...rest } = standing;
  const { wearers } = mission.timeline;
  return {
    name,
    team,
    crew: character === undefined,
    helmet: mission.helmetOf(name),
    gun: wearers.givenTo(name).gun,
    back: wearers.backSince(name)?.event,
    ...rest,
    since: since / 1000,
    countdown: countdown && { ...countdown, until: countdown.until / 1000 },
  };
}

export function missionNews(referee: Referee, mission: Mission): MissionNews {
  const { timeline, phase } = mission;
  const { outage } = referee.clock;
  const recent = timeline.feed.slice(-FOUL_LOOKBACK).reverse();
  const waiting = phase === "aftermath" ? reasonsToWait(referee, mission) : [];
  return {
    clock: mission.now / 1000,
    feed: recent.slice(0, FEED_LINES).map((timed) => lineOf(mission, timed)),
    held: timeline.held.slice(0, MAX_HELD_SHOWN).map((timed) => lineOf(mission, timed)),
    fouls: recent
      .filter((timed) => timeline.isFoul(timed))
      .slice(0, MAX_FOULS)
      .map((timed) => lineOf(mission, timed)),
    reasonsToWait: phase === "setup" ? reasonsAgainstStart(referee, mission) : waiting,
    outage:
      outage && mission.underWay && !referee.recovery.witnessed
        ? { at: timeline.clock.at(outage.since) / 1000, asking: outage.asking }
        : undefined,
  };
}

export function missionView(referee: Referee, mission: Mission): MissionView {
  const { id, name, phase, game, row, now } = mission;
  return {
    id,
    name,
    ruleset: game.id,
    words: game.words,
    phase,
    date: row.date,
    minutes: row.minutes,
    sealed: row.sealed,
    checksOwed: game.checksOwed?.(referee.context(game)) ?? 0,
    participants: mission.participants.map((one) =>
      participantView(mission, one, mission.play.standing(one.name, now)),
    ),
    ...missionNews(referee, mission),
  };
}
