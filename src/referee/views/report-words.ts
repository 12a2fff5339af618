import { dayText } from "../../rules/dates.ts";
import type { Amendment } from "../../rules/game.ts";
import { clockText, counted, listed } from "../../rules/words.ts";
import { grouped, timesText } from "./line-groups.ts";
import type { Line } from "./lines.ts";
import type { ParticipantReport } from "./report.ts";

const MAX_DAYS_NAMED = 3;

/** `joined at 5:00, withdrawn at 12:05`. Empty for somebody who was there throughout. */
export function presenceText({ joined, withdrawn }: Pick<ParticipantReport, "joined" | "withdrawn">): string {
  return [
    ...(joined === undefined ? [] : [`joined at ${clockText(joined * 1000)}`]),
    ...(withdrawn === undefined ? [] : [`withdrawn at ${clockText(withdrawn * 1000)}`]),
  ].join(", ");
}

/** `on 17 May 2031 and 2 June 2031`, to follow "amended". */
export function amendedWhen(amendments: readonly Amendment[]): string {
  const days = [...new Set(amendments.map(({ date }) => dayText(date)))];
  return days.length > MAX_DAYS_NAMED ? `on ${days.length} days, most recently ${days.at(-1)}` : `on ${listed(days)}`;
}

/** A sentence for each player who had any. */
export function ricochetsInWords(ricochets: readonly Line[]): string[] {
  return grouped(ricochets, ({ to }) => to).map(
    (own) => `${own[0].to}: ${counted(own.length, "hit")} from their own gun, ${timesText(own)}.`,
  );
}

/** What a close says of those whom it leaves missing, if any. */
export function missingText(names: readonly string[]): string[] {
  if (names.length === 0) return [];
  return [`Not counted: ${listed(names)}. The alarm stays on every screen until somebody says that they are found.`];
}
