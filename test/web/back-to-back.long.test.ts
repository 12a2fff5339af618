import { expect, test } from "vitest";
import { expectAccessible, openBrowser } from "../support/browser.ts";
import { tapIn } from "../support/club.ts";
import { startDaemon } from "../support/daemon.ts";
import {
  allHaveReported,
  button,
  confirm,
  dialog,
  goTo,
  hitsLeft,
  section,
  sees,
  tap,
  tile,
  toTable,
} from "./steps.ts";

const NAMES = `Ada Bo Cy Dot Eli Fay Gus Hal Ike Jo Kit Lou Mara Ned Oz
  Pip Quin Rae Sol Tam Una Vex Wes Xan Yan Zed Abe Bea Cal Doc`.split(/\s+/);
const CREW = [1, 2, 3, 4, 5, 6].map((number) => `Raider ${number}`);

const choose = (page, name, role = "radio") =>
  dialog(page)
    .getByRole(role, { name, exact: typeof name === "string" })
    .check();
const scoreOf = (page) =>
  expect.poll(async () => (await page.locator(".score summary").innerText()).replace(/\s+/g, " "));
const statuses = async (daemon, names) =>
  (await daemon.state()).mission.participants.filter(({ name }) => names.includes(name)).map(({ status }) => status);

/** How many times a finger comes down during `work`. */
async function tapsFor(page, work) {
  await page.evaluate(`window.taps = 0; window.onpointerdown = () => window.taps++; 0`);
  await work();
  return page.evaluate("taps");
}

async function atHome({ page }) {
  await page.goto("/plans");
  await tap(page, "Prepare a mission");
  await dialog(page).getByLabel("Mission name").fill("The Water Tower");
  await dialog(page).getByLabel("Briefing").fill("Take the tower.\nBring the prisoner home alive.");
  await tap(dialog(page), "Add objective");
  await dialog(page).getByLabel("What is to be done?").fill("Rescue the prisoner");
  await confirm(page, "Add");
  await tap(dialog(page), "Add objective");
  await dialog(page).getByLabel("What is to be done?").fill("The tower");
  await dialog(page).getByLabel("It is a control point").check();
  await dialog(page).getByLabel("Its helmet").fill("post");
  await expectAccessible(page);
  await confirm(page, "Add");
  await dialog(page).getByText("House rules for this mission").click();
  await dialog(page).getByLabel("Seconds until crew are back").fill("900");
  await expectAccessible(page);
  await confirm(page, "Save");
  await sees(page, "2 objectives · 1 house rule");
  await expectAccessible(page);
}

async function start({ page }) {
  await tap(page, "Start mission");
  await sees(dialog(page), "Doc has no usable weapon.");
  await confirm(page, "Start now");
  // Only the crew's helmets are real.
  await confirm(page, "Start anyway");
  await hitsLeft(page, "Doc", 3);
}

async function end({ page }) {
  await tap(page, "End");
  await confirm(page, "End the mission");
  await sees(page, "For everyone");
}

async function close({ page, daemon }) {
  await goTo(page, "Aftermath");
  await allHaveReported(daemon);
  await daemon.send({ type: "weapons.others-fired" });
  // Real cards that break nothing, so that the next mission's check-in is the same each time.
  for (const { character, kind, item } of (await daemon.state()).aftermath.table.checks)
    await daemon.send({ type: "check", character, kind, item, cards: ["3H"] });
  await tap(page, "Close the mission");
  await confirm(page, "Close it");
  await sees(page, "is closed");
}

async function sameAgain({ page }, last, before = async () => {}) {
  const taps = await tapsFor(page, async () => {
    await page.getByRole("link", { name: "Next mission" }).click();
    await before();
    await tap(page, `Same players as ${last}`);
    await sees(page, "Checked in");
  });
  expect(taps).toBeLessThanOrEqual(3);
}

