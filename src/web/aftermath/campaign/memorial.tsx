import type { JSX } from "preact";
import { Icon } from "../../parts/icon.tsx";
import { Empty, Page } from "../../parts/page.tsx";
import { joined } from "../../parts/people.ts";
import { state } from "../../shell/live.ts";
import { Link } from "../../shell/router.tsx";
import { characterPath, dayOf } from "./words.ts";

export function Memorial(): JSX.Element {
  const dead = state.value.characters
    .filter(({ status }) => status === "dead")
    .sort((one, other) => (other.died ?? "").localeCompare(one.died ?? "") || other.id - one.id);
  return (
    <Page title="Memorial" lead="The campaign's dead, and how each one fell.">
      {dead.length === 0 && <Empty icon="heart" title="Nobody has died yet." />}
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
    </Page>
  );
}
