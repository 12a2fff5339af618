import type { JSX } from "preact";
import { FORMATS, type Wanted } from "../../../referee/ports/campaign-files.ts";
import { capitalised } from "../../../rules/words.ts";
import { Section } from "../../parts/page.tsx";

const ABOUT: Record<Wanted["what"], string> = {
  roster: "Every character. It can be imported again.",
  hits: "Who hit whom, and to what effect.",
  draws: "Every card, with the rule that it met.",
};

export function Downloads({ offered, mission }: { offered: readonly Wanted["what"][]; mission?: number }): JSX.Element {
  return (
    <Section title="Export">
      <ul class="list">
        {offered.map((what) => (
          <li key={what} class="item">
            <span class="grow">
              <strong>{capitalised(what)}</strong>
              <small>{ABOUT[what]}</small>
            </span>
            {FORMATS.map((format) => (
              <a
                key={format}
                class="button"
                href={`/api/export/${what}.${format}${mission ? `?mission=${mission}` : ""}`}
                aria-label={`${capitalised(what)} as ${format.toUpperCase()}`}
                download
              >
                {format.toUpperCase()}
              </a>
            ))}
          </li>
        ))}
      </ul>
      <small>CSV opens in a spreadsheet.</small>
    </Section>
  );
}
