import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import { GUARD_MS } from "../../src/web/shell/tap-guard.ts";

export const TOUCH = { hasty: true, hasTouch: true };

export async function middleOf(target: Locator) {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Touches a device that was opened with `TOUCH`. Each touch carries its time, so a slow machine changes nothing. */
export async function fingerOn(page: Page) {
  const chromium = await page.context().newCDPSession(page);
  let last = { x: 0, y: 0, at: 0 };
  const frame = () => page.evaluate("new Promise((shown) => requestAnimationFrame(() => setTimeout(shown)))");

  async function touch({ x, y }: { x: number; y: number }, at: number) {
    last = { x, y, at };
    await chromium.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [{ x, y }],
      timestamp: at / 1000,
    });
    await chromium.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: (at + 50) / 1000 });
    await frame();
  }

  return {
    touch,
    /** Looks first, and then taps. */
    async tap(target: Locator) {
      await target.scrollIntoViewIfNeeded();
      await frame();
      await sleep(GUARD_MS + 200);
      await touch(await middleOf(target), Date.now());
    },
    /** 0.4 s after the last tap began: on `target`, once that is there, or else on the same spot. */
    async again(target?: Locator) {
      await target?.waitFor();
      await sleep(Math.max(0, last.at + 400 - Date.now()));
      await touch(target ? await middleOf(target) : last, last.at + 400);
    },
  };
}
