import { expect, test } from "vitest";
import { LATE_MS } from "../../src/rules/timeline/holds.ts";
import { expectAccessible, openBrowser, SIZES } from "../support/browser.ts";
import { startDaemon } from "../support/daemon.ts";
import { relayTo } from "../support/relay.ts";
import { outlast, outlastEcho } from "../support/time.ts";
import {
  button,
  confirm,
  dialog,
  goTo,
  hitByHand,
  hitsLeft,
  isLive,
  isLost,
  openHeld,
  section,
  sees,
  somethingElse,
  tap,
  tile,
  toTable,
} from "./steps.ts";

/** The club's kit, switched on. From here on people touch only screens, and helmets only feel hits. */
async function arriveAtTheField() {
  const daemon = await startDaemon();
  const [ravine, farWifi] = [await relayTo(daemon.mqttPort), await relayTo(daemon.httpPort)];
  const helmets = {
    mara: await daemon.helmet("h01"),
    doc: await daemon.helmet("h02", { battery: 12 }),
    voss: await daemon.helmet("h03", { url: `mqtt://127.0.0.1:${ravine.port}` }),
    spare: await daemon.helmet("h04"),
  };
  return { daemon, ravine, farWifi, helmets, browser: await openBrowser(daemon) };
}

async function pairEveryone({ daemon, browser, farWifi }) {
  async function pair(code, name, options = {}) {
    const page = await browser.device(options);
    await page.goto(`/pair#${code}`);
    await page.getByLabel("Your name").fill(name);
    await tap(page, "Pair");
    await isLive(page);
    return page;
  }
  await expect.poll(() => daemon.output.stdout).toMatch(/\/pair#\S+\n/);
  const ruth = await pair(/\/pair#(\S+)/.exec(daemon.output.stdout)[1], "Ruth");
  await goTo(ruth, "More");
  await ruth.getByRole("main").getByRole("link", { name: "Pairing" }).click();
  async function invite(role, name, options) {
    await tap(ruth, new RegExp(`^Invite a ${role}`));
    const page = await pair(await dialog(ruth).locator("code").innerText(), name, options);
    await dialog(ruth).waitFor({ state: "hidden" });
    return page;
  }
  return {
    ruth,
    sam: await invite("referee", "Sam", { port: farWifi.port }),
    max: await invite("marshal", "Max", { viewport: SIZES.tablet }),
    tent: await invite("display", "The tent", { viewport: SIZES.tv }),
  };
}

async function checkIn({ ruth, max, helmets }) {
  await goTo(ruth, "Check-in");
  await expectAccessible(ruth);
  await ruth.getByLabel("Mission name").fill("The Water Tower");
  await tap(ruth, "Open check-in");

  async function newcomer(name, team, helmet, equip = async () => {}) {
    await max.getByLabel("Who is next?").fill(name);
    await tap(max, "New character");
    await equip();
    await confirm(max, /^Create/);
    await dialog(max).getByRole("radio", { name: team }).check();
    helmet?.hit();
    if (helmet) await sees(dialog(max), `Helmet ${helmet.id}`);
    if (name === "Mara") {
      await sees(dialog(max), "Hardened leather needs");
      await expectAccessible(max);
    }
    await confirm(max, helmet ? "Check in" : "Check in, no helmet");
  }
  await newcomer("Mara", "Red", helmets.mara, async () => {
    await dialog(max).getByLabel("Weapon", { exact: true }).selectOption("revolver");
    await dialog(max).getByText("Armour, kits and repair skills").click();
    await dialog(max).getByRole("checkbox", { name: "Hardened leather" }).check();
    await expectAccessible(max);
  });
  await newcomer("Doc", "Red", helmets.doc, () =>
    dialog(max).getByRole("group", { name: "Medical" }).getByRole("radio", { name: "1" }).check(),
  );
  await newcomer("Voss", "Blue", helmets.voss);
  await newcomer("Ike", "Blue");
  await tap(max, "Add crew");
  await confirm(max, "Add 1");
  await confirm(max, "Done");

  await sees(section(ruth, "Test shots"), "Helmet h03 works, and Voss has it");
  expect(await section(ruth, "Test shots").innerText()).not.toContain("Nobody has");
  helmets.voss.hit("h01");
  await sees(section(ruth, "Test shots"), "Mara hits Voss");
  expect(await button(max, "Start mission").count()).toBe(0);
  await expectAccessible(ruth);
  await tap(ruth, "Start mission");
  await sees(dialog(ruth), "Doc, Voss and Ike have no usable weapon.");
  await confirm(ruth, "Start now");
  await sees(dialog(ruth), "Doc's helmet h02 has a low battery (12%).");
  await expectAccessible(ruth);
  await confirm(ruth, "Start anyway");
  await hitsLeft(ruth, "Voss", 3);
}

async function volley(helmet, shooter, count) {
  for (let shot = 0; shot < count; shot++) {
    await outlastEcho();
    helmet.hit(shooter);
  }
}

async function maraDiesAndLives({ ruth, sam, tent, helmets }) {
  await goTo(sam, "Board");
  await volley(helmets.mara, "h03", 4);
  await tap(section(ruth, "Needs you"), /^Mara.*Needs a medic/);
  await expectAccessible(ruth);
  await confirm(ruth, "First aid by Doc");
  await sees(section(sam, "Needs you"), "Doc is with them");
  await volley(helmets.doc, "h01", 1);
  await sees(section(sam, "Needs you"), "Foul: Mara fired while down");
  await expectAccessible(sam);
  await tap(sam, "Seen: foul by Mara");
  expect(await tent.getByRole("main").innerText()).not.toContain("Mara");

  await volley(helmets.mara, "h03", 1);
  await sees(tent, "Mara");
  await expectAccessible(tent);
  await tile(ruth, "Mara").click();
  await tap(dialog(ruth).getByRole("listitem").filter({ hasText: "hit on 0 hits: dead" }), /^Take back/);
  await sees(dialog(ruth), "Mara lives");
  await dialog(ruth).getByLabel("Why?").fill("A reflection");
  await expectAccessible(ruth);
  await confirm(ruth, "Take back");
  await sees(dialog(ruth), "taken back by Ruth: A reflection");
  await confirm(ruth, "Close");
  await sees(tent, "Nobody is walking back.");
}

async function vossGoesOutOfRange({ ruth, sam, ravine, helmets }) {
  ravine.loseAll();
  helmets.voss.hit("h02");
  await hitByHand(ruth, "Voss");
  await hitsLeft(sam, "Voss", 2);
  await outlast(LATE_MS);
  ravine.mend();
  await openHeld(sam);
  await tap(dialog(sam), "Ignore: Doc hits Voss");
  await confirm(sam, "Ignore");
  await confirm(sam, "Done");
  await sees(section(ruth, "Feed"), "Ignored: Doc hits Voss");
  await hitsLeft(ruth, "Voss", 2);
}

async function samLosesTheWifi({ ruth, sam, farWifi }) {
  farWifi.loseAll();
  await isLost(sam);
  await hitByHand(sam, "Ike");
  await hitByHand(ruth, "Raider 1");
  await button(sam, "1 waiting").waitFor();
  await expectAccessible(sam);
  farWifi.mend();
  await hitsLeft(sam, "Raider 1", 2);
  await hitsLeft(ruth, "Ike", 2);
}

async function theDaemonRestarts({ daemon, ruth, sam, max, tent, helmets }) {
  await daemon.kill();
  await Promise.all([ruth, sam, max, tent].map(isLost));
  await volley(helmets.voss, "h02", 3);
  await daemon.start();
  await Promise.all([ruth, sam, max, tent].map(isLive));
}

async function vossWalksBack({ ruth, max, tent }) {
  await sees(section(tent, "Dead and walking back"), "Voss");
  await goTo(max, "Base camp");
  await sees(max, "Take helmet h03");
  await expectAccessible(max);
  await tap(max, "Voss has arrived");
  await sees(section(tent, "Back"), "Voss");
  await tile(ruth, "Voss").click();
  await sees(dialog(ruth), "Back at camp");
  await confirm(ruth, "Close");
}

async function pauseAndSwap({ ruth, sam, helmets }) {
  await tap(sam, "Pause");
  await sees(ruth, "The clock has stopped");
  await expectAccessible(ruth);
  helmets.doc.hit();
  await sees(section(ruth, "Feed"), "not scored: during a safety pause");
  await tile(ruth, "Doc").click();
  await somethingElse(ruth, "Swap helmet");
  await sees(dialog(ruth), "Shoot the helmet");
  helmets.spare.hit();
  await confirm(ruth, "Give h04");
  await confirm(ruth, "Close");
  await tap(ruth, "Resume");
  await button(ruth, "Resume").waitFor({ state: "hidden" });
  await volley(helmets.spare, undefined, 1);
  await hitsLeft(sam, "Doc", 1);
}

async function theEnd({ ruth, max, tent }) {
  // Whether or not two minutes have passed on this machine, this leaves Mara without first aid.
  await tile(ruth, "Mara").click();
  await tap(dialog(ruth), "Take back: Doc starts first aid on Mara");
  await confirm(ruth, "Take back");
  await confirm(ruth, "Close");
  await tap(ruth, "End");
  await sees(dialog(ruth), "Mara dies");
  await expectAccessible(ruth);
  await confirm(ruth, "End the mission");
  await sees(ruth, "4 of 5 still out");

  await sees(section(tent, "Head count"), "1 of 5 back");
  await expectAccessible(tent);
  await expectAccessible(max);
  for (const name of ["Mara", "Doc", "Ike", "Raider 1"]) await tap(section(max, "Head count"), new RegExp(`^${name}`));
  await sees(tent, "Everyone is back.");
}

async function theTable({ ruth, max }) {
  await goTo(max, "Aftermath");
  await sees(max, "all 5 are back");
  await max.getByText("Hits may still be on their way").waitFor({ state: "hidden" });
  await expectAccessible(ruth);
  expect(await button(max, "Close the mission").isDisabled()).toBe(true);
  await tap(max, "Draw all");
  await confirm(max, "Draw them all");
  await sees(dialog(max), "3 checks drawn");
  await confirm(max, "Done");

  await toTable(max, "Ike");
  await tap(max, "Heal Ike");
  await dialog(max).getByLabel("Use real cards").check();
  await expectAccessible(max);
  await tap(dialog(max), /^Enter 1 card/);
  await dialog(max).getByRole("radio", { name: "K" }).check();
  await tap(dialog(max), /hearts/i);
  await tap(dialog(max), "Confirm 1 card");
  await confirm(max, "Done");

  await goTo(max, "Aftermath");
  await tap(max, "Close the mission");
  await confirm(max, "Close it");
  await sees(ruth, "The Water Tower is closed");
  await expectAccessible(ruth);
}

test("a club plays a whole game day through the screens alone", async () => {
  const field = await arriveAtTheField();
  const day = { ...field, ...(await pairEveryone(field)) };
  await checkIn(day);
  await maraDiesAndLives(day);
  await vossGoesOutOfRange(day);
  await samLosesTheWifi(day);
  await theDaemonRestarts(day);
  await vossWalksBack(day);
  await pauseAndSwap(day);
  await theEnd(day);
  await theTable(day);

  const { ruth, daemon } = day;
  await ruth.getByRole("link", { name: "Next mission" }).click();
  await tap(ruth, "Open check-in");
  await tap(section(ruth, "Still to come"), /^Doc 1 of 3 hits/);
  await dialog(ruth).getByRole("radio", { name: "Red", checked: true }).waitFor();

  expect((await daemon.state()).characters.map(({ name, status, hits }) => [name, status, hits])).toEqual([
    ["Mara", "dead", 0],
    ["Doc", "up", 1],
    ["Voss", "dead", 0],
    ["Ike", "up", 3],
  ]);
  const { participants } = await daemon.api("/api/missions/1");
  expect(participants.map(({ hitsTaken }) => hitsTaken)).toEqual([4, 2, 4, 1, 1]);
}, 600_000);
