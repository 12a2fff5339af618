import type { Draft } from "../../rules/journal.ts";
import { refuse } from "../../rules/refusal.ts";
import type { DeviceMessage, HelmetEvent, Stamp } from "../ports/devices.ts";
import type { Numbered } from "../ports/store.ts";
import type { Referee } from "../referee.ts";
import type { Boot } from "./boot.ts";
import { missionAt, whereItCouldCount } from "./doubt.ts";
import type { Source } from "./helmets.ts";
import { holdForSource, reconsider } from "./reconsider.ts";
import { AGREE_MS } from "./segment.ts";
import { rivalOf, type Timing, timeBy, timeEvent, unknownTime } from "./timing.ts";
import { measureGap } from "./witnesses.ts";

/** A day of sixty automatic weapons does not come near this. So many can be corrected and closed in a 256 MB heap. */
export const MAX_ENTRIES = 200_000;

/** A message cannot have been sent before its event. One that says so tells nothing of its helmet's clock. */
function believable<Sent extends { t?: number; now?: number }>(stamp: Sent): Sent {
  const { t = 0, now = t } = stamp;
  return t > now + AGREE_MS ? { ...stamp, now: undefined } : stamp;
}

/** The boot that sent a message, with the segment of its clock if the message says when it was sent. */
function senderOf(
  { helmets, clock }: Referee,
  helmet: string,
  { boot, seq, now }: Pick<Stamp, "boot" | "seq" | "now">,
  how: { isBeat: boolean; arrived: number },
): Pick<Source, "boot"> & Partial<Source> {
  if (now !== undefined) return helmets.sourceOf(helmet, { boot, seq, now, ...how }, clock.era);
  const boots = helmets.numbered(helmet, boot);
  return { boot: boots.findLast(({ isReal }) => isReal) ?? boots[0] } as { boot: Boot };
}

/** Learns what a message tells about its helmet's clock. A whole batch is heard before any of it is timed. */
export function hear(referee: Referee, message: DeviceMessage, monotonic: number): void {
  const { helmets, clock, mission } = referee;
  const { helmet } = message;
  const stamp = message.stamp && believable(message.stamp);
  helmets.spoke.add(helmet);
  if (!stamp) return;
  const arrived = clock.at(monotonic);
  const { boot, segment } = senderOf(referee, helmet, stamp, { isBeat: message.type === "beat", arrived });
  const { row } = boot;
  const newToMission = row.mission !== mission?.id;
  const wasConfirmed = segment?.row.confirmed;
  if (newToMission) boot.resetBacklog();
  row.mission = mission?.id;
  row.lastSeq = Math.max(row.lastSeq, stamp.seq);
  boot.unsaved = true;

  if (segment && stamp.now !== undefined) {
    const rival = rivalOf(referee, { boot, segment });
    segment.hear(stamp.now, arrived, rival !== undefined);
    segment.mark(stamp.seq, Math.min("t" in stamp ? stamp.t : stamp.now, stamp.now));
    // A beat that does not fit its clock may be an old one, and must not pass for news.
    const sent = Math.min(
      segment.timeOf(stamp.now),
      segment.row.confirmed ? arrived : (rival?.segment.timeOf(stamp.now) ?? arrived),
    );
    if (message.type === "beat") hearBeat(referee, boot, sent, message.old ?? 0);
  }
  // A crash must not lose a clock's first sample, nor the second that confirms it.
  if (newToMission || (segment && (segment.row.first === arrived || segment.row.confirmed !== wasConfirmed))) {
    boot.save();
    clock.save();
  }
}

/** Beats count in the order in which they were sent, so one that was overtaken changes nothing. */
function hearBeat({ helmets }: Referee, boot: Boot, sent: number, old: number): void {
  const { row } = boot;
  const previous = row.beat;
  if (previous !== undefined && sent <= previous) {
    // Of two beats in one millisecond, the later has the lower count.
    if (sent === previous) boot.keepsOld(Math.min(old, row.old));
    return;
  }
  row.beat = sent;
  boot.keepsOld(old);
  if (previous === undefined) return;
  // A boot that has ended cannot take back its count, so the one that beats on does. That takes two beats: boot numbers
  // have no order, and a lone beat is timed by its arrival, so it may be a straggler from a boot that ended earlier.
  for (const other of helmets.bootsOf(row.helmet, row.mission)) {
    if (other !== boot && (other.row.beat ?? 0) <= previous) other.keepsOld(0);
  }
}

