import type { JSX } from "preact";
import type { MissionView, ParticipantView } from "../../referee/views/mission.ts";
import { clockText, counted, listed } from "../../rules/words.ts";
import { overdueIn, untakenIn } from "../camp/overdue.ts";
import { rejoining } from "../camp/rejoining.tsx";
import { heldRows } from "../corrections/held.tsx";
import { isKey, unknownGunRows } from "../corrections/unknown-guns.tsx";
import { Pending } from "../outbox/pending.tsx";
import { Section } from "../parts/page.tsx";
import { someOf } from "../parts/people.ts";
import { StatusBadge } from "../parts/status-badge.tsx";
import { clock } from "../shell/clock.ts";
import { camp, helmets, lostSince, troubles } from "../shell/live.ts";
import { missionPath, unfinishedMissions, unfinishedText } from "../shell/missions.ts";
import { Link } from "../shell/router.tsx";
import { casualties, isTimeUp, isUnderWay, wearersOf } from "./concerns.ts";
import { Latest } from "./feed.tsx";
import { fouls, ricochets } from "./fouls.tsx";
import { lostReports } from "./lost-reports.tsx";
import { Need } from "./need.tsx";
import { NeedsList } from "./needs-list.tsx";
import { OutageQuestion } from "./outage.tsx";
import { openParticipant } from "./participant.tsx";
import { Countdown } from "./timer.tsx";

/** The rest follow as these are answered. */
const MAX_UNKNOWN_GUNS = 3;

const some = (people: { name: string }[]): string => someOf(people.map(({ name }) => name));

/** All that waits for a referee, the gravest first. */
export function Needs({ mission }: { mission: MissionView }): JSX.Element | null {
  const needs = [
    ...missingPlayers(),
    ...emergencies(mission),
    ...unknownGunRows(mission, mission.unknownGuns.filter(isKey)),
    ...casualties(mission, clock.value).map((one) => <Casualty key={`down ${one.name}`} {...{ mission, one }} />),
    ...rejoining(mission),
    ...lostReports(mission),
    ...untrustedHelmets(mission),
    ...fouls(mission),
    ...ricochets(mission),
    ...heldRows(mission, 0),
    ...unknownGunRows(mission, mission.unknownGuns.filter((one) => !isKey(one)).slice(0, MAX_UNKNOWN_GUNS)),
    ...equipment(mission),
    ...silentPosts(mission),
    ...earlierMissions(mission),
  ];
  if (needs.length === 0 && !isUnderWay(mission)) return null;
  return (
    <NeedsList count={needs.length}>
      {needs}
      {needs.length === 0 && (
        <Latest
          lines={mission.feed}
          title={lostSince.value ? "Nobody needed you when last heard" : "Nobody needs you just now"}
        />
      )}
    </NeedsList>
  );
}

/** With no mission on the board, an earlier one may still wait for a referee. */
export function NeedsBeforeStart(): JSX.Element | null {
  const needs = [...missingPlayers(), ...earlierMissions()];
  if (needs.length === 0) return null;
  return (
    <Section title="Needs you" count={needs.length}>
      <ul class="grid needs">{needs}</ul>
    </Section>
  );
}

/** The held reports of the mission on the board have rows of their own. */
function earlierMissions(shown?: MissionView): JSX.Element[] {
  return unfinishedMissions()
    .filter(({ id, checksOwed }) => id !== shown?.id || checksOwed > 0)
    .map((one) => (
      <Need
        key={`mission ${one.id}`}
        tone="warning"
        icon="book"
        title={one.name}
        detail={`Closed, with ${unfinishedText(one)}.`}
      >
        <Link to={missionPath(one)} class="button">
          Open
        </Link>
      </Need>
    ));
}

function missingPlayers(): JSX.Element[] {
  const missing = camp.value?.missing ?? [];
  if (missing.length === 0) return [];
  const detail = `Not seen since ${listed([...new Set(missing.map(({ mission }) => mission.name))])}.`;
  return [
    <Need key="missing" tone="bad" icon="tent" title={`Missing: ${some(missing)}`} detail={detail}>
      <Link to="/camp" class="button">
        Open
      </Link>
    </Need>,
  ];
}

