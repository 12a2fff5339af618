import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { textIn } from "../print/pdf.ts";
import { expectAccessible, openBrowser } from "../support/browser.ts";
import { scratchFile, startDaemon } from "../support/daemon.ts";
import { scratchFolder } from "../support/program.ts";
import { databaseOf, MARA, sql } from "../support/site.ts";
import { workbook } from "../support/workbook.ts";
import {
  allHaveReported,
  button,
  confirm,
  dialog,
  goTo,
  hitByHand,
  isLive,
  section,
  sees,
  tap,
  toTable,
} from "./steps.ts";

const HEADER = ["Name", "Player", "Gear", "Goods", "Faction", "Emergency contact", "Status", "Died"];
const ROSTER = [
  ["Water Tower Rats, 2031"],
  HEADER,
  ["Mara", "Ann", "Crossbow, Revolver (broken, 2 packs)", "120 x Caps", "Settlers", "555 0100"],
  ["Voss", "Annie", "Revolver", "30 x Caps, 2 x Water filter", "Raiders"],
  ["Old Tom", "Bo", null, null, null, null, "dead", new Date("2019-09-07")],
  ["Young Tom", "Bo", null, null, null, null, "dead", "3 May 2021"],
  ["Rook", "Cy", null, null, null, null, "dead", "07/09/2020"],
];

const follow = (page, name) => page.getByRole("main").getByRole("link", { name }).click();
const choose = (place, name) => place.getByRole("radio", { name }).check();
const chooseFile = (page, label, path) => page.getByLabel(label).setInputFiles(path);

async function more(page, screen) {
  await goTo(page, "More");
  await follow(page, new RegExp(`^${screen}`));
}

async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return scratchFile(download.suggestedFilename(), readFileSync(await download.path()));
}

async function firstStart(page) {
  await sees(page, "This Pi has no campaign yet.");
  await expectAccessible(page);
  await follow(page, /^Set up a new club/);
  await sees(page, "Many taggers land three hits");
  await expectAccessible(page);
  await tap(page, "Yes: count a burst as one hit");

  await sees(page, "How many hits fell a new character?");
  await follow(page, "Back");
  await tap(page, "Yes: count a burst as one hit");
  await tap(page, "Body hits: less");
  await tap(page, "Body hits: less");
  await expectAccessible(page);
  await tap(page, "Next");

  await page.getByRole("radio", { name: "US Letter" }).click();
  await sees(page, "The printing is saved");
  await expectAccessible(page);
  await tap(page, "Next");
  await sees(page, "The club is set up");
  await expectAccessible(page);

  await more(page, "Settings");
  await page.getByRole("link", { name: /^The first questions/ }).waitFor();
  await follow(page, /^House rules/);
  await expect.poll(() => page.getByLabel("Immune after a hit").inputValue()).toBe("300");
  expect(await page.getByLabel("A new character's body hits").inputValue()).toBe("1");
  await follow(page, "Settings");
  await follow(page, /^Gear and prices/);
  await tap(page, /^Medical \d/);
  await confirm(page, "Save");
  expect(await page.getByText("The prices are saved").count()).toBe(0);
  await tap(page, "Add a weapon");
  await dialog(page).getByLabel("Name", { exact: true }).fill("Crossbow");
  await choose(dialog(page), "Poor");
  await dialog(page).getByLabel("Price in points").fill("12");
  await expectAccessible(page);
  await confirm(page, "Save");
  await tap(page, /^Mini-gun/);
  await tap(dialog(page), "Remove");
  await confirm(page, "Remove");
  await button(page, "Put back Mini-gun").waitFor();
  await expectAccessible(page);
  await page.goto("/settings/welcome/4");
}

