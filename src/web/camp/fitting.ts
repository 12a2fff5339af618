import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const SMALLEST_PX = 16;

/** Nobody scrolls a TV. This shrinks an element's letters until the page fits, whenever `content` changes. */
export function useFitting(wanted: boolean, content: string, share = 1): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = element.current;
    if (!wanted || !box) return;
    const shrink = (): void => {
      for (let size = Math.max(SMALLEST_PX, (share * innerWidth) / 36); size >= SMALLEST_PX; size *= 0.94) {
        box.style.fontSize = `${size}px`;
        if (box.getBoundingClientRect().bottom + scrollY <= innerHeight - SMALLEST_PX) return;
      }
    };
    // One that is within another is fitted first, and has to be fitted again once the outer one has its size.
    const again = (): void => {
      shrink();
      requestAnimationFrame(shrink);
    };
    again();
    addEventListener("resize", again);
    return () => removeEventListener("resize", again);
  }, [wanted, content]);
  return element;
}
