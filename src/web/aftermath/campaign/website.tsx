import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ColumnView } from "../../../rules/aftermath/club-columns.ts";
import { ManyChoices } from "../../parts/choices.tsx";
import { Field, Switch } from "../../parts/field.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Section } from "../../parts/page.tsx";
import { preference } from "../../shell/preference.ts";
import { useQuery } from "../../shell/query.ts";

const title = preference("website title", "");

/** Names and columns are chosen afresh each time, so that none is published by habit. */
export function Website(): JSX.Element {
  const known = useQuery<ColumnView[]>("/api/games/aftermath/columns").data ?? [];
  const [players, setPlayers] = useState(false);
  const [columns, setColumns] = useState<string[]>([]);
  const query = new URLSearchParams([
    ...(title.value.trim() ? [["title", title.value]] : []),
    ["players", `${players}`],
    ...columns.map((name) => ["column", name]),
  ]);
  const setTitle = (typed: string): void => {
    title.value = typed;
  };
  return (
    <Section title="Website">
      <div class="card stack">
        <p>The roster, the memorial, each mission's story and the season's totals, as pages to put on any web host.</p>
        <Field label="Its title" placeholder="Aftermath" value={title.value} onChange={setTitle} />
        <Switch label="Publish players' names" value={players} onChange={setPlayers} />
        {known.length > 0 && (
          <ManyChoices
            label="Publish these columns"
            options={known.map(({ name, shared }) => ({ value: name, label: name, detail: shared ? "" : "private" }))}
            value={columns}
            onChange={setColumns}
          />
        )}
        <a class="button" href={`/api/site.zip?${query}`} download>
          <Icon name="download" />
          Download the website
        </a>
      </div>
    </Section>
  );
}
