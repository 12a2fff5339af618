import type { Draft } from "../../rules/journal.ts";
import { refuse } from "../../rules/refusal.ts";
import type { Mission } from "../missions/mission.ts";
import type { DeviceMessage, HelmetEvent, Stamp } from "../ports/devices.ts";
import type { Referee } from "../referee.ts";
import type { Boot } from "./boot.ts";

/** A day of sixty automatic weapons does not come near this. It bounds the memory that a mission can take. */
const MAX_ENTRIES = 2_000_000;

/** A boot that was heard before the Pi's reboot and whose clock is still good, so that it knows the true time. */
function isWitness({ clock }: Referee, boot: Boot): boolean {
  const heard = boot.clock.heard;
  return !!clock.outage && boot.row.era === clock.era && heard !== undefined && heard <= clock.outage.since;
}

/** Learns what a report tells about its helmet's clock. A whole batch is heard before any of it is timed. */
export function hear(referee: Referee, report: DeviceMessage, monotonic: number): void {
  const { helmets, clock, mission } = referee;
  const { stamp } = report;
  if (!stamp) return;
  const boot = helmets.boot(report.helmet, stamp.boot, clock.era);
  const { row } = boot;
  const arrived = clock.at(monotonic);
  const firstWord =
    row.mission !== mission?.id ||
    (stamp.now !== undefined && (row.era !== clock.era || boot.clock.heard === undefined));
  if (row.mission !== mission?.id) boot.resetBacklog();
  [row.mission, row.lastSeq, boot.unsaved] = [mission?.id, Math.max(row.lastSeq, stamp.seq), true];

  if (stamp.now !== undefined) {
    row.heard = arrived;
    if (boot.wentBack(stamp, report.type === "beat")) helmets.restartClock(boot, clock.era);
    if (isWitness(referee, boot)) {
      const behind = (boot.clock.timeOf(stamp.now) as number) - arrived;
      referee.recovery.hear(boot, behind + (clock.outage?.gap ?? 0), monotonic);
    } else {
      if (row.era !== clock.era) boot.enterEra(clock.era, clock.endOfEra(row.era));
      boot.clock.hear(stamp.now, arrived);
    }
    if (report.type === "beat") hearBeat(referee, boot, boot.clock.timeOf(stamp.now) ?? 0, report.old ?? 0);
  }
  if (firstWord) {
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

/** After a reboot, moves the field clock to where the helmets say it should be. */
export function catchUp(referee: Referee): void {
  const { clock, recovery, host } = referee;
  if (!clock.outage) return;
  const gap = recovery.betterGap(clock.outage);
  if (gap !== undefined) referee.setGap(gap);
  if (recovery.isOver(host.monotonic())) clock.endOutage(true);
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
  const placed = stamp ? dedupeAndTime(referee, draft, helmet, stamp, arrived) : { time: arrived };
  if (event.mayRepeat) draft.held = "may-repeat";
  else if (event.waitedMs !== undefined && referee.mission?.timeline.clock.start) draft.held = "time-unknown";
  event.alsoStore?.();
  if (placed) referee.record(draft, { ...placed, arrived });
  return placed !== undefined;
}

/** Fills in what a native helmet's stamp says, and gives the event's time and mission, or nothing for a repeat. */
function dedupeAndTime(
  referee: Referee,
  draft: Draft,
  helmet: string,
  stamp: Stamp,
  arrived: number,
): { time: number; mission?: Mission } | undefined {
  const { helmets, clock } = referee;
  const { seq, t: uptime, now } = stamp;
  const boot = helmets.boot(helmet, stamp.boot, clock.era);
  const { same, before, after } = boot.around(stamp);
  if (same.some((stored) => stored.uptime === uptime)) return undefined;

  const reused = same.length > 0;
  Object.assign(draft, {
    boot: stamp.boot,
    seq,
    uptime,
    event: `${helmet}:${stamp.boot}:${seq}${reused ? `~${uptime}` : ""}`,
  });
  if (reused && now !== undefined) {
    // A reflashed helmet counts its uptime from zero again under the same boot number.
    helmets.restartClock(boot, clock.era);
    boot.clock.hear(now, arrived);
  }
  const estimated = reused ? boot.clock.timeOf(uptime) : boot.timeOf(uptime);
  const mission = estimated === undefined ? lastWornIn(referee, helmet) : referee.mission;
  if (mission?.timeline.clock.start && (reused || estimated === undefined))
    draft.held = reused ? "number-reused" : "time-unknown";
  if (isWitness(referee, boot)) draft.provisional = false;

  // With no clock to go by, it is put where accepting it would make it count.
  let time = Math.min(estimated ?? mission?.timeline.clock.lastInPlay(arrived) ?? arrived, arrived);
  if (!reused) {
    if (after && after.uptime >= uptime && !after.provisional) time = Math.min(time, after.time);
    if (before && before.uptime <= uptime && !before.provisional) time = Math.max(time, before.time);
    boot.count({ seq, uptime, time, provisional: draft.provisional ?? clock.outage !== undefined });
  }
  return { time, mission: estimated === undefined || reused ? mission : missionAt(referee, time) };
}

/** The earlier mission that was in play at a field time, or else the latest. */
function missionAt(referee: Referee, time: number): Mission | undefined {
  const { mission, missions } = referee;
  if (!mission || time >= (mission.timeline.clock.start?.time ?? Number.POSITIVE_INFINITY)) return mission;
  if (time > missions.max("ended")) return mission;
  const then = missions.all().find(({ started = time + 1, ended = 0 }) => started <= time && time <= ended);
  return then ? referee.missionNumbered(then.id) : mission;
}

/** The latest mission or, while that has not started, the one before it if this helmet was worn there. */
function lastWornIn(referee: Referee, helmet: string): Mission | undefined {
  const before = referee.mission?.phase === "setup" ? referee.missions.latest(2)[1] : undefined;
  const earlier = before && referee.missionNumbered(before.id);
  return earlier?.timeline.wearers.loans.some((loan) => loan.helmet === helmet) ? earlier : referee.mission;
}
