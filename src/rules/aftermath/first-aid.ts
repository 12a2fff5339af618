import { countBefore, type Entry, inOrder, isBefore } from "../journal.ts";
import type { TimedEntry } from "../timeline/timed-entry.ts";
import type { Timeline } from "../timeline/timeline.ts";
import type { Fighter, Loadout } from "./wounds.ts";

export const AID_MS = 120_000;
/** People step apart in a safety pause. A medic has this long after it to be back at the patient's side. */
const BACK_AFTER_PAUSE_MS = 10_000;

export const AID_STARTS = ["aid.start", "touch"] as const;
export const AID_STOPS = ["aid.stop", "release"] as const;

type Mission = Timeline<Loadout, Fighter>;

export interface Attempt {
  start: TimedEntry;
  medic: string;
  patient: string;
  /** Why it could not start. */
  noEffect?: string;
  /** What interrupted it before it was complete. */
  broken?: { by: TimedEntry; why: string };
}

/** The first step of a character's, while an attempt would last, after which this is true of them. */
function firstDuring(
  { start }: Attempt,
  timeline: Mission,
  name: string,
  reached: (fighter: Fighter) => boolean,
): TimedEntry | undefined {
  const { entries, steps } = timeline.track(name);
  for (
    let place = countBefore(entries, start);
    (entries[place]?.at ?? Number.POSITIVE_INFINITY) < start.at + AID_MS;
    place++
  ) {
    const step = steps[place];
    if (step && reached(step.after)) return step.timed;
  }
  return undefined;
}

const isDown = (fighter: Fighter): boolean => fighter.status !== "up";
const isSafe = (fighter: Fighter): boolean => fighter.status === "up" || fighter.status === "stable";
const isDead = (fighter: Fighter): boolean => fighter.status === "dead";

export const doneAt = (attempt: Attempt): number => attempt.start.at + AID_MS;

/** Aid completes before anything else that happens at that instant. */
export function isComplete(attempt: Attempt, at: number): boolean {
  return !attempt.noEffect && !attempt.broken && doneAt(attempt) <= at;
}

function isUnderWay(attempt: Attempt, moment: TimedEntry): boolean {
  if (attempt.noEffect) return false;
  return attempt.broken ? isBefore(moment, attempt.broken.by) : moment.at < doneAt(attempt);
}

/** Every attempt at first aid, in the order they began, each with how it went. */
export function firstAid(timeline: Mission): Attempt[] {
  const during = ({ ruling, period }: TimedEntry): boolean =>
    ruling === "stands" && (period === "play" || period === "pause");
  const starts = timeline
    .ofType(...AID_STARTS)
    .filter(during)
    .sort(inOrder);
  const startsBy = byMedic(starts);
  const stops = timeline.ofType(...AID_STOPS).filter((stop) => during(stop) && !isStepAside(stop, startsBy, timeline));
  const stopsBy = byMedic(stops.sort(inOrder));
  const [ofMedic, ofPatient] = [new Map<string, Attempt>(), new Map<string, Attempt>()];
  return starts.flatMap((start) => {
    const { by: medic, to: patient } = start;
    if (medic === undefined || patient === undefined) return [];
    const attempt: Attempt = { start, medic, patient };
    attempt.noEffect = obstacle(attempt, [ofPatient.get(patient) ?? [], ofMedic.get(medic) ?? []].flat(), timeline);
    if (attempt.noEffect) return [attempt];
    attempt.broken = interruption(attempt, nextBetween(stopsBy, start), timeline);
    ofMedic.set(medic, attempt);
    ofPatient.set(patient, attempt);
    return [attempt];
  });
}

type ByMedic = Map<string | undefined, TimedEntry[]>;

function byMedic(ordered: TimedEntry[]): ByMedic {
  const lists: ByMedic = new Map(ordered.map(({ by }) => [by, []]));
  for (const one of ordered) lists.get(one.by)?.push(one);
  return lists;
}

/** The first after this one by the same medic, and with the same patient if it names any. */
function nextBetween(lists: ByMedic, after: TimedEntry): TimedEntry | undefined {
  const list = lists.get(after.by) ?? [];
  let place = countBefore(list, after);
  while (place < list.length && (list[place]?.to ?? after.to) !== after.to) place++;
  return list[place];
}

function isStepAside(stop: TimedEntry, starts: ByMedic, timeline: Mission): boolean {
  if (stop.entry.type !== "release" || stop.period !== "pause") return false;
  const back = nextBetween(starts, stop);
  return !timeline.clock.pauseAt(stop)?.to || (back !== undefined && back.at - stop.at <= BACK_AFTER_PAUSE_MS);
}

function obstacle({ start, medic, patient }: Attempt, earlier: Attempt[], timeline: Mission): string | undefined {
  const [carer, fallen] = [timeline.track(medic).fighterBefore(start), timeline.track(patient).fighterBefore(start)];
  if (medic === patient) return "nobody can give first aid to themselves";
  if (carer.loadout.skills.medical === 0) return `${medic} has no Medical skill`;
  if (timeline.isAbsent(medic, start)) return `${medic} was not in the mission then`;
  if (carer.status !== "up") return `${medic} was not up`;
  if (fallen.status !== "bleeding") return `${patient} was ${fallen.status}, not bleeding`;
  for (const other of earlier) {
    if (other.patient === patient && isComplete(other, start.at) && other.start.at >= fallen.since)
      return `${patient} was already stable`;
    if (!isUnderWay(other, start)) continue;
    if (other.patient === patient || other.medic === medic) return `${other.medic} was already aiding ${other.patient}`;
  }
  return undefined;
}

function interruption(attempt: Attempt, stop: TimedEntry | undefined, timeline: Mission): Attempt["broken"] {
  const { start, medic, patient } = attempt;
  const [fire] = timeline.fires(medic, start);
  const placed = (entry: Entry | undefined): TimedEntry | undefined => entry && timeline.place(entry);
  const candidates = [
    { by: stop, why: `${medic} left the patient` },
    { by: fire, why: `${medic} fired` },
    { by: firstDuring(attempt, timeline, medic, isDown), why: `${medic} fell` },
    { by: firstDuring(attempt, timeline, patient, isDead), why: `${patient} was hit again` },
    { by: firstDuring(attempt, timeline, patient, isSafe), why: `${patient} no longer needed it` },
    { by: placed(timeline.participants.get(medic)?.withdrawn), why: `${medic} was withdrawn` },
    { by: placed(timeline.clock.end), why: "the mission ended" },
  ];
  return candidates
    .flatMap(({ by, why }) => (by && by.at < doneAt(attempt) ? [{ by, why }] : []))
    .sort((one, other) => inOrder(one.by, other.by))[0];
}
