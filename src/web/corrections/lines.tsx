import type { JSX } from "preact";
import type { Line } from "../../referee/views/lines.ts";
import type { MissionView } from "../../referee/views/mission.ts";
import { LineText } from "./line.tsx";
import { Rulings } from "./rulings.tsx";

export function Lines({ mission, lines }: { mission: MissionView; lines: readonly Line[] }): JSX.Element {
  return (
    <ol class="list">
      {lines.map((line) => (
        <li key={line.event ?? `${line.at} ${line.text}`} class={`item line ${line.ruling}`}>
          <LineText line={line} />
          <Rulings mission={mission} line={line} />
        </li>
      ))}
    </ol>
  );
}
