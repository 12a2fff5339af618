import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../parts/button.tsx";
import { Section } from "../parts/page.tsx";

/** It keeps one height until it is opened out, so that the tiles below stay put as people fall and rise. */
export function NeedsList({ count, children }: { count: number; children: ComponentChildren }): JSX.Element {
  const [all, setAll] = useState(false);
  const toggle = (count > 1 || all) && (
    <Button kind="quiet" label={all ? "Show fewer" : "Show all"} onClick={() => setAll(!all)}>
      {all ? "Fewer" : "All"}
    </Button>
  );
  return (
    <div class="needs-list">
      <Section title="Needs you" count={count} actions={toggle}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
        <ul class={all ? "grid needs" : "grid needs folded"} tabIndex={0}>
          {children}
        </ul>
      </Section>
    </div>
  );
}
