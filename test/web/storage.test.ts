import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { openBrowser } from "../support/browser.ts";
import { startDaemon } from "../support/daemon.ts";
import { cast, hit } from "../support/script.ts";
import { databaseOf, playedOnce } from "../support/site.ts";
import { spoilInUse } from "../support/spoil.ts";

const alertOn = (page) => () => page.locator("header").getByRole("alert").allTextContents();

test("with a damaged database every screen says that it is not live, and a pause still works", async () => {
  const daemon = await startDaemon({ data: await playedOnce() });
  await daemon.send(...cast({ Ike: {} }), hit("Ike"));
  const browser = await openBrowser(daemon);
  const [page, display] = [await browser.pair(), await browser.pair("display")];
  await spoilInUse(daemon, "journal");
  await expect.poll(alertOn(page)).toEqual([expect.stringMatching(/^Not live.*damaged/)]);
  await expect.poll(alertOn(display)).toEqual([expect.stringContaining("Not live")]);
  await page.getByText(/aftermath restore/).waitFor();
  await page.getByRole("button", { name: "Pause" }).click();
  await expect.poll(() => page.locator("header small").textContent()).toBe("Not live · Paused");
});

test("that the record has gone back shows on any screen until a referee has seen it", async () => {
  const daemon = await startDaemon();
  await daemon.send(...cast({ Ike: {} }));
  await daemon.kill();
  rmSync(`${databaseOf(daemon.data)}-wal`);
  await daemon.start();
  const token = (await daemon.cli("token")).stdout.trim();
  const api = async (path, body) =>
    (await daemon.request(path, { body, headers: { authorization: `Bearer ${token}` } })).json();
  const page = await (await openBrowser({ ...daemon, api })).pair();
  await page.goto("/campaign");
  await expect.poll(alertOn(page)).toEqual([expect.stringContaining("The record has gone back")]);
  await page.getByRole("button", { name: "Seen" }).click();
  await expect.poll(alertOn(page)).toEqual([]);
});