async function spreadsheet(page) {
  await follow(page, /^Import your spreadsheet/);
  await chooseFile(page, "Choose a file", scratchFile("club.xlsx", await workbook({ Roster: ROSTER })));
  await sees(dialog(page), "Crossbow, Revolver (broken, 2 packs) · 120 × Caps");
  await expectAccessible(page);
  await confirm(page, "Add 5 characters");

  await follow(page, "Files");
  await chooseFile(page, "Choose a file", scratchFile("more.csv", "Name,Medical,Faction\nMara,nurse,\nVoss,,Drifters"));
  await sees(dialog(page), "Faction: Raiders → Drifters");
  await expectAccessible(page);
  await confirm(page, "Change 2 characters");

  await follow(page, "Memorial");
  await expect.poll(() => page.locator(".headstone h2").allInnerTexts()).toEqual(["Young Tom", "Old Tom", "Rook"]);
  await sees(section(page, "Not in order"), "Rook");
  await expectAccessible(page);

  await follow(page, "Players");
  await tap(page, /^Annie/);
  await tap(dialog(page), "Rename");
  await dialog(page).getByLabel("Player's name").fill("ann");
  await expectAccessible(page);
  await confirm(page, "Merge them");
  await tap(page, /^Ann .*Voss/);
  await dialog(page).getByRole("link", { name: /^Mara/ }).click();
  await tap(page, "Fill in the notes and columns");
  await dialog(page).getByLabel("Notes").fill("Carries an inhaler");
  await expectAccessible(page);
  await confirm(page, "Save");
  await sees(section(page, "Club notes"), "Carries an inhaler");
  await tap(page, /^Caps/);
  await dialog(page).getByLabel("How many?").fill("20");
  await choose(dialog(page), "Into the stash");
  await expectAccessible(page);
  await confirm(page, "Move 20");
  await expectAccessible(page);
  await follow(page, "Stash");
  await sees(page, "Mara put in 20 × Caps.");
  await expectAccessible(page);

  await more(page, "Settings");
  await sees(section(page, "Changes"), "A new character's body hits: 1.");
  await expectAccessible(page);
  await follow(page, /^Roster columns/);
  await tap(page, /^Faction/);
  await dialog(page).getByLabel("Share it").check();
  await confirm(page, "Save");
  await sees(page, /^Shared$/);
  await expectAccessible(page);
}

async function helmets(page) {
  await more(page, "Devices");
  await tap(page, "Enrol several");
  await expectAccessible(page);
  await tap(dialog(page), "Enrol them");
  await sees(page, "40 helmets enrolled");
  await expectAccessible(page);
  expect(textIn(readFileSync(await downloaded(page, button(dialog(page), "Download the sheet"))))).toMatch(
    /h01 \w{24}.*h40 \w{24}/,
  );
  await confirm(page, "Done");
}

async function mission(page, daemon) {
  await goTo(page, "Check-in");
  await tap(page, "Open check-in");
  await sees(page, "Still to come");
  await daemon.send(...["Mara", "Voss"].map((character) => ({ type: "mission.join", character })));
  await sees(section(page, "Checked in"), "Voss");
  await tap(page, "Start mission");
  await confirm(page, "Start now");
  await hitByHand(page, "Voss");
  await tap(page, "End");
  await confirm(page, "End the mission");
  await sees(page, "For everyone");
  await allHaveReported(daemon);
  await daemon.send({ type: "weapons.others-fired" }, { type: "checks.draw" });
  await toTable(page, "Mara");
  await page.getByText("What the dead have left").click();
  await tap(page, "Loot Voss's Water filter");
  await confirm(page, "Loot 2");
  await sees(section(page, "Goods"), "Water filter");
  await goTo(page, "Aftermath");
  await tap(page, "Resupply");
  await choose(dialog(page), "Goods");
  await dialog(page).getByLabel("What?", { exact: true }).fill("Rations");
  await expectAccessible(page);
  await confirm(page, "Resupply 1 character");
  await tap(page, "Close the mission");
  await confirm(page, "Close it");
  await sees(page, "is closed");
}

/** All that the club has, as a referee gets it. */
async function whole(daemon) {
  const { helmets: _heard, mission, ...state } = await daemon.state();
  const paths = ["mission", "sheets", "certificates", "stash", "forms"].map((what) => `/api/print/${what}.pdf`);
  const files = [];
  // By their text, since the codes for players' pages are new on another Pi.
  for (const path of paths) files.push(textIn(Buffer.from(await (await daemon.request(path)).arrayBuffer())));
  files.push(await (await daemon.request("/api/export/roster.csv")).text());
  return { state, mission, files, enrolled: (await daemon.api("/api/helmets")).enrolled };
}

