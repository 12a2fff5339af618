/** A moment's local date and time, as milliseconds since 1970 in a zone with no offset. */
export function localTimeOf(moment: Date): number {
  return moment.getTime() - moment.getTimezoneOffset() * 60_000;
}

/** `17 May 2031` for `2031-05-17T14:03`. A date that came in with a roster may be any text, and stays as it is. */
export function dayText(date: string, month: "long" | "short" = "long"): string {
  const day = Date.parse(/^\d{4}-\d\d-\d\d/.exec(date)?.[0] ?? "");
  if (Number.isNaN(day)) return date;
  return new Intl.DateTimeFormat("en-GB", { day: "numeric", month, year: "numeric", timeZone: "UTC" }).format(day);
}

/** `17 May 2031, 14:03` for `2031-05-17T14:03`. */
export const dayAndTimeText = (date: string): string =>
  [dayText(date, "short"), ...(/T(\d\d:\d\d)/.exec(date)?.slice(1) ?? [])].join(", ");

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const IN_FIGURES = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})$/;

function sortable(year: string, month: number, day: number): string | undefined {
  return month <= 12 && day <= 31
    ? [year, ...[month, day].map((part) => `${part}`.padStart(2, "0"))].join("-")
    : undefined;
}

/** `dayFirst` says how to read 07/09/2019, if that is known. */
function sortableDay(text: string, dayFirst?: boolean): string | undefined {
  if (/^\d{4}-\d\d-\d\dT/.test(text)) return text;
  const [, year, month = 0, day = 0] = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/.exec(text) ?? [];
  if (year) return sortable(year, Number(month), Number(day));

  const [, one, other, last] = IN_FIGURES.exec(text) ?? [];
  if (last) {
    const readings = [sortable(last, Number(other), Number(one)), sortable(last, Number(one), Number(other))];
    const possible = [...new Set(readings.filter(Boolean))];
    return possible.length === 1 ? possible[0] : dayFirst === undefined ? undefined : readings[dayFirst ? 0 : 1];
  }
  const words = text.toLowerCase().replace(/(\d)(st|nd|rd|th)|\bof\b/g, "$1");
  const [, before, name = "", after, end] = /^(\d\d?)?\W*([a-z]{3,9})\W+(?:(\d\d?)\W+)?(\d{4})$/.exec(words) ?? [];
  const named = MONTHS.indexOf(name.slice(0, 3)) + 1;
  return end && named > 0 ? sortable(end, named, Number(before ?? after ?? 0)) : undefined;
}

/**
 * For dates as people wrote them, gives texts that sort as those dates do, or nothing for one that cannot be placed.
 * 07/09/2019 is read in the order that the others show, such as 25/12/2019, if they agree.
 */
export function sortableDays(texts: readonly string[]): (string | undefined)[] {
  const figures = texts.flatMap((text) => [IN_FIGURES.exec(text)?.slice(1, 3).map(Number) ?? []]);
  const [dayFirst, monthFirst] = [0, 1].map((place) => figures.some((parts) => (parts[place] ?? 0) > 12));
  return texts.map((text) => sortableDay(text, dayFirst === monthFirst ? undefined : dayFirst));
}

/** For sorting by ISO dates. */
export const byDate = (one: { date: string }, other: { date: string }): number =>
  Number(one.date > other.date) - Number(one.date < other.date);

/** Those whose dates cannot be placed are kept apart. */
export function latestFirst<One>(
  all: One[],
  dateOf: (one: One) => string | undefined,
): { dated: One[]; undated: One[] } {
  const days = sortableDays(all.map((one) => dateOf(one) ?? ""));
  const dated = all
    .flatMap((one, at) => (days[at] ? { one, day: days[at] } : []))
    .sort((one, other) => other.day.localeCompare(one.day));
  return { dated: dated.map(({ one }) => one), undated: all.filter((_, at) => !days[at]) };
}

/**
 * Takes things in the order in which they were recorded, and moves those from a day on paper to that day. The others
 * keep their order whatever their dates, since a Pi's calendar may be wrong.
 */
export function asPlayed<One extends { date: string; paper?: boolean }>(recorded: readonly One[]): One[] {
  let latest = "";
  const dated = recorded.map((one) => {
    if (!one.paper && one.date > latest) latest = one.date;
    return { one, date: one.paper ? one.date : latest };
  });
  return dated.sort(byDate).map(({ one }) => one);
}
