import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MissionView } from "../../../referee/views/mission.ts";
import { capitalised, joined } from "../../../rules/words.ts";
import { Field } from "../../parts/field.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Section } from "../../parts/page.tsx";
import { matches } from "../../parts/people.ts";
import { Badge } from "../../parts/status.tsx";
import { Link } from "../../shell/router.tsx";
import { StandingBadge, standingOf } from "../campaign/character-row.tsx";
import { type InQueue, queueOf, tablePath } from "./queue.ts";

function Row({ one }: { one: InQueue }): JSX.Element {
  const { character, owed, optional, done } = one;
  const standing = standingOf(character);
  return (
    <li>
      <Link to={tablePath(one)} class="item in-queue">
        <span class="grow">
          <strong>{character.name}</strong> {standing !== "fit" && <StandingBadge standing={standing} />}
          <small>{done ? (character.player ?? one.team) : capitalised(joined(...owed, ...optional))}</small>
        </span>
        {done && one.tookPart ? (
          <Badge tone="good" icon="check">
            Done
          </Badge>
        ) : (
          <Icon name="next" />
        )}
      </Link>
    </li>
  );
}

/** In an order that nothing changes, so that several marshals can work through it. */
export function People({ mission }: { mission: MissionView }): JSX.Element {
  const [typed, setTyped] = useState("");
  const queue = queueOf(mission);
  const played = queue.filter(({ tookPart }) => tookPart);
  const found = queue.filter(({ character: { name, player }, team }) => matches(joined(name, player, team), typed));
  const away = found.filter(({ tookPart }) => !tookPart);
  const list = (some: InQueue[]): JSX.Element | false =>
    some.length > 0 && (
      <ul class="list">
        {some.map((one) => (
          <Row key={one.character.id} one={one} />
        ))}
      </ul>
    );
  return (
    <Section title="Players" count={`${played.filter(({ done }) => done).length} of ${played.length} done`}>
      <Field
        search
        label="Who is at the table?"
        placeholder="Character, player or team"
        value={typed}
        onChange={setTyped}
      />
      {list(found.filter(({ tookPart }) => tookPart))}
      {away.length > 0 && (
        <details open={typed !== ""}>
          <summary>Not on this mission ({away.length})</summary>
          {list(away)}
        </details>
      )}
      {found.length === 0 && typed !== "" && <p class="muted">Nobody matches that.</p>}
    </Section>
  );
}