/** Acts on what a batch of messages has shown: how long the Pi was off, and which doubts have ended or begun. */
export function catchUp(referee: Referee): void {
  const { spoke } = referee.helmets;
  if (spoke.size === 0) return;
  const moved = measureGap(referee);
  reconsider(referee, moved ? undefined : spoke);
  spoke.clear();
}

/** Stores an event, unless it is stored already. Says whether it was new. */
export function take(referee: Referee, event: HelmetEvent, monotonic: number): boolean {
  if ((referee.mission?.entries.length ?? 0) >= MAX_ENTRIES) {
    refuse(
      "journal-full",
      `This mission's journal has ${MAX_ENTRIES} entries, which is the most. Close it, and create another.`,
    );
  }
  const arrived = referee.clock.at(monotonic);
  const { type, helmet, kind: device, by: otherHelmet, sensor, stamp } = event;
  const draft: Draft = { type, device, helmet, otherHelmet, sensor };
  const timing = stamp
    ? dedupeAndTime(referee, draft, helmet, believable(stamp), arrived)
    : timeByArrival(event, arrived);
  if (!timing) return false;
  event.alsoStore?.();

  const held = timing.doubt && whereItCouldCount(referee, helmet, timing.doubt);
  if (held) {
    referee.record({ ...draft, held: timing.doubt?.hold }, { ...held, arrived });
    return true;
  }
  const { time, sinceRestart } = timing;
  const mission = missionAt(referee, time);
  draft.held =
    mission &&
    holdForSource(referee, mission, {
      helmet,
      boot: draft.boot,
      segment: draft.segment,
      time,
      id: referee.lastEntry + 1,
    });
  if (referee.clock.outage) draft.provisional = sinceRestart && mission === referee.mission;
  referee.record(draft, { mission, time, arrived });
  return true;
}

function timeByArrival({ waitedMs, mayRepeat }: HelmetEvent, arrived: number): Timing {
  const timing = { time: arrived, sinceRestart: true };
  if (waitedMs === undefined && !mayRepeat) return timing;
  return {
    ...timing,
    doubt: { hold: mayRepeat ? "may-repeat" : "time-unknown", from: arrived - (waitedMs ?? 0), to: arrived },
  };
}

/** Fills in what a native helmet's stamp says, and times its event. Gives nothing for a repeat. */
function dedupeAndTime(
  referee: Referee,
  draft: Draft,
  helmet: string,
  stamp: Stamp,
  arrived: number,
): Timing | undefined {
  const { seq, t: uptime, now } = stamp;
  const { boot, segment } = senderOf(referee, helmet, stamp, { isBeat: false, arrived });
  const { same, before, after } = boot.around(seq, referee.helmets.numbered(helmet, stamp.boot).length === 1);
  if (same.some((stored) => stored.uptime === uptime)) return undefined;

  const reused = same.length > 0;
  const timing =
    segment && now !== undefined
      ? timeEvent(referee, { boot, segment }, { seq, t: uptime, now }, arrived)
      : boot.clock && !reused
        ? timeBy(referee, { boot, segment: boot.clock }, uptime, arrived)
        : unknownTime(arrived);
  const { series } = boot.row;
  const event = `${helmet}:${stamp.boot}:${seq}${reused ? `~${uptime}` : ""}`;
  Object.assign(draft, {
    boot: stamp.boot,
    seq,
    uptime,
    event,
    series: series || undefined,
    segment: timing.segment?.row.no,
  });

  if (reused) timing.doubt = { from: timing.time, to: timing.time, ...timing.doubt, hold: "number-reused" };
  else timing.time = inTurn(timing.time, uptime, before, after);
  if (!same.some((stored) => (stored.series ?? 0) === series))
    boot.count({ seq, uptime, time: timing.time, held: timing.doubt?.hold });
  return timing;
}

/** A clock's estimate improves as it goes, which must not change the order of two events that were close together. */
function inTurn(time: number, uptime: number, before?: Numbered, after?: Numbered): number {
  const isNear = (other: Numbered): boolean => !other.held && Math.abs(other.time - time) <= AGREE_MS;
  const latest = after && after.uptime >= uptime && isNear(after) ? Math.min(time, after.time) : time;
  return before && before.uptime <= uptime && isNear(before) ? Math.max(latest, before.time) : latest;
}
