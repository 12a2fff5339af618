import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Notices } from "./notices.tsx";
import { usePublishedHeight } from "./published-height.ts";

/** A button in a row of a list is that row's, not the page's. */
const MAIN_BUTTONS = "main .button.primary:not(li *)";

/** Lifts `box` above any main button that it would cover. The page stays still. */
function keepClear(box: HTMLElement): void {
  box.style.marginBottom = "";
  const { bottom, left, height } = box.getBoundingClientRect();
  if (height === 0) return;
  const buttons = [...document.querySelectorAll(MAIN_BUTTONS)].map((one) => one.getBoundingClientRect());
  let edge = bottom;
  for (const button of buttons.sort((one, other) => other.top - one.top)) {
    if (button.right > left && button.top < edge && button.bottom > edge - height) edge = button.top;
  }
  if (edge >= height) box.style.marginBottom = `${bottom - edge}px`;
}

/** The notices while no dialog is open, which float at the foot of the screen. */
export function PageNotices(): JSX.Element {
  const box = usePublishedHeight<HTMLDivElement>("--notices");
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const place = (): void => keepClear(element);
    const [sizes, page] = [new ResizeObserver(place), new MutationObserver(() => element.textContent && place())];
    sizes.observe(element);
    page.observe(document.querySelector("main") as Element, { subtree: true, childList: true });
    addEventListener("scroll", place);
    addEventListener("resize", place);
    return () => {
      sizes.disconnect();
      page.disconnect();
      removeEventListener("scroll", place);
      removeEventListener("resize", place);
    };
  }, [box]);
  return (
    <div ref={box} class="page-notices">
      <Notices />
    </div>
  );
}
