import type { JSX } from "preact";
import type { Line } from "../../referee/views/lines.ts";
import type { MissionView } from "../../referee/views/mission.ts";
import { LineText } from "./line.tsx";
import { Rulings } from "./rulings.tsx";

export function Lines(props: { mission: MissionView; lines: readonly Line[]; brief?: boolean }): JSX.Element {
  const { mission, lines, brief } = props;
  return (
    <ol class="list">
      {lines.map((line) => (
        <li key={line.event ?? `${line.at} ${line.text}`} class={`item line ${line.ruling}`}>
          <LineText line={line} brief={brief} />
          <Rulings mission={mission} group={[line]} />
        </li>
      ))}
    </ol>
  );
}
