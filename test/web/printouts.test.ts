import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startCups } from "../print/cups-server.ts";
import { ITS_AFTERMATH, played, WATER_TOWER } from "../print/missions.ts";
import { boxesIn, pagesIn } from "../print/pdf.ts";
import { expectAccessible, openBrowser } from "../support/browser.ts";
import { startDaemon } from "../support/daemon.ts";
import { scratchFolder } from "../support/program.ts";

async function afterTheMission(script, printing = {}) {
  const data = scratchFolder();
  played(script, {}, { folder: data }).store.close();
  const daemon = await startDaemon({ data, config: { printing } });
  return { daemon, page: await (await openBrowser(daemon)).pair("marshal") };
}

test("with no printer, a marshal downloads one slip for the roll, and is told why there is nothing else", async () => {
  const { page } = await afterTheMission([...WATER_TOWER, ...ITS_AFTERMATH]);
  await page.goto("/printouts");
  await page.getByRole("radio", { name: "80 mm roll" }).check();
  await page.getByLabel("Whose slip").selectOption("Zoë");
  await expectAccessible(page);
  expect(await page.getByRole("button", { name: /^Print / }).count()).toBe(0);

  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download Slip for Zoë" }).click(),
  ]);
  expect(file.suggestedFilename()).toBe("the-water-tower-slip-for-zoë.pdf");
  const pdf = readFileSync(await file.path());
  expect(pagesIn(pdf)).toEqual([expect.stringContaining("Mission slip Zoë")]);
  expect(boxesIn(pdf)[0].width).toBeCloseTo(226.8, 0);

  await page.getByRole("button", { name: "Download L.A.F.F.S. character sheets" }).click();
  await page.getByRole("alert").getByText("There is no character sheet to print").waitFor();
});

test("the aftermath screen says that the printer has stopped, prints again, and asks before a second copy", async () => {
  const cups = await startCups();
  await cups.switchOn();
  cups.run("cupsdisable", "camp");
  const script = [...WATER_TOWER, ...ITS_AFTERMATH.slice(0, -1)];
  const { daemon, page } = await afterTheMission(script, { ...cups.settings, atClose: "mission" });
  await daemon.send({ type: "mission.close" });

  await page.goto("/printouts");
  await page.getByRole("region", { name: "At the printer" }).getByText("Waiting for the printer").waitFor();
  await expectAccessible(page);

  await page.goto("/check-in");
  await page.getByRole("alert").getByText("Not printed yet").waitFor();
  await page.goto("/aftermath");
  await page.getByText("camp is not printing: CUPS has paused it").waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Print again" }).click();
  await page.getByRole("list", { name: "Print jobs" }).getByText("Printed", { exact: true }).waitFor();
  expect(cups.printed).toHaveLength(1);

  await page.getByRole("button", { name: "Print the report and slips" }).click();
  await page.getByRole("button", { name: "Print another copy" }).click();
  await expect.poll(() => cups.printed.length).toBe(2);
});
