import type { Game, Phase } from "../../rules/game.ts";
import { GAMES } from "../../rules/games.ts";
import type { Referee } from "../referee.ts";

export interface Fallen {
  name: string;
  status: string;
  /** For how long, pauses and the time after the end included. */
  seconds: number;
  /** They are on their way to base camp, where a marshal should check them in. */
  walking: boolean;
  overdue: boolean;
}

/** All that the base camp display is told. It has nothing that would help those still playing. */
export interface CampView {
  mission: { name: string; phase: Phase; ruleset: string } | null;
  words: Game["words"];
  fallen: Fallen[];
  /** Those checked in at base camp. */
  back: string[];
  /** From the end on: who has not been counted yet, and whether they have been out too long. */
  headCount?: { missing: string[]; of: number; overdue: boolean };
  /** As in the state. */
  notLive?: true;
}

export function campView({ mission, clock }: Referee): CampView {
  if (!mission) return { mission: null, words: GAMES[0].words, fallen: [], back: [] };
  const { name, phase, game, timeline, now, rulebook } = mission;
  const { end } = timeline.clock;
  const isOverdue = (since: number): boolean => clock.now() - since > rulebook.rules.overdueMinutes * 60_000;
  const names = mission.participants.map((one) => one.name);
  const out = names.filter((one) => !timeline.wearers.backSince(one));
  // Closing is no proof that everyone is home, but a club that never counts heads must not be alarmed for ever.
  const watching = phase !== "closed" || out.length < names.length;
  const fallen = (watching ? out : []).flatMap((name): Fallen[] => {
    const { status, signal, since } = mission.standing(name, now);
    if (!game.announced.includes(status) && status !== "withdrawn") return [];
    const time = end && since === now ? end.time : timeline.clock.timeOf(since);
    const walking = signal === "out";
    return [
      {
        name,
        status,
        seconds: Math.max(0, Math.floor((clock.now() - time) / 1000)),
        walking,
        overdue: walking && isOverdue(time),
      },
    ];
  });
  return {
    mission: { name, phase, ruleset: game.id },
    words: game.words,
    fallen: fallen.sort((one, other) => other.seconds - one.seconds),
    back: names.filter((one) => timeline.wearers.backSince(one)),
    headCount: end && { missing: out, of: names.length, overdue: watching && out.length > 0 && isOverdue(end.time) },
  };
}
