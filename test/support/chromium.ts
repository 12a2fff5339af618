import { execFileSync } from "node:child_process";
import { type BrowserContext, chromium } from "playwright-core";
import { GUARD_MS } from "../../src/web/shell/tap-guard.ts";

/** Not localhost, which a browser would trust as it never trusts the Pi. */
export const HOST = "referee.test";

/** Tests tap faster than people do. This dates each press as if it had waited for the tap guard, at no cost in time. */
export function waitOutTapGuard(context: BrowserContext) {
  return context.addInitScript(`addEventListener("pointerdown", (press) => {
    Object.defineProperty(press, "timeStamp", { value: performance.now() + ${10 * GUARD_MS} });
  }, true)`);
}

/** On rare occasions Chromium crashes as it starts, before it has opened any page. */
export const launchChromium = () => launch().catch(launch);

function launch() {
  return chromium.launch({
    // The whole browser would draw its own toolbar for each window, which triples the cost of a page.
    executablePath: execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" }).trim(),
    args: [
      `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      "--no-proxy-server",
      "--disable-gpu",
      // A test's pages do not live long enough to repay processes for graphics and the network, or the optimising compilers.
      "--in-process-gpu",
      "--enable-features=NetworkServiceInProcess2",
      "--js-flags=--no-turbofan --no-maglev --min-semi-space-size=16",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}
