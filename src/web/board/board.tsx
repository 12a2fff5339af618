import "./board.css";
import type { JSX } from "preact";
import type { MissionView, ParticipantView } from "../../referee/views/mission.ts";
import { Empty, Page, Section } from "../parts/page.tsx";
import { byName, inTeams } from "../parts/people.ts";
import { mission } from "../shell/live.ts";
import { Link } from "../shell/router.tsx";
import { isUnderWay } from "./concerns.ts";
import { Controls, PhaseNotice, Tools } from "./controls.tsx";
import { Feed, Latest } from "./feed.tsx";
import { Needs, NeedsBeforeStart } from "./needs.tsx";
import { Tile } from "./tile.tsx";

export function Board(): JSX.Element {
  const latest = mission.value;
  if (latest && latest.phase !== "setup") return <Field mission={latest} />;
  return (
    <Page title="Board">
      <NeedsBeforeStart />
      <Empty icon="board" title={latest ? `${latest.name} has not started` : "No mission yet"}>
        Once it runs, every player is here, with those who need you on top.
        <Link to="/check-in" class="button primary">
          Go to check-in
        </Link>
      </Empty>
    </Page>
  );
}

function Field({ mission }: { mission: MissionView }): JSX.Element {
  const withdrawn = mission.participants.filter((one) => one.withdrawn).sort(byName);
  const tiles = (members: ParticipantView[]): JSX.Element => (
    <ul class="grid tiles">
      {members.map((one) => (
        <Tile key={one.name} mission={mission} participant={one} />
      ))}
    </ul>
  );
  return (
    <div class={isUnderWay(mission) ? "under-way" : undefined}>
      <Page wide title="Board" actions={<Controls mission={mission} />}>
        <div class="board">
          <div class="stack">
            <PhaseNotice mission={mission} />
            <Needs mission={mission} />
            <Latest lines={mission.feed} />
            {inTeams(mission.participants.filter(({ withdrawn }) => !withdrawn)).map(([team, members]) => (
              <Section
                key={team}
                title={team}
                count={`${members.filter(({ signal }) => signal === "play").length} of ${members.length} up`}
              >
                {tiles(members)}
              </Section>
            ))}
            {withdrawn.length > 0 && (
              <Section title="Withdrawn" count={withdrawn.length}>
                {tiles(withdrawn)}
              </Section>
            )}
          </div>
          <div class="stack" id="feed">
            <Tools mission={mission} />
            <Feed mission={mission} />
          </div>
        </div>
      </Page>
    </div>
  );
}