async function firstMission(day) {
  const { page, daemon, helmets, post } = day;
  await goTo(page, "Check-in");
  await page.getByLabel("Prepared mission").selectOption("The Water Tower");
  await expectAccessible(page);
  await tap(page, "Open check-in");
  await sees(section(page, "Briefing"), "Crew are back in play 900 seconds after they fall.");
  await daemon.send(
    ...NAMES.map((character, place) => ({
      ...{ type: "mission.join", character, team: place < 15 ? "Settlers" : "Scavengers" },
      ...{ helmet: `h${place + 1}`, gun: place + 1 },
    })),
  );

  const taps = await tapsFor(page, async () => {
    await tap(page, "Add crew");
    await choose(page, "6");
    await choose(page, /^Scavengers/);
    await expectAccessible(page);
    await confirm(page, "Add 6");
  });
  await sees(dialog(page), "goes to Raider 1");
  for (const helmet of [post, ...helmets]) helmet.hit();
  await sees(dialog(page), "Everybody has a helmet.");
  expect(taps).toBe(4);
  await expectAccessible(page);
  await confirm(page, "Done");
  await expectAccessible(page);
  await start(day);

  post.hit("h1");
  await page.locator(".score summary").click();
  await page.getByRole("button", { name: "The tower: Settlers", pressed: true }).waitFor();
  expect(await tapsFor(page, () => tap(page, "Rescue the prisoner: Scavengers"))).toBe(1);
  await scoreOf(page).toContain("Scavengers 10");

  const grenade = await tapsFor(page, async () => {
    await tap(page, "Hit several");
    await choose(page, "2");
    for (const name of ["Ada", "Mara", "Zed"]) await choose(page, name, "checkbox");
    await sees(dialog(page), "Zed is on 1 of 3 hits");
    await expectAccessible(page);
    await confirm(page, "Hit 3 players twice");
  });
  expect(grenade).toBeLessThanOrEqual(6);
  await hitsLeft(page, "Zed", 1);
  await tap(page, "Take back");
  await hitsLeft(page, "Ada", 3);
  await expectAccessible(page);

  await daemon.send({ type: "hit", targets: ["Ada", "Mara"], points: 2 }, { type: "hit", target: "Zed", points: 4 });
  await page.getByLabel("Find a player").fill("mar");
  await expect.poll(() => page.locator(".tile").count()).toBe(1);
  await tile(page, "Mara").click();
  await expectAccessible(page);
  await tap(dialog(page), "Something else…");
  await expectAccessible(page);
  await tap(dialog(page), /^Take a weapon/);
  await dialog(page).getByLabel("From whom?").selectOption("Zed");
  await expectAccessible(page);
  await confirm(page, "Take it");
  await sees(dialog(page), "Mara takes Zed's Revolver");
  await confirm(page, "Close");
  await end(day);
  await expectAccessible(page);

  await toTable(page, "Mara");
  await tap(page, "No: Mara did not fire the Revolver no. 1");
  await tap(page, "Yes: Mara fired the Revolver no. 2");
  await page.getByLabel("Use real cards").check();
  await expectAccessible(page);
  await allHaveReported(daemon);
  await tap(page, "Draw: Revolver, ammo check");
  for (const next of ["Next check", "Done"]) {
    await tapIn(page, [next === "Done" ? "4" : "5", "clubs"]);
    await tap(dialog(page), "Confirm 1 card");
    await tap(dialog(page), next);
  }
  await page.getByLabel("Use real cards").uncheck();
  await page.getByText("What the dead have left").click();
  await tap(page, "Loot Zed's First aid kit");
  await confirm(page, "Loot it");
  await sees(section(page, "Gear"), "First aid kit");
  await button(page, "Download Mara's slip").waitFor();
  await expectAccessible(page);
  await tap(page, "Done. Next: Ned");
  await page.getByRole("heading", { name: "Ned", level: 1 }).waitFor();
  await goTo(page, "Aftermath");
  await section(page, "Players")
    .getByRole("link", { name: /^Mara.*Done/ })
    .waitFor();

  await tap(page, "Resupply");
  await choose(page, /^Settlers/);
  await expectAccessible(page);
  await confirm(page, "Resupply 15 characters");
  await close(day);
  await sees(page, "Scavengers win: Scavengers 10");
  await expectAccessible(page);
}

