import type { JSX } from "preact";
import type { Line } from "../../referee/views/lines.ts";
import { Icon } from "../parts/icon.tsx";
import { Section } from "../parts/page.tsx";
import { helmets } from "../shell/live.ts";

const SHOWN = 3;

/** By who has it now, since a helmet is often given out by the very shot that is listed. */
function whoHas(helmet: string | undefined): string {
  const { wearer, twin } = helmets.value.find(({ id }) => id === helmet) ?? {};
  if (twin) return `Two helmets are sending as ${helmet}: switch one off`;
  return wearer ? `Helmet ${helmet} works, and ${wearer} has it` : "Nobody has this helmet yet";
}

export function TestShots({ feed }: { feed: Line[] }): JSX.Element | null {
  const shots = feed.filter(({ type, helmet }) => type === "hit" && helmet).slice(0, SHOWN);
  if (helmets.value.length + shots.length === 0) return null;
  return (
    <Section title="Test shots">
      <div aria-live="polite">
        {shots.length === 0 ? (
          <p class="muted">Shoot a helmet, and it shows here. Nothing counts before the start.</p>
        ) : (
          <ul class="list">
            {shots.map(({ event, text, helmet }) => (
              <li key={event} class="item test-shot">
                <Icon name="target" />
                <span class="grow">
                  <strong>{text}</strong>
                  <small>{whoHas(helmet)}</small>
                </span>
              </li>
            ))}
          </ul>
        )}
      </div>
    </Section>
  );
}
