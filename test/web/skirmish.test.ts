import { expect, test } from "vitest";
import { textIn } from "../print/pdf.ts";
import { expectAccessible, openBrowser } from "../support/browser.ts";
import { startDaemon } from "../support/daemon.ts";
import { relayTo } from "../support/relay.ts";
import { button, confirm, dialog, goTo, section, sees, tap } from "./steps.ts";

const NAMES =
  "Ace Blaze Comet Dash Echo Flint Ghost Hawk Ivy Jet Kite Lynx Moss Nova Onyx Pike Quill Rook Sky Tango".split(" ");

test("twenty walk in and play two games, and a late hit changes the winner", async () => {
  const daemon = await startDaemon({ config: { rules: { hitGraceMs: 0, echoMs: 0, respawnSeconds: null } } });
  const [helmets, radio] = [[], await relayTo(daemon.mqttPort)];
  const farOff = (place) => (place === 4 || place === 6 ? { url: `mqtt://127.0.0.1:${radio.port}` } : {});
  for (const place of NAMES.keys()) helmets.push(await daemon.helmet(`h${place + 1}`, farOff(place)));
  const browser = await openBrowser(daemon);
  const [max, ruth] = [await browser.pair("marshal", "Max"), await browser.pair("referee", "Ruth")];
  const display = await browser.pair("display", "TV", { viewport: { width: 1280, height: 720 } });
  const mission = async () => (await daemon.state()).mission;
  const putDown = (target, shooter) => Array.from({ length: 5 }, () => helmets[target].hit(`${shooter + 1}`));

  await max.getByRole("radio", { name: "Skirmish" }).check();
  await expectAccessible(max);
  await tap(max, "Open check-in");
  await tap(max, "Walk in");
  for (const [place, name] of NAMES.entries()) {
    await sees(dialog(max), `Walk in: ${place} so far`);
    await sees(dialog(max), "Shoot the helmet");
    await max.keyboard.type(name);
    helmets[place].hit(`${place + 1}`);
    await sees(dialog(max), `Helmet h${place + 1}`);
    await max.keyboard.press("Enter");
  }
  await sees(dialog(max), "Tango is in, on Blue");
  await expectAccessible(max);
  await tap(dialog(max), "Done");
  expect((await mission()).participants.map(({ name, team, helmet, gun }) => [name, team, helmet, gun])).toEqual(
    NAMES.map((name, place) => [name, place % 2 ? "Blue" : "Red", `h${place + 1}`, place + 1]),
  );

  await tap(ruth, "Start mission");
  await confirm(ruth, "Start now");
  await expect.poll(() => helmets[1].status.signal).toBe("play");
  putDown(1, 0);
  putDown(2, 0);
  await expect.poll(() => helmets[1].status.signal).toBe("down");
  await sees(section(display, "Leaders"), /Ace\s*1/);
  await goTo(max, "Base");
  await button(max, "Respawn Blaze").waitFor();
  await tap(max, "Respawn Blaze");
  await expect.poll(() => helmets[1].status.signal).toBe("play");

  radio.loseAll();
  putDown(4, 3);
  putDown(6, 3);
  await tap(ruth, "End");
  await confirm(ruth, "End the mission");
  await sees(display, "Red win");
  await sees(ruth, "Hits may still be on their way");
  radio.mend();
  await sees(display, "Blue win");
  await expect.poll(async () => (await mission()).reasonsToWait).toEqual([]);
  await expectAccessible(ruth);

  await goTo(max, "Result");
  await tap(max, "Play again with even teams");
  await sees(section(max, "Checked in"), "Tango");
  const again = await mission();
  expect(again).toMatchObject({ name: "Game 2", minutes: 10 });
  expect(again.participants.filter(({ team, helmet }) => team === "Red" && helmet)).toHaveLength(10);
  expect(again.participants[0].team).not.toBe(again.participants[3].team);
  await daemon.send({ type: "rules.set", rules: { scoreToWin: 1 } }, { type: "mission.start" });
  putDown(3, 0);
  await sees(section(display, "Today"), /Ace\s*2/);
  await expectAccessible(display);

  await max.goto("/printouts");
  await max.getByLabel("Mission", { exact: true }).selectOption("1");
  await max.getByLabel("Whose slip").selectOption("Dash");
  const card = new Uint8Array(
    await (await daemon.request("/api/print/slips.pdf?mission=1&character=Dash")).arrayBuffer(),
  );
  expect(await textIn(card)).toMatch(/Scorecard.*Dash.*Blue win: Blue 2, Red 1.*1 of 20.*Echo.*Ghost/s);
  expect((await daemon.state()).characters).toEqual([]);
}, 240_000);

test("a game of control points cannot be opened before it has one", async () => {
  const daemon = await startDaemon();
  const page = await (await openBrowser(daemon)).pair();
  await page.goto("/check-in");
  for (const name of ["Skirmish", "Control points"]) await page.getByRole("radio", { name }).check();
  await page.getByLabel("Name").fill("Party");
  const problem = () =>
    page.evaluate(() => document.querySelector<HTMLInputElement>("input:invalid")?.validationMessage);
  expect(await problem()).toContain("spare helmet");
  await daemon.helmet("h9");
  await page.getByRole("checkbox", { name: "h9" }).check();
  await tap(page, "Open check-in");
  await expect.poll(async () => (await daemon.state()).mission?.objectives).toMatchObject([{ helmet: "h9" }]);
});
