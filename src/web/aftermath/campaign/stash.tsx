import type { JSX } from "preact";
import type { StashLine } from "../../../rules/aftermath/goods.ts";
import { Page, Section } from "../../parts/page.tsx";
import { PrintButtons } from "../../printouts/print-buttons.tsx";
import { useQuery } from "../../shell/query.ts";
import { GoodsList } from "./goods.tsx";
import { Lines } from "./lines.tsx";
import { dayOf } from "./words.ts";

export function Stash(): JSX.Element {
  const { data: lines = [] } = useQuery<StashLine[]>("/api/games/aftermath/stash");
  return (
    <Page title="Stash" lead="Goods that belong to the whole group.">
      <GoodsList />
      <Section title="On paper">
        <PrintButtons what="stash" name="the stash" />
      </Section>
      <Lines title="Lately" lines={lines.map((line) => ({ ...line, when: dayOf(line.date) }))} />
    </Page>
  );
}