async function secondMission(day) {
  const { page, daemon } = day;
  await sameAgain(day, "The Water Tower");
  await sees(page, "Zed is dead, and cannot join a mission.");
  await tap(page, "Put this away");
  const { participants } = (await daemon.state()).mission;
  expect(participants).toHaveLength(35);
  expect([participants[1], participants.at(-1)]).toMatchObject([
    { name: "Bo", team: "Settlers", helmet: "h2", gun: 2 },
    { name: "Raider 6", team: "Scavengers", helmet: expect.stringMatching(/^c\d$/) },
  ]);
  await start(day);

  await tap(page, "Crew");
  await expectAccessible(page);
  await confirm(page, "Hold");
  await sees(tile(page, "Raider 6"), "held for a wave");
  await daemon.send({ type: "hit", targets: CREW, points: 3 });
  await sees(tile(page, "Raider 6"), "waiting");
  await tap(page, "Crew");
  await confirm(page, "Release");
  await expect.poll(() => statuses(daemon, CREW)).toEqual(Array(6).fill("up"));

  await tile(page, "Ada").click();
  await tap(dialog(page), "Something else…");
  await tap(dialog(page), /^Give back hits/);
  await dialog(page).getByLabel("Why?").fill("A stimulant");
  await sees(dialog(page), "Ada is on 2 of 3 hits");
  await expectAccessible(page);
  await confirm(page, "Give back 1");
  await tap(dialog(page), "Something else…");
  await tap(dialog(page), /^Change team/);
  await choose(page, /^Scavengers/);
  await sees(dialog(page), "Ada is on team Scavengers");
  await confirm(page, "Change the team");
  await confirm(page, "Close");

  await tile(page, "Bo").click();
  await tap(dialog(page), "Something else…");
  await tap(dialog(page), /^Withdraw The player/);
  await confirm(page, "Withdraw");
  await confirm(page, "Close");
  await end(day);
  await close(day);
}

