import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RollView } from "../../../rules/laffs/log.ts";
import { clockText } from "../../../rules/words.ts";
import { Button } from "../../parts/button.tsx";
import { Field, Select } from "../../parts/field.tsx";
import { Empty, Loaded } from "../../parts/page.tsx";
import { matches } from "../../parts/people.ts";
import { mission } from "../../shell/live.ts";
import { useMissions } from "../../shell/missions.ts";
import { useQuery, useSampled } from "../../shell/query.ts";
import { Dice } from "../dice.tsx";
import { useReport } from "../report.ts";
import { Lines } from "./lines.tsx";
import { overruleStumble } from "./overrule.tsx";

const SHOWN = 100;

/** Every roll: those at the table, and the stumbles of each mission. */
export function Log(): JSX.Element {
  const [source, setSource] = useState("");
  const [search, setSearch] = useState("");
  const missions = useMissions().data ?? [];
  const played = missions.filter(({ ruleset, phase }) => ruleset === "laffs" && phase !== "setup").reverse();
  const fits = (text: string): boolean => matches(text, search);
  return (
    <>
      {played.length > 0 && (
        <Select
          label="Rolled where?"
          none="At the table"
          options={played.map(({ id, name, date }) => ({ value: `${id}`, label: `${name}, ${date.slice(0, 10)}` }))}
          value={source}
          onChange={setSource}
        />
      )}
      <Field label="Find" search value={search} onChange={setSearch} />
      {source ? <Stumbles id={Number(source)} fits={fits} /> : <Rolls fits={fits} />}
    </>
  );
}

function Newest<Row>({ rows, draw }: { rows: Row[]; draw(rows: Row[]): JSX.Element }): JSX.Element {
  const [shown, setShown] = useState(SHOWN);
  if (rows.length === 0) return <Empty icon="die" title="No rolls to show." />;
  return (
    <>
      {draw(rows.slice(0, shown))}
      {rows.length > shown && <Button onClick={() => setShown(shown + SHOWN)}>Show older ones</Button>}
    </>
  );
}

function Rolls({ fits }: { fits(text: string): boolean }): JSX.Element {
  return (
    <Loaded query={useQuery<RollView[]>("/api/games/laffs/rolls")}>
      {(lines) => <Newest rows={lines.filter(({ text }) => fits(text))} draw={(rows) => <Lines lines={rows} full />} />}
    </Loaded>
  );
}

function Stumbles({ id, fits }: { id: number; fits(text: string): boolean }): JSX.Element {
  return (
    <Loaded query={useReport(id, useSampled(mission.value?.feed[0]?.event))}>
      {({ game, phase }) => (
        <Newest
          rows={game.stumbles.filter(({ character, text }) => fits(`${character} ${text}`)).reverse()}
          draw={(rows) => (
            <ul class="list">
              {rows.map((stumble) => (
                <li key={stumble.event} class="item roll">
                  <Dice rolled={stumble.die === undefined ? [] : [stumble.die]} />
                  <span class="grow">
                    {stumble.character} {stumble.text}.
                    <small>
                      At {clockText(stumble.at * 1000)}
                      {stumble.overruled !== undefined && `, overruled from a ${stumble.overruled}`}
                    </small>
                  </span>
                  {phase !== "closed" && (
                    <Button kind="quiet" icon="edit" label="Overrule" onClick={() => overruleStumble(stumble)} />
                  )}
                </li>
              ))}
            </ul>
          )}
        />
      )}
    </Loaded>
  );
}
