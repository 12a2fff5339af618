import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { expectAccessible, openBrowser, SIZES } from "../support/browser.ts";
import { launchChromium } from "../support/chromium.ts";
import { aftermath, startDaemon } from "../support/daemon.ts";
import { scratchFolder } from "../support/program.ts";
import { close, create, end, mission } from "../support/script.ts";
import { opening, START, THREE_MISSIONS } from "../support/season.ts";
import { newData, play, succeed } from "../support/site.ts";

const MARKUP = `<img src=x onerror="alert(1)">`;
const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]));

async function played(...more) {
  const data = newData();
  await play(data, [...THREE_MISSIONS, ...more]);
  return data;
}

async function site(data, ...options) {
  const out = join(scratchFolder(), "site");
  await succeed("site", "--data", data, "--out", out, ...options);
  return out;
}

test("from a folder, the site of three missions has no broken link and no serious fault, and names stay text", async () => {
  const data = await played(
    create(MARKUP, { biography: `</p><script>alert(2)</script> ${"W".repeat(200)}` }),
    { type: "laffs.create", name: "Bumble" },
    { type: "mission.create", name: "Custard", ruleset: "laffs", date: "2032-06-01" },
    ...mission("Bumble").slice(1),
    end(60),
    close,
  );
  const out = await site(data, "--title", "Water Tower Rats");
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: SIZES.phone });
  const faults = [];
  // axe-core asks for the stylesheet again, which a page in a folder may not do.
  page.on("requestfailed", (request) => request.resourceType() === "xhr" || faults.push(request.url()));
  page.on("request", (request) => request.url().startsWith(pathToFileURL(out).href) || faults.push(request.url()));

  const [reached, texts] = [new Set(["index.html"]), {}];
  for (const file of reached) {
    await page.goto(pathToFileURL(join(out, file)).href);
    for (const size of [SIZES.phone, SIZES.tv]) {
      await page.setViewportSize(size);
      await expectAccessible(page);
    }
    expect(await page.locator("img, body script").count()).toBe(0);
    texts[file] = (await page.locator("main").textContent()).replace(/\s+/g, " ");
    for (const href of await page.locator("a").evaluateAll((all) => all.map((one) => one.getAttribute("href"))))
      reached.add(href);
  }
  expect([faults, [...reached, "aftermath.css"].sort()]).toEqual([[], readdirSync(out).sort()]);
  expect(texts["roster.html"]).toContain(MARKUP);
  expect(texts["character-1.html"]).toContain("Trusts nobody who is clean.");
  expect(texts["memorial.html"]).toMatch(/Ike.*Died under Doc's care.*Voss.*He shot first\./);
  expect(texts["mission-1.html"]).toMatch(
    /Settlers win: Settlers 10, Raiders 5.*6:50Voss is bleeding shot by Mara.*Doc treats Mara/,
  );

  await page.goto(pathToFileURL(join(out, "seasons.html")).href);
  const rows = page.getByRole("group", { name: "Totals for 2031" }).locator("tbody tr");
  expect((await rows.allInnerTexts()).map((row) => row.split("\t").join(" "))).toEqual([
    "Mara 2 5 4 0",
    "Ike 2 4 4 0",
    "Doc 2 3 0 1",
    "Voss 1 0 1 0",
  ]);
}, 240_000);

test("players, columns, notes, referees and missions that are not closed stay out, unless the club chooses", async () => {
  const data = await played(
    { type: "player.rename", player: "Annabel", name: "Anna" },
    ...opening("A Practice", ["Mara"], { practice: true }),
    START,
    end(9),
    close,
    ...opening("The Ambush", ["Mara"]),
  );
  const all = async (...options) => Object.values(filesIn(await site(data, ...options))).join();
  expect(await all()).not.toMatch(/Anna|Bertram|Cyprian|Delphine|555 0|inhaler|Faction|script\.jsonl|Practice|Ambush/);
  const chosen = await all("--players", "--column", "faction");
  expect([/Played by Anna\b/, /<h2>Faction/, /555 0|inhaler/].map((one) => one.test(chosen))).toEqual([
    true,
    true,
    false,
  ]);
  expect(await aftermath("site", "--data", data, "--out", scratchFolder(), "--column", "Fraction")).toMatchObject({
    status: 1,
    stderr: "There is no column called Fraction. The club has Faction, Contact and Notes.\n",
  });
});

test("a second export replaces the first, and never somebody's own page", async () => {
  const data = await played(create("Mistake"));
  const out = await site(data);
  writeFileSync(join(out, "joining.html"), "Our own");
  await play(data, [{ type: "character.delete", character: "Mistake" }]);
  expect(existsSync(join(out, "character-5.html"))).toBe(true);
  await succeed("site", "--data", data, "--out", out);
  expect([existsSync(join(out, "character-5.html")), filesIn(out)["joining.html"]]).toEqual([false, "Our own"]);
  writeFileSync(join(out, "index.html"), "Our own");
  await expect(succeed("site", "--data", data, "--out", out)).rejects.toThrow("is not from an earlier export");
  expect(filesIn(out)["index.html"]).toBe("Our own");
  expect(filesIn(await site(newData()))["index.html"]).toContain("None has been played yet.");
});

test("the screens give the same site in one download", async () => {
  const data = await played();
  const page = await (await openBrowser(await startDaemon({ data }))).pair();
  await page.goto("/campaign/files");
  await page.getByLabel("Its title").fill("Rats & Co");
  await page.getByRole("checkbox", { name: "Faction" }).check();
  await expectAccessible(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the website").click()]);
  const files = Object.entries(unzipSync(readFileSync(await download.path()))).map(([name, bytes]) => [
    name,
    strFromU8(bytes),
  ]);
  expect(Object.fromEntries(files)).toEqual(filesIn(await site(data, "--title", "Rats & Co", "--column", "Faction")));
});