async function thirdMission(day) {
  const { page, daemon } = day;
  await sameAgain(day, "Mission 2", () => page.getByLabel("Prepared mission").selectOption("The Water Tower"));
  await sees(page, "Bo was withdrawn from Mission 2");
  await tap(page, "Put this away");
  await start(day);
  await scoreOf(page).toContain("Scavengers 0");
  await daemon.send({ type: "hit", target: "Cy", points: 3 }, { type: "aid.start", medic: "Doc", patient: "Cy" });
  await tap(page, "End");
  await sees(dialog(page), /The end comes \d+ seconds before Doc's first aid would save Cy/);
  await expectAccessible(page);
  await confirm(page, "Cancel");
  await daemon.send({ type: "hits.restore", character: "Cy", hits: 3, reason: "No time" });
  await end(day);
  await close(day);
}

async function fromPaper({ page }) {
  await page.getByRole("link", { name: "Next mission" }).click();
  await page.getByLabel("Mission name").fill("The Rainy Day");
  await page.getByRole("radio", { name: "Played on paper" }).check();
  await page.getByLabel("The day it was played").fill("2026-05-17");
  await expectAccessible(page);
  await tap(page, "Type it in");

  await tap(page, "Add a line");
  await dialog(page).getByLabel("Character").selectOption("Dot");
  for (const _ of [1, 2, 3]) await tap(dialog(page), "Hits taken: more");
  await dialog(page).getByLabel("Down at").fill("20:00");
  await sees(dialog(page), "Say when they were stable, or when they died.");
  await dialog(page).getByLabel("Stable at").fill("23:10");
  await choose(page, /^Revolver/, "checkbox");
  await sees(dialog(page), "Dot is in the mission: stable");
  await expectAccessible(page);
  await confirm(page, "Save the line");
  await tap(page, "Add a line");
  await dialog(page).getByLabel("Character").selectOption("Doc");
  await confirm(page, "Save the line");
  await sees(page, "down at 20:00 · stable at 23:10");
  await expectAccessible(page);
  await tap(page, "That is every line");
  await dialog(page).getByLabel("Ended at").fill("45:00");
  await confirm(page, "Go on to the cards");

  await toTable(page, "Dot");
  await tap(page, "Draw: Revolver, ammo check");
  for (const [card, next] of [
    ["J", "Next check"],
    ["K", "Done"],
  ]) {
    await tapIn(page, [card, "clubs"]);
    await tap(dialog(page), "Confirm 1 card");
    await tap(dialog(page), next);
  }
  await tap(page, "Heal Dot");
  await tap(dialog(page), /^Enter 1 card/);
  await tapIn(page, ["Q", "hearts"]);
  await tap(dialog(page), "Confirm 1 card");
  await confirm(page, "Done");
  await tap(page, "Done. Next: Doc");
  await page.getByRole("heading", { name: "Doc", level: 1 }).waitFor();
  await tap(page, "Done");
  await sees(section(page, "Players"), "2 of 2 done");
  await tap(page, "Close the mission");
  await confirm(page, "Close it");
  await sees(page, "The Rainy Day is closed");
}

test("thirty players and six crew play three missions back to back, and a fourth is typed in from paper", async () => {
  const daemon = await startDaemon();
  const gear = (name) => (name === "Doc" ? [] : name === "Zed" ? ["revolver", "first-aid-kit"] : ["revolver"]);
  await daemon.send(
    ...NAMES.map((name) => ({
      type: "character.create",
      name,
      gear: gear(name),
      skills: { medical: +(name === "Doc") },
    })),
  );
  const [post, ...helmets] = await Promise.all(
    ["post", "c1", "c2", "c3", "c4", "c5", "c6"].map((id) => daemon.helmet(id)),
  );
  const page = await (await openBrowser(daemon)).pair("referee", "Ruth", { viewport: { width: 390, height: 780 } });
  const day = { daemon, page, post, helmets };
  for (const part of [atHome, firstMission, secondMission, thirdMission, fromPaper]) await part(day);

  expect(await daemon.character("Dot")).toMatchObject({ hits: 2, gear: [{ condition: "broken", packs: 1 }] });
  expect((await daemon.character("Mara")).gear.map(({ item }) => item)).toEqual([
    "revolver",
    "revolver",
    "first-aid-kit",
  ]);
  expect(await daemon.api("/api/missions/4")).toMatchObject({ date: "2026-05-17", duration: 2700, paper: true });
  await page.goto("/campaign/missions/1");
  await sees(page, "Bring the prisoner home alive.");
  await expectAccessible(page);
}, 600_000);

test("a check-in that is opened before last time's teams have arrived still offers the player's own", async () => {
  const daemon = await startDaemon();
  await daemon.send(
    { type: "character.create", name: "Doc" },
    { type: "mission.create", name: "First" },
    { type: "mission.join", character: "Doc", team: "Green" },
    ...["start", "end", "close"].map((step) => ({ type: `mission.${step}`, force: true })),
    { type: "mission.create", name: "Second" },
  );
  const page = await (await openBrowser(daemon)).pair();
  let answer: () => void;
  const answered = new Promise<void>((resolve) => (answer = resolve));
  await page.route("**/api/missions/1", (request) => answered.then(() => request.continue()));
  await page.goto("/check-in");
  await tap(section(page, "Still to come"), /^Doc/);
  await dialog(page).getByRole("radio", { name: "No team", checked: true }).waitFor();
  answer();
  await dialog(page).getByRole("radio", { name: "Green", checked: true }).waitFor();
  await confirm(page, /^Check in/);
  await expect.poll(async () => (await daemon.state()).mission.participants[0]?.team).toBe("Green");
});
