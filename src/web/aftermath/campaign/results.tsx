import type { JSX } from "preact";
import type { MissionView } from "../../../referee/views/mission.ts";
import type { MissionReport, ParticipantReport } from "../../../referee/views/report.ts";
import { endedAs, presenceText } from "../../../referee/views/report-words.ts";
import { capitalised, counted, joined } from "../../../rules/words.ts";
import { openParticipant } from "../../board/participant.tsx";
import { CorrectMissionButton } from "../../corrections/mission-menu.tsx";
import { Section } from "../../parts/page.tsx";
import { mayCorrect } from "../../shell/missions.ts";
import { Link } from "../../shell/router.tsx";
import { StandingBadge } from "./character-row.tsx";
import { characterPath } from "./words.ts";

function Row({ one, mission }: { one: ParticipantReport; mission: MissionView }): JSX.Element {
  const { id, name, team, crew, fouls } = one;
  const status = endedAs(one);
  const participant = mission.participants.find((other) => other.name === name);
  // Each game numbers its own characters, and only this game's have pages.
  const hasPage = id !== undefined && mission.ruleset === "aftermath";
  return (
    <tr>
      <th scope="row">
        {hasPage ? <Link to={characterPath({ id })}>{name}</Link> : name}
        <small>{joined(team, crew && "crew", fouls > 0 && counted(fouls, "foul"), presenceText(one))}</small>
      </th>
      <td>
        <button
          type="button"
          class="button result"
          aria-label={`Timeline of ${name}: ${capitalised(status)}`}
          onClick={() => participant && openParticipant(mission, participant)}
        >
          <StandingBadge standing={status} />
        </button>
      </td>
      <td>{one.hitsTaken}</td>
      <td>{one.hitsDealt}</td>
    </tr>
  );
}

export function Results({ report, mission }: { report: MissionReport; mission: MissionView }): JSX.Element {
  return (
    <Section title="Who played" count={report.participants.length}>
      <p class="muted">Tap a player's result for their timeline{mayCorrect(mission) && ", or to correct it"}.</p>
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
            {report.participants.map((one) => (
              <Row key={one.name} {...{ one, mission }} />
            ))}
          </tbody>
        </table>
      </div>
      <CorrectMissionButton mission={mission} />
    </Section>
  );
}
