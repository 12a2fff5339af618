import type { GameContext } from "../../rules/game.ts";
import { postsIn } from "../../rules/timeline/objectives.ts";
import { counted, listed } from "../../rules/words.ts";
import { unplacedChanges } from "../doubts/doubts.ts";
import { undeliveredBy } from "../helmets/lost-reports.ts";
import { LOW_BATTERY } from "../helmets/presence.ts";
import { ownBoots, Twins } from "../helmets/twins.ts";
import type { Referee } from "../referee.ts";
import { eventText, isVoidable } from "../views/lines.ts";
import { gunCautionsAtStart } from "./gun-cautions.ts";
import type { Mission } from "./mission.ts";

function helmetsGivenTwice(mission: Mission): string[] {
  const holders = new Map<string, string[]>();
  for (const { name } of mission.participants) {
    const given = mission.timeline.wearers.givenTo(name).helmet;
    if (given !== undefined) holders.set(given, [...(holders.get(given) ?? []), name]);
  }
  return [...holders].flatMap(([given, names]) =>
    names.length > 1 ? [`Helmet ${given} is given to ${listed(names)}.`] : [],
  );
}

export function reasonsAgainstStart({ helmets, host, clock, clockMode }: Referee, mission: Mission): string[] {
  const revoked = helmets.revoked();
  const wearers = mission.participants.map(({ name }) => ({ name, helmet: mission.helmetOf(name) }));
  const unwell = [...wearers, ...postsIn(mission.timeline.purpose)].flatMap(({ name, helmet }) => {
    if (helmet === undefined || clockMode !== "daemon" || mission.paper) return [];
    if (revoked.has(helmet)) return [`${name}'s helmet ${helmet} is revoked: enrol it again, or give them another.`];
    const { battery = 100 } = helmets.present.of(helmet) ?? {};
    return [
      ...(helmets.present.isSilent(helmet, host.monotonic())
        ? [`${name}'s helmet ${helmet} is silent: switch it on, and shoot it.`]
        : []),
      ...(helmets.present.isUnarmed(helmet, host.monotonic())
        ? [`${name}'s tagger ${helmet} is not armed, and would take no hits: wait a moment, and check its headset.`]
        : []),
      ...(Twins.of(helmets, mission, helmet)?.areBothOn(clock.now())
        ? [
            `Two helmets are sending as ${helmet}, which ${name} has: switch the other one off, or give ${name} another.`,
          ]
        : []),
      ...(battery < LOW_BATTERY ? [`${name}'s helmet ${helmet} has a low battery (${battery}%).`] : []),
    ];
  });
  return [...helmetsGivenTwice(mission), ...unwell];
}

/** With no teams at all, a game without a campaign is everybody for themselves. */
function teamless({ timeline, participants, game }: Mission): string[] {
  const names = participants.flatMap(({ name, team }) => (team ? [] : name));
  const areAlone = !game.campaign && names.length === participants.length;
  if (names.length === 0 || areAlone || postsIn(timeline.purpose).length === 0) return [];
  return [`With no team, ${listed(names)} cannot take a control point.`];
}

/** What the referee should know before the start, though it does not stand in the way. */
export function cautionsAtStart(context: GameContext, mission: Mission): string[] {
  return [...gunCautionsAtStart(mission), ...teamless(mission), ...(mission.game.cautionsAtStart?.(context) ?? [])];
}

/** Those whose line of the paper log has been added to a live mission. */
const onPaper = ({ timeline }: Mission): Set<string | undefined> =>
  new Set(timeline.ofType("line").flatMap(({ ruling, entry }) => (ruling === "stands" ? entry.character : [])));

/** In a mission that was finished on paper, the characters whose line has not been typed in. */
export function linesOwed(mission: Mission): string[] | undefined {
  const { end, sealed } = mission.timeline.clock;
  if (sealed || end?.type !== "end" || !end.detail?.paper) return undefined;
  const typed = onPaper(mission);
  return mission.participants.flatMap(({ name, character }) =>
    character === undefined || typed.has(name) ? [] : name,
  );
}

/** The native helmets of this mission that have not shown, since they were last worn in it, that nothing is missing. */
function undelivered({ helmets, clock }: Referee, mission: Mission): string[] {
  const { start, end } = mission.timeline.clock;
  if (!start || !end || mission.paper) return [];
  const lastWorn = new Map<string, { character: string; until: number }>();
  for (const { helmet, character, from, to } of mission.timeline.wearers.loans) {
    const withdrawn = mission.timeline.participants.get(character)?.withdrawn;
    const until = Math.min(to?.time ?? end.time, withdrawn?.time ?? end.time, end.time);
    if (helmet === undefined || from.time > end.time || until < start.time) continue;
    if (until >= (lastWorn.get(helmet)?.until ?? until)) lastWorn.set(helmet, { character, until });
  }
  for (const { name, helmet } of postsIn(mission.timeline.purpose))
    lastWorn.set(helmet, { character: name, until: end.time });
  const [revoked, typed] = [helmets.revoked(), onPaper(mission)];
  return [...lastWorn].flatMap(([helmet, { character, until }]) => {
    if (revoked.has(helmet) || typed.has(character)) return [];
    const boots = ownBoots(helmets, mission, helmet);
    const { backlog, lost } = undeliveredBy(mission, helmet, boots);
    if (lost > 0)
      return [`${character} may have lost ${counted(lost, "hit")} with the old Pi. Ask them, and see the board.`];
    if (backlog > 0) return [`${character}'s helmet ${helmet} has not delivered ${counted(backlog, "event")}.`];
    const silent =
      boots.length > 0 && !boots.some(({ row }) => row.beat !== undefined && clock.timeOf({ time: row.beat }) >= until);
    return silent
      ? [`${character}'s helmet ${helmet} has not reported since the end: bring it into range, switched on.`]
      : [];
  });
}

const MAX_HELD_NAMED = 10;

/** What may still change the wounds. Helmets that a referee has given up on, by the first card, are not named again. */
export function stillToCome(referee: Referee, mission: Mission): string[] {
  if (mission.timeline.clock.sealed) return [];
  const guessed = unplacedChanges(referee, mission).map(
    ({ change: timed }) =>
      `${eventText(mission, timed)} was entered between two outages, and may have been later.${isVoidable(mission, timed) ? " If it was, take it back and enter it with its time." : ""}`,
  );
  const owed = linesOwed(mission) ?? [];
  const lines = owed.length > 0 ? [`The paper log is not typed in for ${listed(owed)}. Do that under Check-in.`] : [];
  return [...lines, ...guessed, ...undelivered(referee, mission), ...(referee.phones?.reasonsToWait(mission) ?? [])];
}

/** Why the first card, or the close, should wait. */
export function reasonsToWait(referee: Referee, mission: Mission): string[] {
  const { held: all } = mission.timeline;
  const held = all
    .slice(0, MAX_HELD_NAMED)
    .map((timed) => `${eventText(mission, timed)} is held, for a referee to count or ignore.`);
  if (all.length > held.length) held.push(`Each of ${all.length - held.length} more is held too.`);
  return [...held, ...stillToCome(referee, mission)];
}
