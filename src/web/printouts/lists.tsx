import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Paper, PrintingView, PrintOrder } from "../../referee/ports/printing.ts";
import type { MissionListing } from "../../referee/views/archive.ts";
import { dayAndTimeText } from "../../rules/dates.ts";
import type { Option } from "../parts/choices.tsx";
import { Select } from "../parts/field.tsx";
import { Callout, Empty, Section } from "../parts/page.tsx";
import { alphabetically } from "../parts/people.ts";
import { type Query, useQuery } from "../shell/query.ts";
import { Buttons } from "./print-buttons.tsx";

interface PrintSettings {
  printing: Query<PrintingView>;
  paper: Paper;
}

const named = (names: string[]): Option<string>[] =>
  [...names].sort(alphabetically).map((name) => ({ value: name, label: name }));

function Printout({
  title,
  about,
  ...buttons
}: PrintSettings & PrintOrder & { title: string; about: string }): JSX.Element {
  return (
    <li class="item printout">
      <span class="grow">
        <strong>{title}</strong>
        <small>{about}</small>
      </span>
      <Buttons {...buttons} name={title} />
    </li>
  );
}

export function OfMission({ missions, ...settings }: PrintSettings & { missions: MissionListing[] }): JSX.Element {
  const [chosen, setChosen] = useState("");
  const [character, setCharacter] = useState("");
  const mission = missions.find(({ id }) => `${id}` === chosen) ?? missions.at(-1);
  const owners = useQuery<string[]>(mission && `/api/print/slips?mission=${mission.id}`).data ?? [];
  if (!mission) {
    return (
      <Empty icon="printer" title="No mission has been played yet">
        Its report and slips will be here.
      </Empty>
    );
  }
  const of = { ...settings, mission: mission.id };
  return (
    <div class="stack">
      <Select
        label="Mission"
        value={`${mission.id}`}
        options={[...missions].reverse().map(({ id, number, name, date }) => ({
          value: `${id}`,
          label: `${number ? `${number}. ` : ""}${name}, ${dayAndTimeText(date)}`,
        }))}
        onChange={setChosen}
      />
      {mission.phase !== "closed" && (
        <Callout tone="warning">
          <p>This mission is not closed, so its pages are marked provisional.</p>
        </Callout>
      )}
      <Select
        label="Whose slip"
        none="Everybody's"
        value={owners.includes(character) ? character : ""}
        options={named(owners)}
        onChange={setCharacter}
      />
      <ul class="list">
        {owners.includes(character) ? (
          <Printout
            {...of}
            what="slips"
            character={character}
            title={`Slip for ${character}`}
            about="What they take home."
          />
        ) : (
          <>
            <Printout {...of} what="mission" title="Report and slips" about="Everything from this mission." />
            <Printout {...of} what="report" title="Report alone" about="For the club's notice board and files." />
            <Printout {...of} what="slips" title="Slips alone" about="A sheet or a cut for each character." />
          </>
        )}
      </ul>
    </div>
  );
}

export function OfCampaign({ games, ...settings }: PrintSettings & Pick<PrintingView, "games">): JSX.Element {
  return (
    <>
      {games.map(({ id, title, certificates, stash }) => (
        <Section key={id} title={title}>
          <ul class="list">
            <Printout
              {...settings}
              game={id}
              what="sheets"
              title={`${title} character sheets`}
              about="For everyone who is still played."
            />
            {certificates && (
              <Printout
                {...settings}
                game={id}
                what="certificates"
                title={`${title} death certificates`}
                about="For all of the campaign's dead, with their epitaphs as they are now."
              />
            )}
            {stash && (
              <Printout
                {...settings}
                game={id}
                what="stash"
                title="The stash"
                about="The goods that belong to the group."
              />
            )}
            <Printout
              {...settings}
              game={id}
              what="forms"
              title={`${title} blank forms`}
              about="With the club's own tables. Keep a set for the day that the Pi fails."
            />
          </ul>
        </Section>
      ))}
    </>
  );
}
