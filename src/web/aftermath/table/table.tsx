import type { JSX } from "preact";
import { counted } from "../../../rules/words.ts";
import { Callout, Section } from "../../parts/page.tsx";
import { mission, state } from "../../shell/live.ts";
import { Checks } from "./checks.tsx";
import { Deck } from "./deck.tsx";
import { DrawList } from "./draws.tsx";
import { Healing } from "./healing.tsx";
import { Repairs } from "./repairs.tsx";
import { SkillDrawButton } from "./skill-draw.tsx";
import { Weapons } from "./weapons.tsx";

const LATEST_DRAWS = 6;

function InvalidDraws(): JSX.Element | null {
  const invalidDraws = state.value.aftermath.table.draws.filter(({ misfit }) => misfit);
  if (invalidDraws.length === 0) return null;
  return (
    <Section title="Draws that no longer fit" count={invalidDraws.length}>
      <Callout tone="warning">
        A later correction means that {counted(invalidDraws.length, "draw")} would not have been made. Each stands
        unless a referee takes it back.
      </Callout>
      <DrawList draws={invalidDraws} />
    </Section>
  );
}

/** The aftermath table, in the order in which a marshal works through it. */
export function Table(): JSX.Element | null {
  const { draws } = state.value.aftermath.table;
  if (mission.value?.phase !== "aftermath") return null;
  return (
    <>
      <InvalidDraws />
      <Weapons />
      <Checks />
      <Healing />
      <Repairs />
      <Section title="Cards drawn" count={draws.length} actions={<SkillDrawButton />}>
        <p class="muted">{draws.length > 0 ? "Tap a draw to show it large, or to correct it." : "None yet."}</p>
        <DrawList draws={[...draws].reverse()} most={LATEST_DRAWS} />
      </Section>
      <Deck />
    </>
  );
}
