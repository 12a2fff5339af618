import type { Detail, EntryType, Hold } from "./entry-kinds.ts";

export type { Hold };

/** A place in the order in which things happened: by time, and at equal times by arrival. */
export interface Moment {
  /** Milliseconds on the field clock, which never stops and owes nothing to the time of day. */
  time: number;
  /** The order of arrival. */
  id: number;
}

/** What an entry of any kind may have. */
interface Fields {
  /** Whom a person says it happened to, and at whose hands. */
  character?: string;
  other?: string;
  /** The kind of device that reported it. A person's entry has none. */
  device?: string;
  helmet?: string;
  boot?: number;
  seq?: number;
  uptime?: number;
  /** Which series of that boot number it is counted in, if not the first, and which segment of its clock timed it. */
  series?: number;
  segment?: number;
  /** The helmet id or gun number of the shooter or medic, as the device gave it. */
  otherHelmet?: string;
  sensor?: string;
  /** The event that this one voids, corrects, accepts or dismisses, or on whose account it is held. */
  concerns?: string;
  held?: Hold;
  author?: string;
  /** A note's text, or the reason for a correction. */
  text?: string;
  /** Set on what a person enters once the mission has closed: the local date and time of that amendment. */
  amended?: string;
}

type Typed<Type extends EntryType> = {
  [One in Type]: { type: One } & (undefined extends Detail<One> ? { detail?: Detail<One> } : { detail: Detail<One> });
}[Type];

interface Recorded extends Moment {
  mission?: number;
  /** Its name in `void` and `held.accept`. */
  event: string;
  arrived: number;
}

/** One row of the append-only journal: something that a device reported or a person commanded. */
export type Entry<Type extends EntryType = EntryType> = Recorded & Fields & Typed<Type>;

/** An entry before the mission has numbered and timed it. */
export type Draft = { event?: string } & Fields & Typed<EntryType>;

/** Every field is named, so that all entries share one compact shape. A mission keeps them all in memory. */
export function entryOf(draft: Draft, { id, mission, time, arrived }: Omit<Recorded, "event">): Entry {
  const { type, event = `#${id}`, character, other, device, helmet, boot, seq, uptime, otherHelmet, sensor } = draft;
  const { series, segment, concerns, held, author, text, amended, detail } = draft;
  // biome-ignore format: a list of names reads better on two lines than on twenty
  return {
    id, mission, event, type, time, arrived, character, other, device, helmet, boot, seq, uptime, otherHelmet, sensor,
    series, segment, concerns, held, author, text, amended, detail,
  } satisfies Record<keyof Entry, unknown> as Entry;
}

export function isCheckIn(entry: Entry): entry is Entry<"join" | "rejoin"> {
  return entry.type === "join" || entry.type === "rejoin";
}

export function isBefore(one: Moment, other: Moment): boolean {
  return one.time < other.time || (one.time === other.time && one.id < other.id);
}

export function inOrder(one: Moment, other: Moment): number {
  return one.time - other.time || one.id - other.id;
}

/** How many of the ordered `moments` come before `moment`. */
export function countBefore(moments: readonly Moment[], moment: Moment): number {
  const last = moments.at(-1);
  // Most entries arrive in their turn.
  if (!last || isBefore(last, moment)) return moments.length;
  let [low, high] = [0, moments.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(moments[middle] as Moment, moment)) low = middle + 1;
    else high = middle;
  }
  return low;
}
