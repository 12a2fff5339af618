import { expect } from "vitest";
import { openBrowser } from "./browser.ts";
import { scratchFile, startDaemon } from "./daemon.ts";
import { scratchFolder } from "./program.ts";
import { play } from "./site.ts";

/** The daemon on a campaign in which `script` has been played, and a way to pair phones with it. */
export async function clubAfter(script: object[], config = {}) {
  const data = scratchFolder();
  if (script.length > 0) await play(data, script, "--config", scratchFile("config.yaml", config));
  const daemon = await startDaemon({ data, config });
  const browser = await openBrowser(daemon);
  async function phone(path: string, role = "referee", name = "Rae") {
    const page = await browser.pair(role, name);
    await page.goto(path);
    return page;
  }
  return { daemon, phone };
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const dialogOf = (page) => page.getByRole("dialog").last();
export const section = (page, name) => page.getByRole("region", { name, exact: true });
export const textOf = (locator) => expect.poll(async () => (await locator.innerText()).replace(/\s+/g, " "));

/** Presses a dialog's button, and waits until the daemon has taken it. */
export async function finish(page, name) {
  await button(dialogOf(page), name).click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export async function tapIn(page, ...cards: [rank: string, suit: string][]) {
  for (const [rank, suit] of cards) {
    await dialogOf(page).getByRole("radio", { name: rank, exact: true }).check();
    await button(dialogOf(page), suit).click();
  }
}
