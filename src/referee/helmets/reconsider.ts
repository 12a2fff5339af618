import type { Entry, Hold } from "../../rules/journal.ts";
import { entryThatHolds, mayBeHeld } from "../../rules/timeline/holds.ts";
import type { TimedEntry } from "../../rules/timeline/timed-entry.ts";
import type { Mission } from "../missions/mission.ts";
import type { Referee } from "../referee.ts";
import { missionAt, whereItCouldCount } from "./doubt.ts";
import { AGREE_MS } from "./segment.ts";
import { earlierSegments, rivalOf, type Timing, timeBy } from "./timing.ts";
import { Twins } from "./twins.ts";

// A report that was held for a doubt is let go when the doubt ends, and one that was scored is held if a doubt arises.
// So the outcome does not depend on the order in which things came to light. A referee's decision is never undone.

/** Why a report with a known time must wait, if it must. */
export function holdForSource(
  referee: Referee,
  mission: Mission,
  entry: Pick<Entry, "helmet" | "boot" | "segment" | "time" | "id">,
): Hold | undefined {
  const { helmet = "", time } = entry;
  const period = mission.timeline.clock.period(entry);
  if (period !== "play" && period !== "pause") return undefined;
  if (referee.helmets.wasRevokedAt(helmet, time)) return "revoked";
  return Twins.of(referee.helmets, mission, helmet)?.doubts(entry) ? "twin" : undefined;
}

/** Times a held report again by what is known now. */
function timeAgain(
  referee: Referee,
  { helmet = "", boot = 0, segment = 0, uptime = 0, arrived }: Entry,
): Timing | undefined {
  const own = referee.helmets.sourceNamed(helmet, boot, segment);
  if (!own) return undefined;
  const rival = rivalOf(referee, own);
  // A confirmed clock that has spoken since shows that the message which did not fit it was a stray.
  const strayFrom = rival?.segment.row.confirmed && rival.segment.row.last > own.segment.row.first ? rival : undefined;
  if (rival && !strayFrom) return undefined;
  const latest = { boot: own.boot, segment: own.boot.clock ?? own.segment };
  const superseded =
    !referee.clock.isTrusted(own.segment.row.era) ||
    earlierSegments(referee, latest).some(({ earlier }) => earlier === own.segment && !earlier.row.confirmed);
  const source = strayFrom ?? (superseded ? latest : own);
  const timing = timeBy(referee, source, uptime, referee.clock.now());
  return timing.time <= arrived + AGREE_MS ? { ...timing, time: Math.min(timing.time, arrived) } : undefined;
}

/** Holds the reports that were timed by a message which has turned out to be a stray, to be timed again. */
function holdStrays(referee: Referee, { timeline }: Mission, helmet: string): void {
  const { helmets } = referee;
  if (!helmets.bootsEver(helmet).some((boot) => boot.segments.some((one) => boot.isStray(one)))) return;
  for (const { entry, ruling, period } of timeline.reportsOf(helmet)) {
    const own = helmets.sourceNamed(helmet, entry.boot ?? 0, entry.segment ?? 0);
    if (ruling !== "stands" || entry.held || !own?.boot.isStray(own.segment)) continue;
    const timing = timeAgain(referee, entry);
    if (timing ? Math.abs(timing.time - entry.time) > AGREE_MS : period === "play")
      referee.record({ type: "reconsider", concerns: entry.event, detail: { held: "clock-unsure", moved: false } });
  }
}

/** Lets go the reports whose time has become known. Gives their events. */
function release(referee: Referee, mission: Mission, helmets?: ReadonlySet<string>): string[] {
  const { clock, waiting } = mission.timeline;
  const guessed = referee.clock.outage?.source === "referee";
  return waiting.flatMap(({ entry }) => {
    const { helmet = "", event, held, id } = entry;
    if ((held !== "gap-unknown" && held !== "clock-unsure") || (helmets && !helmets.has(helmet))) return [];
    const { time, doubt, sinceRestart } = timeAgain(referee, entry) ?? {};
    if (time === undefined || (doubt && whereItCouldCount(referee, helmet, doubt))) return [];
    const period = clock.period({ time, id });
    // A guess at the gap may make a hit count, but is not enough to call it a test shot.
    if (guessed && (period === "before" || period === "pause")) return [];
    if (period === "before" && missionAt(referee, time) !== referee.mission) return [];
    const afterCards = clock.sealed && period === "play" ? "after-first-card" : undefined;
    const detail = { held: holdForSource(referee, mission, { ...entry, time }) ?? afterCards, moved: true };
    const provisional = !!sinceRestart && !clock.sealed;
    referee.record({ type: "reconsider", concerns: event, detail, provisional }, { mission, time });
    return [event];
  });
}

