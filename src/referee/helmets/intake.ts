import { entryOf, isCheckIn } from "../../rules/journal.ts";
import { refuse } from "../../rules/refusal.ts";
import { placementsOf } from "../doubts/doubts.ts";
import type { JournalRow } from "../doubts/placements.ts";
import { knownTo } from "../doubts/review.ts";
import type { DeviceMessage, HelmetEvent, Stamp } from "../ports/devices.ts";
import type { Numbered } from "../ports/store.ts";
import type { Referee } from "../referee.ts";
import type { Reading } from "../time/clock.ts";
import { AGREE_MS } from "../time/runs.ts";
import type { Boot } from "./boot.ts";
import type { Source } from "./helmets.ts";
import { rivalOf, type Timing, timingOf } from "./timing.ts";

/** A day of sixty automatic weapons does not come near this. So many can be corrected and closed in a 256 MB heap. */
export const MAX_ENTRIES = 200_000;

/** A message cannot have been sent before its event. One that says so tells nothing of its helmet's clock. */
function believable<Stamped extends { t?: number; now?: number }>(stamp: Stamped): Stamped {
  const { t = 0, now = t } = stamp;
  return t > now + AGREE_MS ? { ...stamp, now: undefined } : stamp;
}

/** The boot that sent a message, with the segment of its clock if the message says when it was sent. */
function senderOf(
  { helmets }: Referee,
  helmet: string,
  { boot, seq, now }: Pick<Stamp, "boot" | "seq" | "now">,
  how: { isBeat: boolean; arrived: number },
): Pick<Source, "boot"> & Partial<Source> {
  if (now === undefined) return { boot: helmets.latestNumbered(helmet, boot) };
  return helmets.sourceOf(helmet, { boot, seq, now, ...how });
}

/** Learns what a message tells about its helmet's clock. A whole batch is read so before any of it is timed. */
export function updateHelmetClock(referee: Referee, message: DeviceMessage, monotonic: number): void {
  const { helmets, clock, mission } = referee;
  const { helmet } = message;
  const stamp = message.stamp && believable(message.stamp);
  helmets.news.spoke.add(helmet);
  if (!stamp) return;
  const arrived = clock.read(monotonic);
  const isBeat = message.type === "beat";
  const { boot, segment } = senderOf(referee, helmet, stamp, { isBeat, arrived });
  const { row } = boot;
  const newToMission = row.mission !== mission?.id;
  const wasConfirmed = segment?.row.confirmed;
  if (newToMission) boot.resetBacklog();
  row.mission = mission?.id;
  row.lastSeq = Math.max(row.lastSeq, stamp.seq);
  boot.unsaved = true;

  if (segment && stamp.now !== undefined) {
    const rival = rivalOf(helmets, { boot, segment });
    segment.update(stamp.now, arrived, rival !== undefined);
    segment.mark(stamp.seq, Math.min("t" in stamp ? stamp.t : stamp.now, stamp.now));
    // A beat that does not fit its clock may be an old one, and must not pass for news.
    const sent = Math.min(
      segment.readingOf(stamp.now).time,
      segment.row.confirmed ? arrived : (rival?.segment.readingOf(stamp.now).time ?? arrived),
    );
    if (isBeat && !beatSinceCarryingOn(referee, boot)) boot.carriedOnAt(stamp.seq);
    if (message.type === "beat") noteBeat(referee, boot, sent, message.old ?? 0);
  }
  const isNewClock = segment && (segment.row.first === arrived || segment.row.confirmed !== wasConfirmed);
  if (isNewClock) helmets.news.newClocks.add(helmet);
  if (isNewClock || isBeat) helmets.news.beating.add(helmet);
  // A crash must not lose a clock's first sample, nor the second that confirms it.
  if (newToMission || isNewClock) {
    boot.save();
    clock.save();
  }
}

/** Also true if the mission has not been carried on from a stick. */
function beatSinceCarryingOn({ mission, clock }: Referee, { row: { beat } }: Boot): boolean {
  const carried = mission?.timeline.ofType("carried-on").at(-1);
  return !carried || (beat !== undefined && clock.timeOf({ time: beat }) > carried.entry.arrived);
}

