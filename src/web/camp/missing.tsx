import "./camp.css";
import type { JSX } from "preact";
import type { Missing } from "../../referee/views/camp.ts";
import { dayText } from "../../rules/dates.ts";
import { listed } from "../../rules/words.ts";
import { Button } from "../parts/button.tsx";
import { ask } from "../parts/dialog.tsx";
import { Icon } from "../parts/icon.tsx";
import { Section } from "../parts/page.tsx";
import { byName, someOf } from "../parts/people.ts";
import { send } from "../shell/commands.tsx";
import { camp, may } from "../shell/live.ts";
import { isAt, Link } from "../shell/router.tsx";

function found(characters: string[]): Promise<unknown> {
  return send(
    { type: "camp.found", characters },
    {
      label: `${someOf(characters)} ${characters.length > 1 ? "are" : "is"} found`,
      // Another marshal may have found some of them first, and an undo is not about those.
      undo: (answer) => ({ type: "camp.missing", characters: (answer as { found: string[] }).found }),
    },
  );
}

async function allFound(names: string[]): Promise<void> {
  const body = `This ends the alarm for ${listed(names)}. Say so only if somebody has seen or heard from each of them.`;
  if (await ask({ title: `All ${names.length} found?`, body, action: "All found" })) await found(names);
}

/** At the top of every screen but the board and base camp, which show them in their own way. */
export function MissingBanner(): JSX.Element | null {
  const names = [...(camp.value?.missing ?? [])].sort(byName).map(({ name }) => name);
  if (names.length === 0 || isAt("/camp") || isAt("/board")) return null;
  return (
    <Link to="/camp" class="missing-banner">
      <Icon name="warning" />
      <strong class="grow">Missing: {someOf(names)}</strong>
      <Icon name="next" />
    </Link>
  );
}

export function MissingPlayers({ missing }: { missing: Missing[] }): JSX.Element | null {
  const sorted = [...missing].sort(byName);
  if (missing.length === 0) return null;
  return (
    <Section title="Missing" count={missing.length}>
      <p role="alert">Nobody has counted these players back. They may be lost or hurt: look for them, or ring them.</p>
      <ul class="grid fallen">
        {sorted.map(({ name, mission }) => (
          <li key={`${mission.id} ${name}`} class="card fallen-card overdue">
            <div class="grow">
              <strong class="fallen-name">{name}</strong>
              <p>Since {mission.name}</p>
              <small>{dayText(mission.date)}</small>
            </div>
            {may("marshal") && (
              <Button big kind="primary" label={`${name} is found`} onClick={() => found([name])}>
                Found
              </Button>
            )}
          </li>
        ))}
      </ul>
      {may("marshal") && missing.length > 1 && (
        <Button onClick={() => allFound(sorted.map(({ name }) => name))}>All found…</Button>
      )}
    </Section>
  );
}