/** Holds the reports that have turned out to be a twin's, and lets go those that have turned out not to be. */
function sortTwins(referee: Referee, mission: Mission, helmets: Iterable<string>): string[] {
  const { timeline } = mission;
  const wereTwins = new Set(
    timeline.waiting.flatMap(({ entry }) => (entry.held === "twin" ? (entry.helmet ?? []) : [])),
  );
  return [...helmets].flatMap((helmet) => {
    const twins = Twins.of(referee.helmets, mission, helmet);
    if (!twins && !wereTwins.has(helmet)) return [];
    return timeline.reportsOf(helmet).flatMap(({ entry, ruling, period }: TimedEntry) => {
      const scored = ruling === "stands" && !entry.held && !timeline.rulings.isAccepted(entry);
      const wasHeld = ruling === "held" && entry.held === "twin";
      const doubted = (period === "play" || period === "pause") && !!twins?.doubts(entry);
      if (doubted ? !scored : !wasHeld) return [];
      const detail = { held: doubted ? ("twin" as const) : undefined, moved: false };
      referee.record({ type: "reconsider", concerns: entry.event, detail }, { mission });
      // The overlap that shows the twins must survive a crash, as the hold will.
      for (const boot of referee.helmets.bootsOf(helmet, mission.id)) if (boot.unsaved) boot.save();
      return doubted ? [] : [entry.event];
    });
  });
}

/** A helmet whose id was typed in another letter case, before it had been heard, is given its own spelling. */
function respell(referee: Referee, mission: Mission, helmet: string): void {
  const { wearers } = mission.timeline;
  for (const { helmet: typed = "", character, gun, from, to } of wearers.spelledLike(helmet)) {
    if (referee.helmets.isKnown(typed)) continue;
    const how = { mission, time: from.time };
    if (from.type === "join" || from.type === "rejoin")
      referee.record({ type: "rejoin", concerns: from.event, character, helmet, detail: from.detail }, how);
    else if (!to) referee.record({ type: "assign", character, helmet, detail: { gun } }, how);
  }
}

/** The usual case: nothing is held, and each of these helmets has had one clock, and was given out by its own id. */
function isBeyondDoubt(referee: Referee, { timeline }: Mission, helmets: ReadonlySet<string>): boolean {
  for (const helmet of helmets) {
    const boots = referee.helmets.bootsEver(helmet);
    if (boots.length > 1 || (boots[0]?.segments.length ?? 0) > 1) return false;
    if (timeline.wearers.spelledLike(helmet).length > 0) return false;
  }
  return timeline.waiting.length === 0;
}

/** Looks again at the reports of these helmets, or of all. */
export function reconsider(referee: Referee, helmets?: ReadonlySet<string>): void {
  for (const mission of referee.loadedMissions()) {
    if (helmets && isBeyondDoubt(referee, mission, helmets)) continue;
    const open = mission === referee.mission && !mission.timeline.clock.sealed;
    for (const helmet of open ? referee.helmets.spoke : []) {
      respell(referee, mission, helmet);
      mission.inOneStep(() => holdStrays(referee, mission, helmet));
    }
    const timed = mission.inOneStep(() => release(referee, mission, helmets));
    const lent = (): Set<string> => new Set(mission.timeline.wearers.loans.flatMap(({ helmet }) => helmet ?? []));
    const cleared =
      open && mission.phase !== "setup" ? mission.inOneStep(() => sortTwins(referee, mission, helmets ?? lent())) : [];
    // A report that is let go has come late, and the referee may have entered it by hand meanwhile.
    for (const event of [...timed, ...cleared]) {
      const report = mission.timeline.find(event) as TimedEntry;
      const byHand = mayBeHeld(report) && entryThatHolds(report, mission.timeline);
      if (byHand)
        referee.record({ type: "hold", concerns: event, detail: { heldBy: byHand.entry.event } }, { mission });
    }
  }
}
