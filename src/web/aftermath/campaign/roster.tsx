import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { itemName } from "../../../rules/aftermath/catalogue.ts";
import type { AftermathCharacter } from "../../../rules/aftermath/views.ts";
import { joined } from "../../../rules/words.ts";
import { Field } from "../../parts/field.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Empty, Page, Section } from "../../parts/page.tsx";
import { byName, matches } from "../../parts/people.ts";
import { state } from "../../shell/live.ts";
import { Link } from "../../shell/router.tsx";
import { ResupplyButton } from "../resupply.tsx";
import { LostItemsCallout } from "../settings/catalogue.tsx";
import { CharacterRow, standingOf } from "./character-row.tsx";
import { Proposals } from "./proposals.tsx";
import { skillsText } from "./words.ts";

/** Kept while a character's page is open, so that the way back leads to the same list. */
const search = signal("");

const GROUPS = ["In play", "Retired", "Dead"];
const groupOf = ({ status, retired }: AftermathCharacter): number => (status === "dead" ? 2 : retired ? 1 : 0);

function needsOf({ gear }: AftermathCharacter): string {
  return joined(
    gear.some(({ condition }) => condition === "broken") && "broken gear",
    gear.some(({ packs }) => packs === 0) && "no ammunition",
  );
}

function isSought(character: AftermathCharacter): boolean {
  const items = character.gear.map(({ item }) => itemName(state.value.aftermath.catalogue, item));
  const { name, player } = character;
  const text = joined(
    name,
    player,
    standingOf(character),
    skillsText(character),
    needsOf(character),
    ...items,
    ...character.goods.map((one) => one.name),
  );
  return search.value.split(/\s+/).every((word) => matches(text, word));
}

export function Roster(): JSX.Element {
  const { characters } = state.value;
  const found = characters.filter(isSought).sort(byName);
  const create = (
    <Link to="/campaign/new" class="button primary">
      <Icon name="plus" />
      New character
    </Link>
  );
  if (characters.length === 0) {
    return (
      <Page title="Roster">
        <Empty icon="person" title="The campaign has no characters yet.">
          {create}
          <Link to="/campaign/files" class="button">
            <Icon name="upload" />
            Import a spreadsheet
          </Link>
        </Empty>
      </Page>
    );
  }
  return (
    <Page
      title="Roster"
      actions={
        <>
          <ResupplyButton />
          {create}
        </>
      }
    >
      <LostItemsCallout />
      <Proposals />
      <Field
        label="Search"
        placeholder="Name, player, skill or item"
        value={search.value}
        onChange={(typed) => {
          search.value = typed;
        }}
        search
      />
      {found.length === 0 && <Empty icon="search" title="Nobody matches that." />}
      {GROUPS.map((title, group) => ({ title, members: found.filter((one) => groupOf(one) === group) }))
        .filter(({ members }) => members.length > 0)
        .map(({ title, members }) => (
          <Section key={title} title={title} count={members.length}>
            <ul class="list">
              {members.map((one) => (
                <CharacterRow key={one.id} character={one} detail={joined(one.player, skillsText(one), needsOf(one))} />
              ))}
            </ul>
          </Section>
        ))}
    </Page>
  );
}
