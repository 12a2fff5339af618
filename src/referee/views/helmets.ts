import { locksGun } from "../../rules/signal.ts";
import { postsIn } from "../../rules/timeline/objectives.ts";
import { undeliveredBy } from "../helmets/lost-reports.ts";
import { LOW_BATTERY } from "../helmets/presence.ts";
import { ownBoots, Twins } from "../helmets/twins.ts";
import type { Mission } from "../missions/mission.ts";
import type { HelmetStatus, Team } from "../ports/devices.ts";
import type { Referee } from "../referee.ts";

export interface HelmetView {
  id: string;
  /** Absent for one that is given out but has not been heard. */
  kind?: string;
  wearer?: string;
  /** Seconds since it was last heard, rounded down to ten or to a minute so that a quiet field sends little. */
  heard?: number;
  /** A revoked helmet is not silent: it is not listened to. */
  silent: boolean;
  revoked: boolean;
  /** Two helmets are sending under this id. */
  twin: boolean;
  /** It is heard, but will report no hit until the referee has armed it. Otherwise absent. */
  unarmed?: true;
  /** Its wearer may not fire, and it has not confirmed that it is locked. Otherwise absent. */
  unlocked?: true;
  battery?: number;
  lowBattery: boolean;
  rssi?: number;
  /** Whether it keeps each hit until it is acknowledged. If not, a hit that it fails to deliver is lost. */
  resends?: boolean;
  /** Events of this mission that it has numbered and not delivered, with any that it keeps from earlier boots. */
  backlog: number;
  /** How many of those may have died with the Pi from whose stick the game was carried on. Absent if none. */
  lost?: number;
  /** How often it has restarted since the mission began. */
  reboots: number;
}

/** Of those that are neither enrolled nor given out: a radio's spares, or another club's. */
const MAX_OTHERS_SHOWN = 200;

function givenOut({ mission }: Referee): string[] {
  if (!mission || mission.phase === "closed") return [];
  const posts = postsIn(mission.timeline.purpose).map(({ helmet }) => helmet);
  return [...mission.participants.flatMap(({ name }) => mission.helmetOf(name) ?? []), ...posts];
}

export const helmetsInUse = (referee: Referee): Set<string> =>
  new Set([...givenOut(referee), ...referee.helmets.present.ids]);

function helmetsShown(referee: Referee, now: number): string[] {
  const { present } = referee.helmets;
  const own = new Set([...givenOut(referee), ...referee.helmets.enrolled().filter((id) => present.of(id))]);
  const others = present.ids.filter((id) => !own.has(id));
  others.sort((one, other) => Number(present.isSilent(one, now)) - Number(present.isSilent(other, now)));
  return [...own, ...others.slice(0, MAX_OTHERS_SHOWN)].sort();
}

function roundedSeconds(ms: number): number {
  const step = ms < 60_000 ? 10 : 60;
  return Math.floor(ms / 1000 / step) * step;
}

function isUnlocked({ helmets: { present }, mission }: Referee, helmet: string, now: number): boolean {
  const lock = present.of(helmet)?.lock;
  if (lock === undefined || lock === "confirmed") return false;
  const { signal } = helmetStatus(mission, helmet);
  // Out of range it cannot be told to lock. Whoever is out has probably switched it off.
  return locksGun(signal) && (present.isSilent(helmet, now) ? signal !== "out" : lock === "failed");
}

export function helmetViews(referee: Referee): HelmetView[] {
  const { helmets, mission, host } = referee;
  const now = host.monotonic();
  const revoked = helmets.revoked();
  const started = mission?.timeline.clock.start?.time ?? Number.POSITIVE_INFINITY;
  return helmetsShown(referee, now).map((id) => {
    const { kind, heard, battery, rssi, native } = helmets.present.of(id) ?? {};
    const boots = ownBoots(helmets, mission, id);
    const { backlog = 0, lost = 0 } = revoked.has(id) ? {} : undeliveredBy(mission, id, boots);
    const startedSince = boots.filter(({ clock }) => (clock?.timeOf(0) ?? 0) > started).length;
    return {
      id,
      kind,
      wearer: mission?.phase === "closed" ? undefined : mission?.wearerOf(id),
      heard: heard === undefined ? undefined : roundedSeconds(now - heard),
      silent: !revoked.has(id) && helmets.present.isSilent(id, now),
      revoked: revoked.has(id),
      twin: Twins.of(helmets, mission, id)?.areBothOn(referee.clock.now()) ?? false,
      unarmed: helmets.present.isUnarmed(id, now) || undefined,
      unlocked: isUnlocked(referee, id, now) || undefined,
      battery,
      lowBattery: battery !== undefined && battery < LOW_BATTERY,
      rssi,
      resends: native,
      backlog,
      lost: lost || undefined,
      reboots: Math.max(0, Math.min(startedSince, boots.length - 1)),
    };
  });
}

export function helmetStatus(mission: Mission | undefined, helmet: string): HelmetStatus {
  const wearer = mission?.phase === "closed" ? undefined : mission?.wearerOf(helmet);
  if (!mission || wearer === undefined) return { signal: "idle", status: "none", hits: 0, armour: 0 };
  const { signal: ofWounds, status, hits, armour, unarmed, helmetCannotCount } = mission.statusOf(wearer);
  const signal = unarmed && ofWounds === "play" ? "safe" : ofWounds;
  const { echoMs, hitGraceMs: graceMs, ricochetsCount: ricochets } = mission.rulebook.rules;
  const gun = mission.timeline.wearers.ownGunOf(wearer);
  const shown =
    signal === "out" || mission.phase === "running" ? signal : mission.phase === "paused" ? "pause" : "idle";
  return { signal: shown, status, hits: helmetCannotCount ? 0 : hits, armour, gun, echoMs, graceMs, ricochets };
}

export function teamOf(mission: Mission | undefined, helmet: string): Team | undefined {
  const wearer = mission?.phase === "closed" ? undefined : mission?.wearerOf(helmet);
  if (!mission || wearer === undefined) return undefined;
  const name = mission.participant(wearer).team;
  return name ? { name, among: [...new Set(mission.participants.flatMap(({ team }) => team ?? []))] } : undefined;
}

export function gunsInUse(mission: Mission | undefined): Set<number> {
  if (!mission || mission.phase === "closed") return new Set();
  return new Set(mission.participants.flatMap(({ name }) => mission.timeline.wearers.givenTo(name).gun ?? []));
}
