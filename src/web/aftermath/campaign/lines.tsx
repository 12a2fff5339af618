import type { JSX } from "preact";
import { joined } from "../../../rules/words.ts";
import { Section } from "../../parts/page.tsx";

export interface RecordLine {
  text: string;
  when: string;
  author?: string;
  reason?: string;
}

/** A part of the record: what was done, when, by whom and why. */
export function Lines({ title, lines }: { title: string; lines: RecordLine[] }): JSX.Element | null {
  if (lines.length === 0) return null;
  return (
    <Section title={title} count={lines.length}>
      <ul class="list">
        {lines.map(({ text, when, author, reason }, place) => (
          <li key={place} class="item">
            <span class="grow">
              {text} {reason && <q>{reason}</q>}
              <small>{joined(when, author)}</small>
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
