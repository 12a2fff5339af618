import { inOrder } from "../journal.ts";
import type { Records } from "../records.ts";
import type { Participant } from "../timeline/roster.ts";
import type { TimedEntry } from "../timeline/timed-entry.ts";
import type { AftermathMission } from "./campaign.ts";
import { recordOf, rowIn } from "./mission-record.ts";
import { isGone } from "./outcomes.ts";
import type { Loadout } from "./wounds.ts";

type Piece = Loadout["carried"][number];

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
function answersOf({ timeline }: AftermathMission, { name, loadout }: Participant<Loadout>): Said {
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
    const alike = candidates(loadout.carried, detail?.weapon);
    const gear = detail?.gear ?? (alike.find((one) => !answers.get(one.gear)?.fired) ?? alike[0])?.gear;
    if (detail?.weapon === undefined && alike.length > 1) unplaced.push(timed);
    else if (gear !== undefined) answers.set(gear, { fired: type === "fired", id, event, author });
  }
  const yeses = said.filter(({ entry }) => entry.type === "fired");
  return { answers, unplaced, declared: yeses.map((one) => ({ event: one.entry.event, weapon: weaponIn(one) })) };
}

/** An item can change hands before the end only if an earlier end was voided. It is then no longer theirs to break. */
export function ownedAtEnd(records: Records, mission: AftermathMission, gear: number, character?: number): boolean {
  const { end } = mission.timeline.clock;
  return end !== undefined && rowIn(recordOf(records, mission).gear.get(gear), end.id)?.owner === character;
}

export function stillExists(records: Records, mission: AftermathMission, gear: number): boolean {
  const item = rowIn(recordOf(records, mission).gear.get(gear));
  return item !== undefined && !isGone(item);
}

export function mayOweCheck(records: Records, mission: AftermathMission, gear: number, character?: number): boolean {
  return ownedAtEnd(records, mission, gear, character) && stillExists(records, mission, gear);
}

/** Which of a participant's weapons were fired. A hit or a shot on the record beats a no. */
export function firing(records: Records, mission: AftermathMission, participant: Participant<Loadout>): Firing {
  const { name, character, loadout } = participant;
  const { answers, unplaced, declared } = answersOf(mission, participant);
  const isDenied = ({ gear }: Piece): boolean => answers.get(gear)?.fired === false;
  const kindsFired = new Set([...mission.timeline.fires(name), ...unplaced].map(weaponIn));
  const proven = [...kindsFired].map((item) => {
    const alike = candidates(loadout.carried, item);
    if (item === undefined && alike.length > 1) return undefined;
    // If all of that kind are denied, it is the latest no that gives way.
    const said = ({ gear }: Piece): number => answers.get(gear)?.id ?? 0;
    return alike.find((one) => !isDenied(one)) ?? alike.sort((one, other) => said(other) - said(one))[0];
  });
  const isFired = (piece: Piece): boolean => proven.includes(piece) || answers.get(piece.gear)?.fired === true;
  const whichUnknown = kindsFired.size > 0 && loadout.carried.length > 1 && !loadout.carried.some(isFired);
  const everyNoIsInDoubt = whichUnknown && loadout.carried.every(isDenied);

  const carried = loadout.carried.map((piece): CarriedWeapon => {
    const open = !isFired(piece) && (!isDenied(piece) || everyNoIsInDoubt);
    return {
      ...piece,
      fired: isFired(piece),
      proven: proven.includes(piece),
      unanswered: open && mayOweCheck(records, mission, piece.gear, character),
      answer: answers.get(piece.gear),
    };
  });
  return { carried, unclear: whichUnknown && carried.some(({ unanswered }) => unanswered), declared };
}

export function unansweredWeapons(records: Records, mission: AftermathMission): (Piece & { character: string })[] {
  return mission.participants.flatMap((one) =>
    firing(records, mission, one)
      .carried.filter(({ unanswered }) => unanswered)
      .map(({ gear, item }) => ({ character: one.name, gear, item })),
  );
}
