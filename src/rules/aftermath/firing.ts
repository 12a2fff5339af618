import { countBefore, inOrder } from "../journal.ts";
import type { Records } from "../records.ts";
import type { Participant } from "../timeline/roster.ts";
import type { TimedEntry } from "../timeline/timed-entry.ts";
import type { AftermathMission } from "./campaign.ts";
import { type MissionRecord, recordOf, rowIn } from "./mission-record.ts";
import { isGone } from "./outcomes.ts";
import { carriedAt, everCarried, type Piece, takingsIn } from "./takings.ts";
import type { Loadout } from "./wounds.ts";

export interface CarriedWeapon extends Piece {
  fired: boolean;
  /** The mission's own hits or shots show that it was fired, whatever anybody says. */
  proven: boolean;
  /** It could owe a check, and neither the record nor a marshal says whether it was fired. */
  unanswered: boolean;
  /** The latest yes or no, even if the record has overruled it. */
  answer?: { fired: boolean; id: number; event: string; author?: string };
}

export interface Firing {
  carried: CarriedWeapon[];
  /** They fired with several weapons to hand, and nobody has said which. */
  unclear: boolean;
  /** A marshal's words that a weapon was fired, which can be voided. */
  declared: { event: string; weapon?: string }[];
}

type Answers = Map<number, NonNullable<CarriedWeapon["answer"]>>;

interface Said extends Pick<Firing, "declared"> {
  answers: Answers;
  unplaced: TimedEntry[];
}

const weaponIn = ({ entry }: TimedEntry): string | undefined =>
  entry.type === "shot" || entry.type === "fired" ? entry.detail?.weapon : undefined;

/** The weapons that an entry may be about: those of the kind that it names, or else all. */
const candidates = (carried: Piece[], item?: string): Piece[] =>
  carried.filter((one) => (item ?? one.item) === one.item);

/** Reads what marshals have said. `unplaced` is a yes that does not say which of several weapons. */
function answersOf({ timeline }: AftermathMission, name: string, carried: Piece[]): Said {
  const answers: Answers = new Map();
  const said = timeline
    .ofType("fired", "unfired")
    .filter(({ to, ruling }) => to === name && ruling === "stands")
    .sort(inOrder);
  const unplaced: TimedEntry[] = [];
  for (const timed of said) {
    const { type, detail, event, author, id } = timed.entry;
    // If play went on after a no, because the end was voided, the question is open again.
    if (type === "unfired" && timed.period !== "after") continue;
    // A `shot` names only the kind, so of two weapons alike it takes a second one to mark the second.
    const alike = candidates(carried, detail?.weapon);
    const gear = detail?.gear ?? (alike.find((one) => !answers.get(one.gear)?.fired) ?? alike[0])?.gear;
    if (detail?.weapon === undefined && alike.length > 1) unplaced.push(timed);
    else if (gear !== undefined) answers.set(gear, { fired: type === "fired", id, event, author });
  }
  const yeses = said.filter(({ entry }) => entry.type === "fired");
  return { answers, unplaced, declared: yeses.map((one) => ({ event: one.entry.event, weapon: weaponIn(one) })) };
}

/** An item can change hands before the end only if an earlier end was voided. It is then no longer theirs to break. */
export function ownedAtEnd(
  record: MissionRecord,
  mission: AftermathMission,
  gear: number,
  character?: number,
): boolean {
  const { end } = mission.timeline.clock;
  return end !== undefined && rowIn(record.gear.get(gear), end.id)?.owner === character;
}

export function stillExists(record: MissionRecord, gear: number): boolean {
  const item = rowIn(record.gear.get(gear));
  return item !== undefined && !isGone(item);
}

export function mayOweCheck(records: Records, mission: AftermathMission, gear: number, character?: number): boolean {
  const record = recordOf(records, mission);
  return ownedAtEnd(record, mission, gear, character) && stillExists(record, gear);
}

/** The times that somebody fired, one of each sort: with which weapons to hand, and naming which kind if any. */
function occasions(
  { timeline }: AftermathMission,
  participant: Participant<Loadout>,
  unplaced: TimedEntry[],
): { toHand: Piece[]; item?: string }[] {
  const takings = takingsIn(timeline).map(({ timed }) => timed);
  const sorts = new Map<string, TimedEntry>();
  for (const fire of timeline.fires(participant.name))
    sorts.set(`${countBefore(takings, fire)} ${weaponIn(fire)}`, fire);
  return [
    ...[...sorts.values()].map((fire) => ({ toHand: carriedAt(timeline, participant, fire), item: weaponIn(fire) })),
    ...(unplaced.length > 0 ? [{ toHand: everCarried(timeline, participant) }] : []),
  ];
}

/** Which weapons somebody fired themselves. A hit or a shot on the record beats a no. */
function ownFiring(records: Records, mission: AftermathMission, participant: Participant<Loadout>): Firing {
  const all = everCarried(mission.timeline, participant);
  const { answers, unplaced, declared } = answersOf(mission, participant.name, all);
  const isDenied = ({ gear }: Piece): boolean => answers.get(gear)?.fired === false;
  const fires = occasions(mission, participant, unplaced);
  const proven = fires.map(({ toHand, item }) => {
    const alike = candidates(toHand, item);
    if (item === undefined && alike.length > 1) return undefined;
    // If all of that kind are denied, it is the latest no that gives way.
    const said = ({ gear }: Piece): number => answers.get(gear)?.id ?? 0;
    return (alike.find((one) => !isDenied(one)) ?? alike.sort((one, other) => said(other) - said(one))[0])?.gear;
  });
  const isFired = ({ gear }: Piece): boolean => proven.includes(gear) || answers.get(gear)?.fired === true;
  const unknown = fires.map(({ toHand }) => toHand).filter((toHand) => toHand.length > 1 && !toHand.some(isFired));
  const inDoubt = unknown
    .filter((toHand) => toHand.every(isDenied))
    .flatMap((toHand) => toHand.map(({ gear }) => gear));

  const carried = all.map((piece): CarriedWeapon => {
    const open = !isFired(piece) && (!isDenied(piece) || inDoubt.includes(piece.gear));
    return {
      ...piece,
      fired: isFired(piece),
      proven: proven.includes(piece.gear),
      unanswered: open && mayOweCheck(records, mission, piece.gear, participant.character),
      answer: answers.get(piece.gear),
    };
  });
  return { carried, unclear: unknown.length > 0, declared };
}

/** Which of the weapons that passed through a participant's hands were fired, by them or by whoever else had one. */
export function firing(records: Records, mission: AftermathMission, participant: Participant<Loadout>): Firing {
  const { carried: own, unclear, declared } = ownFiring(records, mission, participant);
  const carried = own.map((weapon) => {
    const holders = takingsIn(mission.timeline).flatMap(({ piece, to, from = to }) =>
      piece.gear === weapon.gear ? [from, to].filter((one) => one !== participant) : [],
    );
    const firedBy = (other: Participant<Loadout>): boolean =>
      ownFiring(records, mission, other).carried.some(({ gear, fired }) => gear === weapon.gear && fired);
    return holders.some(firedBy) ? { ...weapon, fired: true, proven: true, unanswered: false } : weapon;
  });
  return { carried, unclear: unclear && carried.some(({ unanswered }) => unanswered), declared };
}

export function unansweredWeapons(records: Records, mission: AftermathMission): (Piece & { character: string })[] {
  return mission.participants.flatMap((one) =>
    firing(records, mission, one)
      .carried.filter(({ unanswered }) => unanswered)
      .map(({ gear, item }) => ({ character: one.name, gear, item })),
  );
}
