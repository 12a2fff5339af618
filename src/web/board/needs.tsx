import type { JSX } from "preact";
import type { MissionView, ParticipantView } from "../../referee/views/mission.ts";
import { clockText, counted, listed } from "../../rules/words.ts";
import { overdueIn } from "../camp/overdue.ts";
import { LineText } from "../corrections/line.tsx";
import { Rulings } from "../corrections/rulings.tsx";
import { Button } from "../parts/button.tsx";
import { openDialog } from "../parts/dialog.tsx";
import { Section } from "../parts/page.tsx";
import { StatusBadge } from "../parts/status.tsx";
import { clock } from "../shell/clock.ts";
import { camp, helmets, lostSince, may, troubles } from "../shell/live.ts";
import { missionPath, unfinishedMissions, unfinishedText } from "../shell/missions.ts";
import { preference } from "../shell/preference.ts";
import { Link } from "../shell/router.tsx";
import { casualties, isTimeUp, isUnderWay, wearersOf } from "./concerns.ts";
import { HelmetNeeded } from "./helmet-needed.tsx";
import { Need } from "./need.tsx";
import { Outage } from "./outage.tsx";
import { openParticipant } from "./participant.tsx";
import { Countdown } from "./timer.tsx";

/** The fouls that this device's referee has dealt with. A foul changes nothing, so the daemon keeps no such thing. */
const dealtWith = preference<string[]>("fouls", []);
const MAX_REMEMBERED = 100;
const MAX_NAMED = 5;

function some(people: { name: string }[]): string {
  const names = people.slice(0, MAX_NAMED).map(({ name }) => name);
  return listed(people.length > MAX_NAMED ? [...names, `${people.length - MAX_NAMED} more`] : names);
}

/** All that waits for a referee, the gravest first. */
export function Needs({ mission }: { mission: MissionView }): JSX.Element | null {
  const needs = [
    ...emergencies(mission),
    ...people(mission),
    ...decisions(mission),
    ...equipment(mission),
    ...earlierMissions(mission),
  ];
  if (needs.length === 0 && !isUnderWay(mission)) return null;
  return (
    <Section title="Needs you" count={needs.length}>
      <ul class="grid needs">
        {needs}
        {needs.length === 0 && (
          <Need tone="good" icon="check" title={lostSince.value ? "Nobody, when last heard" : "Nobody just now"} />
        )}
      </ul>
    </Section>
  );
}

/** With no mission on the board, an earlier one may still wait for a referee. */
export function NeedsBeforeStart(): JSX.Element | null {
  const needs = earlierMissions();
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

function emergencies(mission: MissionView): JSX.Element[] {
  const { outage } = mission;
  const overdue = overdueIn(camp.value).map((name) => ({ name }));
  const answer = (): unknown => outage && openDialog((close) => <Outage {...outage} onClose={close} />);
  return [
    overdue.length > 0 && (
      <Need
        key="overdue"
        tone="bad"
        icon="tent"
        title={`${counted(overdue.length, "player")} overdue`}
        detail={`Send somebody to look for ${some(overdue)}.`}
      >
        <Link to="/camp" class="button">
          Open
        </Link>
      </Need>
    ),
    outage?.asking && (
      <Need
        key="outage"
        tone="bad"
        icon="clock"
        title="The Pi restarted"
        detail="The clock is behind. How long was it off?"
      >
        {may("referee") && <Button onClick={answer}>Answer</Button>}
      </Need>
    ),
    ...troubles.value.map(({ source, text }) => (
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

function people(mission: MissionView): JSX.Element[] {
  return [
    ...casualties(mission, clock.value).map((one) => <Casualty key={`down ${one.name}`} {...{ mission, one }} />),
    ...mission.participants
      .filter(({ needsHelmet }) => needsHelmet)
      .map((one) => <HelmetNeeded key={`helmet ${one.name}`} mission={mission} participant={one} />),
  ];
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
          <strong>{name}</strong> <StatusBadge game={mission.ruleset} {...{ status, signal }} />
          <small>{[callout ?? (tendedBy ? `${tendedBy} is with them` : camp), team].filter(Boolean).join(" · ")}</small>
        </span>
        {countdown ? (
          <Countdown {...countdown} labelled />
        ) : (
          <span class="countdown">
            <span class="muted">For </span>
            <strong>{clockText((clock.value - Math.floor(since)) * 1000)}</strong>
          </span>
        )}
      </button>
    </li>
  );
}

function decisions(mission: MissionView): JSX.Element[] {
  const key = (event?: string): string => `${mission.date} ${event}`;
  const fouls = isUnderWay(mission) ? mission.fouls.filter(({ event }) => !dealtWith.value.includes(key(event))) : [];
  const shooters = [...new Set(fouls.map(({ by }) => by))].map((name) => {
    const own = fouls.filter(({ by }) => by === name);
    const seen = (): void => {
      dealtWith.value = [...own.map(({ event }) => key(event)), ...dealtWith.value].slice(0, MAX_REMEMBERED);
    };
    const detail = `Hit ${listed(own.map(({ to, at }) => `${to ?? "a helmet"} at ${clockText(at * 1000)}`))}.`;
    return (
      <Need key={`foul ${name}`} tone="warning" icon="flag" title={`Foul: ${name} fired while down`} detail={detail}>
        <Button label={`Seen: foul by ${name}`} onClick={seen}>
          Seen
        </Button>
      </Need>
    );
  });
  const held = mission.held.map((line) => (
    <li key={`held ${line.event}`} class="item need line warning">
      <LineText line={line} />
      <Rulings mission={mission} line={line} />
    </li>
  ));
  return [...shooters, ...held];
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