test("a club starts from nothing with no config, plays, packs up, and is whole on a second Pi", async () => {
  const request = join(scratchFolder(), "power-off");
  const daemon = await startDaemon({ config: null, env: { AFTERMATH_POWER_OFF: request } });
  const browser = await openBrowser(daemon);
  const page = await browser.pair("referee", "Ruth");
  for (const part of [firstStart, spreadsheet, helmets, mission]) await part(page, daemon);

  const marshal = await browser.pair("marshal");
  await marshal.goto("/campaign/characters/1");
  await sees(section(marshal, "Club notes"), "Settlers");
  expect(await marshal.locator("body").innerText()).not.toMatch(/555|inhaler/);

  await more(page, "Pack up");
  await tap(page, "Make the backup");
  const file = await downloaded(page, page.getByRole("link", { name: /^Download it/ }));
  await expectAccessible(page);
  await tap(page, "Switch the Pi off");
  await confirm(page, "Switch off");
  await sees(page, "Pull the plug once");
  expect(readFileSync(request, "utf8")).toBe("");
  const before = await whole(daemon);
  const [slips, sheets, , stash] = before.files;
  expect(slips).toMatch(/Crossbow.*100 × Caps · 2 × Water filter · 1 × Rations/);
  expect([/Settlers/.test(sheets), /555|inhaler/.test(sheets)]).toEqual([true, false]);
  expect(stash).toContain("Caps 20");
  await daemon.stop();

  const second = await startDaemon({ config: null });
  const phone = await (await openBrowser(second)).pair("referee", "Ruth");
  await follow(phone, /^Restore a backup/);
  await chooseFile(phone, "Restore a file", file);
  await sees(dialog(phone), "It holds 5 characters and 1 mission.");
  expect(await button(phone, "Restore it").isDisabled()).toBe(true);
  await choose(dialog(phone), "No, let them in");
  await expectAccessible(phone);
  await confirm(phone, "Restore it");
  await sees(section(phone, "In play"), "Mara");
  await isLive(phone);
  expect(await whole(second)).toEqual(before);
}, 400_000);

test("a phone restores over a database that cannot be opened, and the screens show what the config fixes", async () => {
  const config = { rules: { hitGraceMs: 200 }, catalogue: { armour: { "flak-jacket": { points: 40 } } } };
  const daemon = await startDaemon({ config });
  const page = await (await openBrowser(daemon)).pair();
  await daemon.send(MARA);
  await daemon.api("/api/backups", {});
  await daemon.stop();
  writeFileSync(databaseOf(daemon.data), "x".repeat(9000));
  await daemon.start();

  await page.goto("/");
  await sees(page.getByRole("banner"), "The database is damaged");
  await sees(page, "Made by hand");
  await expectAccessible(page);
  await tap(page, "Restore backup 1");
  await sees(dialog(page), "It holds 1 character");
  await confirm(page, "Restore it");
  await sees(section(page, "In play"), "Mara");

  await page.goto("/settings/rules");
  await expect.poll(() => page.getByLabel("Immune after a hit").isDisabled()).toBe(true);
  await sees(page, "Fixed by the Pi's config file.");
  await expectAccessible(page);
  await page.goto("/settings/gear");
  await expect.poll(() => button(page, /^Flak jacket.*Fixed/).isDisabled()).toBe(true);
});

test("an old backup's item that nothing describes is asked about, and is usable afterwards", async () => {
  const catalogue = { armour: { "tin-hat": { name: "Tin hat", slot: "head", absorbs: 1, damagedOn: "J" } } };
  const old = await startDaemon({ config: { catalogue } });
  await old.send({ ...MARA, gear: ["tin-hat"] });
  await old.stop();
  sql(databaseOf(old.data), (db) => db.exec("DELETE FROM settings"));
  const daemon = await startDaemon({ data: old.data });
  const page = await (await openBrowser(daemon)).pair();
  await page.goto("/campaign/characters/1");
  await sees(page, "It cannot be used until a referee describes it");
  await daemon.send({ type: "mission.create", name: "Raid" });
  await goTo(page, "Check-in");
  await tap(section(page, "Still to come"), /^Mara/);
  await confirm(page, "Check in, no helmet");
  await expect.poll(async () => (await daemon.state()).mission.participants).toHaveLength(1);
  await page.goto("/campaign");
  await follow(page, "Describe it");
  await expectAccessible(page);
  await tap(page, "Tin hat: It is armour");
  await choose(dialog(page), "Head");
  await expectAccessible(page);
  await confirm(page, "Save");
  await expect.poll(async () => (await daemon.state()).aftermath.lostItems ?? []).toEqual([]);
  await daemon.send({ type: "mission.join", character: "Mara", wear: ["Tin hat"], replace: true });
  expect((await daemon.state()).mission.participants[0].armour).toBe(1);
});
