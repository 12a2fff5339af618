import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../parts/button.tsx";

const isCutOff = ({ scrollHeight, clientHeight }: Element): boolean => scrollHeight > clientHeight + 1;

/** It keeps one height until it is opened out, so that the tiles below stay put as people fall and rise. */
export function NeedsList({ count, children }: { count: number; children: ComponentChildren }): JSX.Element {
  const [all, setAll] = useState(false);
  const [hasMore, setHasMore] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    const lone = count === 1 ? list.current : null;
    setHasMore(lone !== null && [lone, ...lone.querySelectorAll(".grow")].some(isCutOff));
  });
  const [label, text] = all
    ? ["Show fewer", "Fewer"]
    : count > 1
      ? [`Show all ${count}`, `All ${count}`]
      : ["Read all of it", "Read"];
  return (
    <section class="needs-list" aria-label="Needs you">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <ul ref={list} class={all ? "grid needs" : "grid needs folded"} tabIndex={0}>
        {children}
      </ul>
      {(count > 1 || all || hasMore) && (
        <Button label={label} onClick={() => setAll(!all)}>
          {text}
        </Button>
      )}
    </section>
  );
}
