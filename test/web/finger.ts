import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { GUARD_MS } from "../../src/web/shell/tap-guard.ts";
import { nextFrame } from "./steps.ts";

export const TOUCH = { hasty: true, hasTouch: true };

export async function middleOf(target: Locator) {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Runs in the page. An element that is off the screen or under another is scrolled to, and says what hid it. */
function uncoveredMiddle(element: Element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const onTop = document.elementFromPoint(x, y);
  if ((element.closest("label") ?? element).contains(onTop)) return { x, y };
  element.scrollIntoView({ block: "center" });
  return { hiddenBy: (onTop?.closest("dialog, .notice") ?? onTop)?.textContent.slice(0, 300) ?? "the screen's edge" };
}

/** Touches a device that was opened with `TOUCH`. Each touch carries its time, so a slow machine changes nothing. */
export async function fingerOn(page: Page) {
  const chromium = await page.context().newCDPSession(page);
  let last = { x: 0, y: 0, at: 0 };

  async function touch({ x, y }: { x: number; y: number }, at: number) {
    last = { x, y, at };
    await chromium.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [{ x, y }],
      timestamp: at / 1000,
    });
    await chromium.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: (at + 50) / 1000 });
    await nextFrame(page);
  }

  return {
    touch,
    /** Taps once the target has been in plain sight, in one place, for longer than the tap guard asks. */
    async tap(target: Locator) {
      let seen: { x?: number; y?: number; hiddenBy?: string };
      const sight = async () => {
        const was = seen;
        await nextFrame(page);
        seen = await target.evaluate(uncoveredMiddle);
        return seen.hiddenBy ?? (seen.x === was?.x && seen.y === was.y ? "still" : "moving");
      };
      await expect.poll(sight, { interval: GUARD_MS + 200, message: `${target} stays in sight` }).toBe("still");
      await touch(seen, Date.now());
    },
    /** 0.4 s after the last tap began: on `target`, once that is there, or else on the same spot. */
    async again(target?: Locator) {
      await target?.waitFor();
      await sleep(Math.max(0, last.at + 400 - Date.now()));
      await touch(target ? await middleOf(target) : last, last.at + 400);
    },
  };
}