function emergencies(mission: MissionView): JSX.Element[] {
  const overdue = overdueIn(camp.value).map((name) => ({ name }));
  const untaken = untakenIn(camp.value).filter((one) => one.mission === mission.id);
  return [
    overdue.length > 0 && (
      <Need
        key="overdue"
        tone="bad"
        icon="tent"
        title={`${counted(overdue.length, "player")} overdue`}
        detail={
          untaken.length > 0
            ? `Send somebody to look for ${some(untaken)}.`
            : `Somebody is looking for ${some(overdue)}.`
        }
      >
        <Link to="/camp" class="button">
          Open
        </Link>
      </Need>
    ),
    mission.outage?.asking && <OutageQuestion key="outage" mission={mission} />,
    // Those with a code have a banner on every screen.
    ...troubles.value
      .filter(({ code }) => !code)
      .map(({ source, text }) => (
        <Need key={text} tone={source === "storage" ? "bad" : "warning"} icon="warning" title={text}>
          {source === "printer" && (
            <Link to="/printouts" class="button">
              Printouts
            </Link>
          )}
        </Need>
      )),
    isTimeUp(mission, clock.value) && (
      <Need key="time" tone="warning" icon="clock" title="Time is up" detail="Play goes on until you end it." />
    ),
  ].filter((need) => !!need);
}

function Casualty({ mission, one }: { mission: MissionView; one: ParticipantView }): JSX.Element {
  const { name, team, status, signal, since, callout, tendedBy, countdown } = one;
  const camp = signal === "out" ? `Goes to ${mission.words.camp.toLowerCase()}` : undefined;
  return (
    <li>
      <button
        type="button"
        class={`item need ${tendedBy || signal !== "down" ? (signal === "out" ? "gone" : "info") : "bad"}`}
        onClick={() => openParticipant(mission, one)}
      >
        <span class="grow">
          <strong class="casualty-name">{name}</strong> <StatusBadge game={mission.ruleset} {...{ status, signal }} />{" "}
          <Pending mission={mission} participant={one} />
          <small>{[callout ?? (tendedBy ? `${tendedBy} is with them` : camp), team].filter(Boolean).join(" · ")}</small>
        </span>
        {countdown ? (
          <Countdown {...countdown} labelled />
        ) : (
          <span class="countdown">
            <span class="muted">For </span>
            <strong>{lostSince.value ? "–:––" : clockText((clock.value - Math.floor(since)) * 1000)}</strong>
          </span>
        )}
      </button>
    </li>
  );
}

function untrustedHelmets(mission: MissionView): JSX.Element[] {
  const [twins, revoked] = [wearersOf(mission, helmets.value, "twin"), wearersOf(mission, helmets.value, "revoked")];
  const unarmed = wearersOf(mission, helmets.value, "unarmed");
  const unlocked = mission.participants.filter(({ helmet }) =>
    helmets.value.some(({ id, unlocked }) => unlocked && id === helmet),
  );
  return [
    unlocked.length > 0 && (
      <Need
        key="unlocked"
        tone="bad"
        icon="warning"
        title={`${counted(unlocked.length, "gun")} may still fire`}
        detail={`The lock is not confirmed. Tell ${some(unlocked)} to hold fire.`}
      />
    ),
    unarmed.length > 0 && (
      <Need
        key="unarmed"
        tone="bad"
        icon="helmet"
        title={`${counted(unarmed.length, "tagger")} not armed`}
        detail={`No hit on ${some(unarmed)} arrives. Check the headset, or enter hits by hand.`}
      />
    ),
    twins.length > 0 && (
      <Need
        key="twin"
        tone="bad"
        icon="helmet"
        title={`Two helmets are sending as ${someOf(twins.flatMap(({ helmet }) => helmet ?? []))}`}
        detail={`Switch the other one off, or swap helmets for ${some(twins)}.`}
      />
    ),
    revoked.length > 0 && (
      <Need
        key="revoked"
        tone="bad"
        icon="helmet"
        title={counted(revoked.length, "revoked helmet")}
        detail={`No hit on ${some(revoked)} arrives. Swap helmets, or enter hits by hand.`}
      />
    ),
  ].filter((need) => !!need);
}

/** One row for all that are silent, since one fallen aerial silences them all. */
function equipment(mission: MissionView): JSX.Element[] {
  const [silent, low] = [wearersOf(mission, helmets.value, "silent"), wearersOf(mission, helmets.value, "lowBattery")];
  return [
    silent.length > 0 && (
      <Need
        key="silent"
        tone="warning"
        icon="no-signal"
        title={counted(silent.length, "silent helmet")}
        detail={some(silent)}
      />
    ),
    low.length > 0 && <Need key="low" tone="warning" icon="battery" title="Low battery" detail={some(low)} />,
  ].filter((need) => !!need);
}

function silentPosts(mission: MissionView): JSX.Element[] {
  const isHeard = (helmet: string): boolean =>
    helmets.value.some(({ id, silent, revoked }) => id === helmet && !silent && !revoked);
  const silent = mission.objectives.filter(({ helmet }) => helmet !== undefined && !isHeard(helmet));
  if (silent.length === 0 || !isUnderWay(mission) || mission.paper) return [];
  return [
    <Need
      key="posts"
      tone="warning"
      icon="no-signal"
      title={counted(silent.length, "silent control point")}
      detail={some(silent)}
    />,
  ];
}
