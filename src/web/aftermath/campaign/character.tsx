import type { ComponentType, JSX } from "preact";
import { LEVEL_NAMES, SKILL_NAMES, SKILLS } from "../../../rules/aftermath/catalogue.ts";
import type { CharacterPage, MissionPlayed } from "../../../rules/aftermath/character-page.ts";
import type { AftermathCharacter } from "../../../rules/aftermath/views.ts";
import { counted } from "../../../rules/words.ts";
import { Button } from "../../parts/button.tsx";
import { openDialog } from "../../parts/dialog.tsx";
import { Icon, type IconName } from "../../parts/icon.tsx";
import { Callout, Loaded, Page, Section } from "../../parts/page.tsx";
import { joined } from "../../parts/people.ts";
import { PrintButtons } from "../../printouts/print-buttons.tsx";
import { may, mission } from "../../shell/live.ts";
import { missionPath } from "../../shell/missions.ts";
import { useQuery } from "../../shell/query.ts";
import { Link } from "../../shell/router.tsx";
import { DrawList } from "../table/draws.tsx";
import { SkillDrawDialog } from "../table/skill-draw.tsx";
import {
  AdjustDialog,
  type DeedProps,
  DeleteDialog,
  EditDialog,
  RetireDialog,
  TrainDialog,
} from "./character-deeds.tsx";
import { StandingBadge, standingOf } from "./character-row.tsx";
import { ClubColumns } from "./club-columns.tsx";
import { Gear } from "./gear.tsx";
import { GoodsList } from "./goods.tsx";
import { Lines } from "./lines.tsx";
import { dayOf } from "./words.ts";

const LATEST_DRAWS = 5;

function Sheet({ character }: { character: AftermathCharacter }): JSX.Element {
  const { hits, maxHits, skills, worth } = character;
  const facts = {
    Status: <StandingBadge standing={standingOf(character)} />,
    "Body hits": `${hits} of ${maxHits}`,
    "Skills and gear": counted(worth, "point"),
    ...Object.fromEntries(
      SKILLS.map((skill) => [SKILL_NAMES[skill], `${skills[skill]}, ${LEVEL_NAMES[skills[skill]]}`]),
    ),
  };
  return (
    <dl class="facts sheet card">
      {Object.entries(facts).map(([term, value]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

const SkillDraw = ({ page, onClose }: DeedProps): JSX.Element => (
  <SkillDrawDialog character={page.name} onClose={onClose} />
);

function Deeds({ page }: { page: CharacterPage }): JSX.Element {
  const { phase = "closed", participants = [], name: missionName } = mission.value ?? {};
  const onDuty = phase !== "closed" && phase !== "aftermath" && participants.some(({ name }) => name === page.name);
  const free = !onDuty && page.status !== "dead";
  const mayDraw = may("referee") && page.status !== "dead" && !page.retired && SKILLS.some((one) => page.skills[one]);
  const unplayed = page.missions.length + page.draws.length === 0 && page.history.length <= 1;
  const deed = (label: string, icon: IconName, Deed: ComponentType<DeedProps>): JSX.Element => (
    <Button icon={icon} onClick={() => openDialog((close) => <Deed page={page} onClose={close} />)}>
      {label}
    </Button>
  );
  return (
    <>
      {onDuty && (
        <Callout tone="info">
          {page.name} is checked in to {missionName}. Skills, health and the gear in use hold still until it ends.
        </Callout>
      )}
      <div class="row deeds">
        {deed("Edit", "edit", EditDialog)}
        {free && deed("Train", "star", TrainDialog)}
        {free && !page.retired && deed("Retire", "tent", RetireDialog)}
        {!onDuty && may("referee") && deed("Adjust", "flag", AdjustDialog)}
        {mayDraw && deed("Skill draw", "cards", SkillDraw)}
        {unplayed && deed("Delete", "trash", DeleteDialog)}
      </div>
    </>
  );
}

function MissionRow({ played }: { played: MissionPlayed }): JSX.Element {
  const { name, date, team, status, hitsBefore, hits, hitsTaken = 0 } = played;
  const result = status ? `hit ${counted(hitsTaken, "time")} · body hits ${hitsBefore} to ${hits}` : "not over yet";
  return (
    <li>
      <Link to={missionPath(played)} class="item">
        <span class="grow">
          <strong>{name}</strong>
          <small>{joined(dayOf(date), team, result)}</small>
        </span>
        {status && <StandingBadge standing={status} />}
        <Icon name="next" />
      </Link>
    </li>
  );
}

function Record({ page: { name, status, biography, missions, draws, history } }: { page: CharacterPage }): JSX.Element {
  return (
    <>
      <Section title="Biography">
        <p class={biography ? "as-typed card" : "muted"}>{biography ?? "None yet. Tap Edit to write one."}</p>
      </Section>
      <Section title="Missions" count={missions.length}>
        {missions.length > 0 && (
          <ul class="list">
            {[...missions].reverse().map((played) => (
              <MissionRow key={played.id} played={played} />
            ))}
          </ul>
        )}
      </Section>
      <Section title="Cards drawn" count={draws.length}>
        <DrawList draws={[...draws].reverse()} most={LATEST_DRAWS} />
      </Section>
      <Section title={status === "dead" ? "Death certificate" : "Character sheet"}>
        {status === "dead" ? (
          <PrintButtons what="certificates" character={name} name={`${name}'s death certificate`} />
        ) : (
          <PrintButtons what="sheets" character={name} name={`${name}'s sheet`} />
        )}
      </Section>
      <Lines title="History" lines={[...history].reverse().map((line) => ({ ...line, when: dayOf(line.date) }))} />
    </>
  );
}

export function CharacterScreen({ character }: { character: AftermathCharacter }): JSX.Element {
  const { name, player, status, fate, died, epitaph } = character;
  const query = useQuery<CharacterPage>(`/api/games/aftermath/character?name=${encodeURIComponent(name)}`);
  return (
    <Page title={name} lead={player && `Played by ${player}`}>
      {status === "dead" && (fate || died || epitaph) && (
        <div class="headstone">
          {died && <strong>Died {dayOf(died)}</strong>}
          {fate && <p>{fate}</p>}
          {epitaph && <q>{epitaph}</q>}
        </div>
      )}
      <Sheet character={character} />
      {query.data && <Deeds page={query.data} />}
      <Gear owner={character} />
      <GoodsList owner={character} />
      {query.data && <ClubColumns page={query.data} />}
      <Loaded query={query}>{(page) => <Record page={page} />}</Loaded>
    </Page>
  );
}
