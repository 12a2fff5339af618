import type { JSX } from "preact";
import type { Careers } from "../../../rules/aftermath/character-page.ts";
import type { AftermathCharacter } from "../../../rules/aftermath/views.ts";
import { counted } from "../../../rules/words.ts";
import { Empty, Loaded, Page, Section } from "../../parts/page.tsx";
import { joined } from "../../parts/people.ts";
import { missionsChanged, state } from "../../shell/live.ts";
import { useQuery } from "../../shell/query.ts";
import { CharacterRow } from "./character-row.tsx";
import { dayOf } from "./words.ts";

function career({ id, died }: AftermathCharacter, careers: Careers): string {
  if (!careers[id]) return "";
  const { created, missions } = careers[id];
  return joined(counted(missions, "mission"), died ? `died ${dayOf(died)}` : `since ${dayOf(created)}`);
}

function ByPlayer({ careers }: { careers: Careers }): JSX.Element {
  const { characters } = state.value;
  const players = [...new Set(characters.flatMap(({ player }) => player ?? []))].sort((one, other) =>
    one.localeCompare(other),
  );
  if (players.length === 0) {
    return (
      <Empty icon="person" title="No character has a player yet.">
        Open a character in the roster, and tap Edit to name their player.
      </Empty>
    );
  }
  return (
    <>
      {[...players, undefined]
        .map((player) => ({ player, own: characters.filter((one) => one.player === player) }))
        .filter(({ own }) => own.length > 0)
        .map(({ player = "No player named", own }) => (
          <Section key={player} title={player} count={counted(own.length, "character")}>
            <ul class="list">
              {[...own].reverse().map((one) => (
                <CharacterRow key={one.id} character={one} detail={career(one, careers)} />
              ))}
            </ul>
          </Section>
        ))}
    </>
  );
}

export function Players(): JSX.Element {
  const query = useQuery<Careers>("/api/games/aftermath/careers", {
    onlyOn: `${missionsChanged.value} ${state.value.characters.length}`,
  });
  return (
    <Page title="Players" lead="Each player's characters, the newest first.">
      <Loaded query={query}>{(careers) => <ByPlayer careers={careers} />}</Loaded>
    </Page>
  );
}
