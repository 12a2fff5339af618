import type { JSX } from "preact";
import type { Line } from "../../../referee/views/lines.ts";
import type { MissionReport, ParticipantReport } from "../../../referee/views/report.ts";
import { proofCommand } from "../../../rules/aftermath/deck-proof.ts";
import type { AftermathReport } from "../../../rules/aftermath/report.ts";
import { clockText, counted } from "../../../rules/words.ts";
import { Callout, Loaded, Page, Section } from "../../parts/page.tsx";
import { PrintButtons } from "../../printouts/print-buttons.tsx";
import { mission, state } from "../../shell/live.ts";
import { useQuery } from "../../shell/query.ts";
import { Link } from "../../shell/router.tsx";
import { Hand } from "../table/cards.tsx";
import { DrawList } from "../table/draws.tsx";
import { StandingBadge } from "./character-row.tsx";
import { Downloads } from "./downloads.tsx";
import { Lines, type RecordLine } from "./lines.tsx";
import { characterPath, dayOf, joined } from "./words.ts";

const FIRST_DRAWS = 8;
const REFRESH_MS = 3000;

const onTheClock = (line: Line): RecordLine => ({ ...line, when: clockText(line.at * 1000) });

function Results({ participants }: { participants: ParticipantReport[] }): JSX.Element {
  const named = ({ name, crew }: ParticipantReport): JSX.Element | string => {
    const character = crew ? undefined : state.value.characters.find((one) => one.name === name);
    return character ? <Link to={characterPath(character)}>{name}</Link> : name;
  };
  return (
    <Section title="Who played" count={participants.length}>
      <div class="results card">
        <table>
          <thead>
            <tr>
              <th scope="col">Name</th>
              <th scope="col">At the end</th>
              <th scope="col">
                Hits <br />
                taken
              </th>
              <th scope="col">
                Hits <br />
                dealt
              </th>
            </tr>
          </thead>
          <tbody>
            {participants.map((one) => (
              <tr key={one.name}>
                <th scope="row">
                  {named(one)}
                  <small>{joined(one.team, one.crew && "crew", one.fouls > 0 && counted(one.fouls, "foul"))}</small>
                </th>
                <td>
                  <StandingBadge standing={one.status} />
                </td>
                <td>{one.hitsTaken}</td>
                <td>{one.hitsDealt}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}

function DeckProof({ hash, dealt, cards, salt }: AftermathReport["decks"][number]): JSX.Element {
  return (
    <div class="card stack tight">
      <small>The hash that the table showed</small>
      <code>{hash}</code>
      {cards && salt ? (
        <details>
          <summary>The order, and how to check it</summary>
          <div class="stack tight">
            <small>Dealt: {dealt}</small>
            <Hand cards={cards.slice(0, dealt)} />
            <small>Never dealt: {cards.length - dealt}</small>
            <Hand cards={cards.slice(dealt)} />
            <small>In a shell, this prints the hash above:</small>
            <code class="proof">{proofCommand({ salt, cards })}</code>
          </div>
        </details>
      ) : (
        <small>The order is secret until the mission closes.</small>
      )}
    </div>
  );
}

function Aftermath({ slips, draws, decks, adjustments }: AftermathReport): JSX.Element {
  const dead = slips
    .filter(({ after, fate }) => after.status === "dead" && fate)
    .filter(({ name, tookPart }) => tookPart || draws.some(({ kind, subject }) => kind === "heal" && subject === name));
  return (
    <>
      <Lines
        title="The dead"
        lines={dead.map(({ name, fate, player = "" }) => ({
          text: `${name}: ${fate}`,
          when: player && `Played by ${player}`,
        }))}
      />
      <Section title="Cards drawn" count={draws.length}>
        <DrawList draws={draws} most={FIRST_DRAWS} />
      </Section>
      {decks.length > 0 && (
        <Section title="The Pi's deck">
          {decks.map((deck) => (
            <DeckProof key={deck.hash} {...deck} />
          ))}
        </Section>
      )}
      <Lines
        title="Adjustments"
        lines={adjustments.map((line) => ({
          ...line,
          text: `${line.character}: ${line.text}`,
          when: dayOf(line.date),
        }))}
      />
    </>
  );
}

function Report({ report }: { report: MissionReport }): JSX.Element {
  const { id, phase, ruleset, participants, corrections, notes, held, rulebook } = report;
  return (
    <>
      {phase !== "closed" && <Callout tone="info">This mission is still open, so its report may change.</Callout>}
      <Section
        title="Report and slips"
        actions={<PrintButtons what="mission" mission={id} name="the report and slips" />}
      />
      <Results participants={participants} />
      {ruleset === "aftermath" && <Aftermath {...(report.game as AftermathReport)} />}
      <Lines title="Corrections" lines={corrections.map(onTheClock)} />
      <Lines title="Held, and not decided" lines={held.map(onTheClock)} />
      <Lines title="Notes" lines={notes.map(onTheClock)} />
      <details>
        <summary>House rules in force</summary>
        <dl class="facts card">
          {Object.entries<unknown>({ ...rulebook.rules }).map(([name, value]) => (
            <div key={name}>
              <dt>{name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)}</dt>
              <dd>{value === null || value === false ? "off" : value === true ? "on" : String(value)}</dd>
            </div>
          ))}
        </dl>
      </details>
      <Downloads offered={ruleset === "aftermath" ? ["hits", "draws"] : ["hits"]} mission={id} />
    </>
  );
}

export function MissionScreen({ id }: { id: number }): JSX.Element {
  const running = mission.value?.id === id && mission.value.phase === "running";
  const query = useQuery<MissionReport>(`/api/missions/${id}`, { everyMs: running ? REFRESH_MS : undefined });
  const { data } = query;
  const lead = data && joined(dayOf(data.date), data.title, `${clockText(data.duration * 1000)} of play`);
  return (
    <Page title={data?.name ?? "Mission"} lead={lead}>
      <Loaded query={query}>{(report) => <Report report={report} />}</Loaded>
    </Page>
  );
}
