import type { JSX } from "preact";
import type { AftermathCharacter } from "../../../rules/aftermath/views.ts";
import { latestFirst } from "../../../rules/dates.ts";
import { joined } from "../../../rules/words.ts";
import { Icon } from "../../parts/icon.tsx";
import { Empty, Page, Section } from "../../parts/page.tsx";
import { state } from "../../shell/live.ts";
import { Link } from "../../shell/router.tsx";
import { characterPath, dayOf } from "./words.ts";

function Headstones({ dead }: { dead: AftermathCharacter[] }): JSX.Element {
  return (
    <ul class="grid">
      {dead.map((one) => (
        <li key={one.id} class="headstone">
          <Icon name="skull" />
          <h2>
            <Link to={characterPath(one)}>{one.name}</Link>
          </h2>
          <small>{joined(one.player && `Played by ${one.player}`, one.died && `Died ${dayOf(one.died)}`)}</small>
          <p>{one.fate ?? "How they fell is not on the record yet."}</p>
          {one.epitaph && <q>{one.epitaph}</q>}
        </li>
      ))}
    </ul>
  );
}

export function Memorial(): JSX.Element {
  const dead = state.value.characters.filter(({ status }) => status === "dead").reverse();
  const { dated, undated } = latestFirst(dead, ({ died }) => died);
  return (
    <Page title="Memorial" lead="The campaign's dead, the latest first, and how each one fell.">
      {dead.length === 0 && <Empty icon="heart" title="Nobody has died yet." />}
      <Headstones dead={dated} />
      {undated.length > 0 && (
        <Section title="Not in order" count={undated.length}>
          <p class="muted">
            These have no date, or one that cannot be read for sure. Tap a name, then Edit, and write it as 17 May 2019.
          </p>
          <Headstones dead={undated} />
        </Section>
      )}
    </Page>
  );
}
