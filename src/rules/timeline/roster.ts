import { type Entry, inOrder, isBefore, isCheckIn, type Moment } from "../journal.ts";
import type { GunAnswer } from "./guns.ts";
import type { Loan } from "./loan.ts";
import type { MissionClock } from "./mission-clock.ts";

export interface Participant<Loadout = unknown> {
  name: string;
  /** The character's row in its game's table. Crew have none. */
  character?: number;
  /** The latest, after any changes in the field. */
  team?: string;
  /** In order. */
  teamChanges: Entry<"team">[];
  /** The character as they checked in. */
  loadout: Loadout;
  /** The check-in as it should have been: the `join` entry's name and place, with its latest correction's fields. */
  checkIn: Entry<"join" | "rejoin">;
  /** The field time before which no hit is theirs, if somebody said when they joined. */
  joined?: number;
  withdrawn?: Entry;
}

export function teamAt({ checkIn, teamChanges }: Participant, moment: Moment): string | undefined {
  return (teamChanges.findLast((change) => isBefore(change, moment)) ?? checkIn).detail.team;
}

/** Who is in a mission, by its check-ins and their corrections. */
export class Roster<Loadout> {
  readonly participants = new Map<string, Participant<Loadout>>();
  /** In order of arrival. */
  readonly loans: Loan[] = [];
  /** In order of arrival. One that names somebody who never played is left out. */
  readonly gunAnswers: GunAnswer[] = [];
  /** A name that two check-ins share, though neither is voided. */
  twice?: string;
  /** For each name, the check-ins that have gone by it, and from which entry on. */
  readonly #named = new Map<string, { since: number; checkIn: string }[]>();
  readonly #byCheckIn = new Map<string, Participant<Loadout>>();

  constructor(entries: readonly Entry[], stands: (entry: Entry) => boolean, clock: MissionClock) {
    const checkIns = new Map<string, Participant["checkIn"]>();
    for (const entry of entries) {
      if (!isCheckIn(entry)) continue;
      const [name, event] = [entry.character ?? "", entry.type === "join" ? entry.event : (entry.concerns ?? "")];
      this.#named.set(name, [...(this.#named.get(name) ?? []), { since: entry.id, checkIn: event }]);
      const first = entry.type === "join" ? entry : checkIns.get(event);
      if (first && stands(entry)) checkIns.set(event, { ...entry, id: first.id, event });
    }
    for (const checkIn of checkIns.values()) this.#admit(checkIn);
    for (const entry of entries) if (stands(entry)) this.#follow(entry, clock);
  }

  #admit(checkIn: Participant["checkIn"]): void {
    const { character: name = "", detail, time, event } = checkIn;
    const { character, team, timed } = detail;
    const loadout = detail.loadout as Loadout;
    const participant = { name, character, team, teamChanges: [], loadout, checkIn, joined: timed ? time : undefined };
    if (this.participants.has(name)) this.twice = name;
    this.participants.set(name, participant);
    this.#byCheckIn.set(event, participant);
  }

  #follow(entry: Entry, clock: MissionClock): void {
    const participant = this.participants.get(this.nameNow(entry.character, entry.id) ?? "");
    if (entry.type === "gun" && (participant || entry.character === undefined))
      this.gunAnswers.push({ character: participant?.name, entry });
    if (!participant) return;
    const { name: character, checkIn } = participant;
    if (entry.type === "join")
      this.loans.push({ character, helmet: checkIn.helmet, gun: checkIn.detail.gun, from: checkIn });
    if (entry.type === "assign")
      this.loans.push({ character, helmet: entry.helmet, gun: entry.detail?.gun, from: entry });
    // Whoever left the field after a false start is back in it for the true one.
    if (clock.period(entry) === "before") return;
    if (entry.type === "arrive" || entry.type === "missing") this.loans.push({ character, from: entry });
    if (entry.type === "withdraw") participant.withdrawn ??= entry;
    if (entry.type !== "team" || clock.period(entry) === "after") return;
    participant.teamChanges = [...participant.teamChanges, entry].sort(inOrder);
    participant.team = participant.teamChanges.at(-1)?.detail.team;
  }

  /** The participant whom a name in entry number `id` stands for. It differs if the wrong character was checked in. */
  nameNow(name: string | undefined, id: number): string | undefined {
    if (name === undefined) return undefined;
    const checkIn = this.#named.get(name)?.findLast(({ since }) => since <= id)?.checkIn;
    return (this.#byCheckIn.get(checkIn ?? "") ?? this.participants.get(name))?.name;
  }
}
