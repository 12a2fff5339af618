import { inOrder } from "../../rules/journal.ts";
import type { Mission } from "../missions/mission.ts";
import { lineOf } from "./lines.ts";

/** A row of the `hits` table. */
export interface HitRow {
  mission: number;
  event: string;
  /** Seconds on the mission clock. */
  at: number;
  target?: string;
  shooter?: string;
  verdict: string;
  effect?: string;
  foul: boolean;
  helmet?: string;
  author?: string;
}

/** Every hit from the start to the end, scored or not; or only those on `target`. */
export function* hitRows(mission: Mission, target?: string): Generator<HitRow> {
  const { timeline } = mission;
  for (const hit of target === undefined ? timeline.ofType("hit").sort(inOrder) : timeline.track(target).entries) {
    const { entry, period } = hit;
    if (entry.type !== "hit" || (period !== "play" && period !== "pause")) continue;
    const { at, to, by, verdict = "", effect, foul = false, helmet, author } = lineOf(mission, hit);
    yield {
      mission: mission.id,
      event: entry.event,
      at,
      target: to,
      shooter: by,
      verdict,
      effect,
      foul,
      helmet,
      author,
    };
  }
}