/** Beats count in the order in which they were sent, so one that was overtaken changes nothing. */
function noteBeat({ helmets }: Referee, boot: Boot, sent: number, old: number): void {
  const { row } = boot;
  const previous = row.beat;
  row.clear ||= old === 0;
  if (previous !== undefined && sent <= previous) {
    // Of two beats in one millisecond, the later has the lower count.
    if (sent === previous) boot.keepsOld(Math.min(old, row.old));
    return;
  }
  row.beat = sent;
  boot.keepsOld(old);
  if (previous === undefined) return;
  // Two beats from this boot show that older boots have ended, so clear their backlog. One is not enough: boot numbers
  // have no order, and a lone beat may be a delayed one from a boot that ended earlier.
  for (const other of helmets.bootsOf(row.helmet, row.mission)) {
    if (other !== boot && (other.row.beat ?? 0) <= previous) other.keepsOld(0);
  }
}

/** A helmet whose id was typed in another letter case, before it had been heard, is given its own spelling. */
export function respellHelmets(referee: Referee): void {
  const { mission, helmets } = referee;
  for (const helmet of helmets.news.spoke) {
    helmets.news.spoke.delete(helmet);
    if (!mission || mission.timeline.clock.sealed) continue;
    for (const { helmet: typed = "", character, gun, from, to } of mission.timeline.wearers.spelledLike(helmet)) {
      if (helmets.isKnown(typed)) continue;
      const how = { mission, reading: mission.clock.readingAt(from.time) };
      if (isCheckIn(from))
        referee.record({ type: "rejoin", concerns: from.event, character, helmet, detail: from.detail }, how);
      else if (!to) referee.record({ type: "assign", character, helmet, detail: { gun } }, how);
    }
  }
}

/** Stores an event, unless it is stored already. Says whether it was new. */
export function storeEvent(referee: Referee, event: HelmetEvent, monotonic: number): boolean {
  if ((referee.mission?.entries.all.length ?? 0) >= MAX_ENTRIES) {
    refuse(
      "journal-full",
      `This mission's journal has ${MAX_ENTRIES} entries, which is the most. Close it, and create another.`,
    );
  }
  const { type, helmet, kind: device, by: otherHelmet, sensor, stamp, waitedMs: waited } = event;
  const arrived = referee.clock.read(monotonic);
  const held = event.mayRepeat ? "may-repeat" : undefined;
  const place = { id: referee.lastEntry + 1, time: arrived, arrived };
  const row: JournalRow = entryOf({ type, device, helmet, otherHelmet, sensor, held }, place);
  row.run = referee.clock.run;
  row.waited = waited;
  const timing = stamp ? dedupeAndTime(referee, row, believable(stamp)) : timingOf(referee, row);
  if (!timing) return false;
  event.alsoStore?.();
  const placements = placementsOf(knownTo(referee), row, timing);
  row.mission = placements[0]?.mission;
  referee.add(row, placements);
  return true;
}

/** Fills in what a native helmet's stamp says, and times its event. Gives nothing for a repeat. */
function dedupeAndTime(referee: Referee, row: JournalRow, stamp: Stamp): Timing | undefined {
  const { helmet = "", arrived } = row;
  const { seq, t: uptime, now } = stamp;
  const { boot, segment = boot.clock } = senderOf(referee, helmet, stamp, { isBeat: false, arrived });
  const { same, before, after } = boot.around(seq, referee.helmets.numbered(helmet, stamp.boot).length === 1);
  if (same.some((stored) => stored.uptime === uptime)) return undefined;

  const reused = same.length > 0;
  const { series } = boot.row;
  row.event = `${helmet}:${stamp.boot}:${seq}${reused ? `~${uptime}` : ""}`;
  row.boot = stamp.boot;
  row.seq = seq;
  row.uptime = uptime;
  row.sent = now;
  row.series = series || undefined;
  row.segment = segment?.row.no;
  if (reused) row.held = "number-reused";
  const timing = timingOf(referee, row);
  if (!timing.doubt) timing.reading = inTurn(timing.reading, uptime, before, after);
  const { run, time } = timing.reading;
  row.run = run;
  row.time = time;
  if (!same.some((stored) => (stored.series ?? 0) === series)) boot.count({ seq, uptime, run, time });
  return timing;
}

/** A clock's estimate improves as it goes, which must not change the order of two events that were close together. */
function inTurn({ run, time }: Reading, uptime: number, before?: Numbered, after?: Numbered): Reading {
  const isNear = (other: Numbered): boolean => other.run === run && Math.abs(other.time - time) <= AGREE_MS;
  const latest = after && after.uptime >= uptime && isNear(after) ? Math.min(time, after.time) : time;
  return { run, time: before && before.uptime <= uptime && isNear(before) ? Math.max(latest, before.time) : latest };
}
