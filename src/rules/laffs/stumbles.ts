import type { Entry } from "../journal.ts";
import type { Timeline } from "../timeline/timeline.ts";
import type { Fighter } from "./dazes.ts";
import type { LaffsMission } from "./party.ts";
import { rowFor } from "./tables.ts";

/** An entry that can make somebody stumble. */
export type Cause = Entry<"hit" | "laffs.condition">;

/** A stumble that was rolled in a mission. */
export interface Stumble {
  /** The hit or ruling that caused it. */
  event: string;
  /** Seconds on the mission clock. */
  at: number;
  character: string;
  /** Absent when the BOSS gave their own words. */
  die?: number;
  text: string;
  /** The die that was first rolled, if the BOSS has overruled it. */
  overruled?: number;
}

export function wordsOf({ detail, text = "" }: Cause | Entry<"laffs.overrule">, table: string[]): string {
  return detail?.die === undefined ? text : rowFor(table, detail.die);
}

export function stumbleOf(
  timeline: Timeline<object, Fighter>,
  table: string[],
  cause: Cause,
): Pick<Stumble, "die" | "text" | "overruled"> {
  const word = timeline
    .ofType("laffs.overrule")
    .findLast(({ entry, ruling }) => ruling === "stands" && entry.concerns === cause.event)?.entry;
  return {
    die: (word ?? cause).detail?.die,
    text: wordsOf(word ?? cause, table),
    overruled: word && cause.detail?.die,
  };
}

export function stumblesIn({ timeline, rulebook }: LaffsMission): Stumble[] {
  return [...timeline.participants.keys()]
    .flatMap((character) =>
      timeline.track(character).steps.flatMap(({ before, after, timed: { entry, at } }): Stumble[] => {
        if (after === before || !after.stumble) return [];
        const stumble = stumbleOf(timeline, rulebook.tables.stumbles, after.stumble);
        return [{ event: entry.event, at: at / 1000, character, ...stumble }];
      }),
    )
    .sort((one, other) => one.at - other.at);
}
