import { connectAsync } from "mqtt";
import { expect, onTestFinished, test } from "vitest";
import { topicOf } from "../../src/devices/native/messages.ts";
import { connectHelmet } from "../../src/simulator/mqtt-helmet.ts";
import { expectAccessible, openBrowser } from "../support/browser.ts";
import { startDaemon } from "../support/daemon.ts";
import { outlastEcho, untilClockShows } from "../support/time.ts";
import {
  button,
  confirm,
  dialog,
  goTo,
  hitsLeft,
  openHeld,
  powerCut,
  section,
  sees,
  tap,
  tile,
  underWay,
} from "./steps.ts";

const missionOf = async (daemon) => (await daemon.state()).mission;
const heldCount = (daemon) => expect.poll(async () => (await missionOf(daemon)).heldCount);
const topOf = async (place) => (await place.boundingBox()).y;

/** Gives a function that sends hits as a helmet does that kept them through a restart, and cannot time them. */
async function forgetful(daemon, id) {
  const { username, password } = await daemon.api("/api/helmets", { id });
  const client = await connectAsync(daemon.mqttUrl, { username, password, reconnectPeriod: 0 });
  onTestFinished(() => client.endAsync(true));
  let [seq, stored] = [0, 0];
  client.on("message", (_topic, ack) => (stored = JSON.parse(String(ack)).seq));
  await client.subscribeAsync(topicOf(id, "ack"));
  return async (count) => {
    for (let sent = 0; sent < count; sent++) {
      const hit = { type: "hit", boot: 5, seq: ++seq, t: seq * 1000 };
      await client.publishAsync(topicOf(id, "event"), JSON.stringify(hit), { qos: 1 });
      // Two hits that the daemon reads together would be one shot and its echo.
      await expect.poll(() => stored).toBe(seq);
      await outlastEcho();
    }
  };
}

test("two helmets under one id are named at check-in, at the start, on the board and in the helmet list", async () => {
  const daemon = await startDaemon();
  const login = await daemon.api("/api/helmets", { id: "h1" });
  const connect = () => connectHelmet({ url: daemon.mqttUrl, helmet: "h1", ...login, beatMs: 500 });
  const [own, spare] = [await connect(), await connect()];
  onTestFinished(async () => void (await Promise.all([own.stop(), spare.stop()])));
  await daemon.send(
    { type: "character.create", name: "Mara", gear: ["revolver"] },
    { type: "mission.create", name: "Raid" },
  );
  const page = await (await openBrowser(daemon)).pair();
  await goTo(page, "Check-in");
  await tap(section(page, "Still to come"), /^Mara/);
  own.hit("4");
  await sees(dialog(page), "Two helmets are sending as h1. Switch the other one off");
  await expectAccessible(page);
  await confirm(page, "Check in");
  await sees(section(page, "Checked in"), "Two helmets");
  await tap(page, "Start mission");
  await sees(dialog(page), "Two helmets are sending as h1, which Mara has");
  await confirm(page, "Start anyway");

  await sees(tile(page, "Mara"), "Two helmets");
  await sees(section(page, "Needs you"), "Switch the other one off, or swap helmets for Mara.");
  spare.hit();
  await openHeld(page);
  await sees(dialog(page), "two helmets share this id");
  await expectAccessible(page);
  await page.goto("/devices");
  await sees(page.getByRole("listitem", { name: "h1" }), "Two helmets are sending as h1");
  await expectAccessible(page);
});

test("a revoked helmet is called revoked, and never silent", async () => {
  const daemon = await startDaemon();
  await daemon.helmet("h1");
  await underWay(daemon, { Mara: { helmet: "h1" } });
  await daemon.request("/api/helmets/h1", { method: "DELETE" });
  const page = await (await openBrowser(daemon)).pair();
  await sees(tile(page, "Mara"), "Revoked");
  await sees(section(page, "Needs you"), "1 revoked helmet");
  await expectAccessible(page);
  await tile(page, "Mara").click();
  await sees(dialog(page), "h1 is revoked, so none of its hits arrive");
  expect(await page.locator("body").innerText()).not.toMatch(/silent|last heard/i);
  await page.goto("/devices");
  await sees(page.getByRole("listitem", { name: "h1" }), "h1 is revoked");
  await expectAccessible(page);
});

/** Runs in the page. The second tap comes as soon as the next ricochet has taken the row, however slow the machine. */
async function tapCountTwice(needs: Element) {
  const count = () => needs.querySelector<HTMLElement>(".ricochet button[aria-label^=Count]");
  const first = count();
  first.click();
  while (first.isConnected) await new Promise(requestAnimationFrame);
  count().click();
}

test("a ricochet is counted with one tap and undone, moves no tile, and leaves the board by itself", async () => {
  const daemon = await startDaemon();
  const helmet = await daemon.helmet("h1");
  await underWay(daemon, { Mara: { helmet: "h1" } });
  const browser = await openBrowser(daemon);
  const [page, marshal] = [await browser.pair(), await browser.pair("marshal")];
  const needs = section(page, "Needs you");
  await sees(needs, "Nobody needs you just now");
  const top = await topOf(tile(page, "Mara"));
  for (const more of ["Own gun", "1 more", "2 more"]) {
    helmet.hit("h1");
    await sees(needs, more);
    await outlastEcho();
  }
  expect(await topOf(tile(page, "Mara"))).toBe(top);
  await sees(section(marshal, "Needs you"), "Ricochet: Mara");
  expect(await button(marshal, /^Count/).count()).toBe(0);
  await tap(marshal, "Seen: ricochets");
  await sees(marshal, "Nobody needs you just now");
  await expectAccessible(page);

  await button(needs, /^Count/).click({ trial: true });
  await needs.evaluate(tapCountTwice);
  await hitsLeft(page, "Mara", 2);
  await tap(page, "Take back");
  await hitsLeft(page, "Mara", 3);

  await tile(page, "Mara").click();
  const counts = button(section(page, "Timeline"), "Count: Mara is hit by their own gun");
  await counts.first().click();
  await expect.poll(() => counts.count()).toBe(1);
  await expectAccessible(page);
  await confirm(page, "Close");
  await hitsLeft(page, "Mara", 2);

  await helmet.stop();
  await powerCut(daemon);
  await daemon.send({ type: "mission.gap", seconds: 61 });
  await sees(page.getByRole("timer"), /^1:/);
  await needs.getByText("Ricochet").waitFor({ state: "hidden" });

  await daemon.send(
    { type: "mission.end", force: true },
    { type: "checks.draw", force: true },
    { type: "mission.close", force: true },
  );
  await page.goto("/campaign/missions/1");
  await page.getByText("House rules in force").click();
  await sees(page, "A hit from your own gun is a ricochet, and does nothing unless a referee counts it.");
  await expectAccessible(page);
  await tap(section(page, "Ricochets"), /^Count/);
  await sees(dialog(page), "Mara is on 1 of 3 hits");
  await dialog(page).getByLabel("Why?").fill("It was Voss, with her gun");
  await confirm(page, "Count");
  await section(page, "Ricochets").waitFor({ state: "hidden" });
});

test("a report that two missions could have says so, and is decided in the one that is looked at", async () => {
  const daemon = await startDaemon();
  const hitsFrom = await forgetful(daemon, "h1");
  await underWay(daemon, { Mara: { helmet: "h1" } });
  await daemon.send(
    { type: "mission.end", force: true },
    { type: "mission.close", force: true },
    { type: "mission.create", name: "Second Raid" },
    { type: "mission.join", character: "Mara", helmet: "h1" },
    { type: "mission.start", force: true },
  );
  await hitsFrom(2);
  const page = await (await openBrowser(daemon)).pair();
  const heldIn = async (id) => (await daemon.api(`/api/missions/${id}/board`)).heldCount;
  await openHeld(page);
  await sees(dialog(page), "Also held on Raid.");

  await page.goto("/campaign/missions/1");
  const held = section(page, "Held reports");
  await sees(held, "Also held on Second Raid.");
  await expectAccessible(page);
  await held.getByText("One by one").click();
  await button(held, /^Ignore: /)
    .first()
    .click();
  await dialog(page).getByLabel("Why?").fill("It was in the second");
  await confirm(page, "Ignore");
  expect([await heldIn(1), await heldIn(2)]).toEqual([1, 2]);
  await held.getByText("One by one").waitFor({ state: "hidden" });
  await tap(held, /^Count: /);
  await dialog(page)
    .getByRole("radio", { name: /as guessed/ })
    .waitFor();
  await dialog(page).getByLabel("Why?").fill("She remembers it");
  await confirm(page, "Count");
  expect([await heldIn(1), await heldIn(2)]).toEqual([0, 1]);
});

test("forty held reports take one row, and are settled by player, by reason or singly", async () => {
  const daemon = await startDaemon();
  const names = ["Mara", "Voss", "Ike", "Doc"];
  const senders = await Promise.all(names.map((_, place) => forgetful(daemon, `h${place}`)));
  await underWay(daemon, Object.fromEntries(names.map((name, place) => [name, { helmet: `h${place}` }])));
  await Promise.all(senders.map((send) => send(10)));
  await heldCount(daemon).toBe(40);
  const browser = await openBrowser(daemon);
  const [page, marshal] = [await browser.pair(), await browser.pair("marshal")];
  await sees(section(page, "Needs you"), "40 held reports");
  expect(await topOf(tile(page, "Doc"))).toBeLessThan(500);
  await expectAccessible(page);
  await tap(marshal, "Open 40 held reports");
  await sees(dialog(marshal), "Mara: 10 hits");
  expect(await button(marshal, /^(Count|Ignore)/).count()).toBe(0);

  await tap(page, "Decide 40 held reports");
  const ike = dialog(page).getByRole("listitem").filter({ hasText: "Ike: " });
  await ike.getByText("One by one").click();
  await expectAccessible(page);
  await button(ike, "Count: Ike is hit").first().click();
  await confirm(page, "Count");
  await tap(dialog(page), /^Count all 10: Mara/);
  await sees(dialog(page), "Mara dies");
  await expectAccessible(page);

  // Another referee dismisses one of them while the question is open.
  const { event } = (await missionOf(daemon)).held.find(({ to }) => to === "Mara");
  await daemon.send({ type: "held.dismiss", event });
  await sees(dialog(page), "Left out: 1 report decided meanwhile.");
  await confirm(page, "Count all 9");
  await tap(dialog(page), /^Ignore all 29: 3 players/);
  await sees(dialog(page), "No wounds or gear change.");
  await confirm(page, "Ignore all 29");
  await sees(dialog(marshal), "Nothing is held");
  await confirm(page, "Done");
  await hitsLeft(page, "Ike", 2);
  await hitsLeft(page, "Voss", 3);
  await sees(tile(page, "Mara"), "dead");
});

test("held reports are settled together in the aftermath, and with a reason once the mission is closed", async () => {
  const daemon = await startDaemon();
  const [mara, voss] = [await forgetful(daemon, "h1"), await forgetful(daemon, "h2")];
  await underWay(daemon, { Mara: { helmet: "h1" }, Voss: { helmet: "h2" } });
  await Promise.all([mara(2), voss(3)]);
  await heldCount(daemon).toBe(5);
  await daemon.send({ type: "mission.end", force: true });
  const page = await (await openBrowser(daemon)).pair();
  await goTo(page, "Aftermath");
  await section(page, "Held reports").waitFor();
  await expectAccessible(page);
  await tap(section(page, "Held reports"), /^Ignore all 3: Voss/);
  const events = (await missionOf(daemon)).held.filter(({ to }) => to === "Voss").map(({ event }) => event);
  await daemon.send({ type: "held.dismiss", events });
  await sees(dialog(page), "This has been decided meanwhile.");
  expect(await button(dialog(page), "Ignore all 3").isDisabled()).toBe(true);
  await confirm(page, "Cancel");

  await daemon.send({ type: "mission.close", force: true }, { type: "mission.create", name: "Bridge" });
  await page.goto("/campaign/missions/1");
  await tap(section(page, "Held reports"), /^Count all 2: Mara/);
  await sees(dialog(page), "Mara is on 1 of 3 hits");
  await tap(dialog(page), "Count all 2");
  expect((await daemon.character("Mara")).hits).toBe(3);
  await dialog(page).getByLabel("Why?").fill("She says so");
  await expectAccessible(page);
  await confirm(page, "Count all 2");
  await section(page, "Held reports").waitFor({ state: "hidden" });
  await expect.poll(async () => (await daemon.character("Mara")).hits).toBe(1);
});

test("a referee overrules the helmets on how long the Pi was off, which a marshal is not offered", async () => {
  const daemon = await startDaemon();
  await daemon.helmet("h1", { beatMs: 500 });
  await underWay(daemon, { Mara: { helmet: "h1" } });
  const browser = await openBrowser(daemon);
  const [page, marshal] = [await browser.pair(), await browser.pair("marshal")];
  await tap(page, "Correct the mission…");
  await sees(dialog(page), "Add a player");
  expect(await dialog(page).innerText()).not.toContain("the Pi was off");
  await powerCut(daemon);
  await sees(dialog(page), "The helmets say that it was off for");
  await expectAccessible(page);
  await tap(dialog(page), /^The time that the Pi was off/);
  for (const _ of [1, 2]) await tap(dialog(page), "Minutes: more");
  await expectAccessible(page);
  await confirm(page, "Overrule the helmets");
  await sees(marshal.getByRole("timer"), /^2:/);
  await tap(marshal, "Correct the mission…");
  await sees(dialog(marshal), "Add a player");
  expect(await dialog(marshal).innerText()).not.toContain("the Pi was off");
  await daemon.send({ type: "mission.end", force: true });
  await tap(page, "Correct the mission…");
  await sees(dialog(page), "A referee overruled the helmets: it was off for 2 minutes");
});

test("after two restarts the question is for the total, and a hit between them is counted at a time that is given", async () => {
  const daemon = await startDaemon();
  await underWay(daemon, { Mara: {} });
  await powerCut(daemon);
  await daemon.send({ type: "hit", target: "Mara" });
  await powerCut(daemon);
  const page = await (await openBrowser(daemon)).pair();
  const needs = section(page, "Needs you");
  await sees(needs, "The Pi restarted twice");
  await sees(needs, "How long was it off in all?");
  await tap(page, "Answer");
  await sees(dialog(page), "It went off twice. Add up those times.");
  await confirm(page, "Put the clock right");

  const bottomOf = (place) => place.evaluate((element) => element.getBoundingClientRect().bottom);
  await expect
    .poll(async () => (await bottomOf(needs)) - (await bottomOf(button(needs, /^Decide/))))
    .toBeGreaterThan(0);
  await openHeld(page);
  await tap(dialog(page), /^Count/);
  await dialog(page).getByLabel("Or by the mission clock").fill("0:45");
  await expectAccessible(page);
  await confirm(page, "Count");
  expect((await daemon.api("/api/story?name=Mara")).find(({ type }) => type === "hit")).toMatchObject({
    at: 45,
    verdict: "scored",
  });
});

test("the aftermath asks how long the Pi was off", async () => {
  const daemon = await startDaemon();
  const login = await daemon.api("/api/helmets", { id: "h1" });
  await underWay(daemon, { Mara: { helmet: "h1" } });
  await untilClockShows(daemon, 3);
  await daemon.send({ type: "mission.end", force: true });
  await powerCut(daemon);
  // The hit is older than the restart, so it may be from either side of the end.
  const client = await connectAsync(daemon.mqttUrl, { ...login, reconnectPeriod: 0 });
  onTestFinished(() => client.endAsync(true));
  const hit = { type: "hit", boot: 2, seq: 1, t: 1000, now: 60_000 };
  await client.publishAsync(topicOf("h1", "event"), JSON.stringify(hit), { qos: 1 });
  await heldCount(daemon).toBe(1);
  const page = await (await openBrowser(daemon)).pair();
  await goTo(page, "Aftermath");
  await sees(page, "How long was it off? The results may depend on it.");
  await expectAccessible(page);
  await tap(page, "Answer");
  await tap(dialog(page), "Minutes: more");
  await confirm(page, "Put the clock right");
  // The answer puts the hit after the end, but a guess is not enough to drop it.
  await sees(section(page, "Held reports"), "the time is a guess");
  await button(page, "Answer").waitFor({ state: "hidden" });
});

test("check-in knows a helmet and a team in any letter case", async () => {
  const daemon = await startDaemon();
  await daemon.helmet("h09");
  await daemon.send(
    ...["Mara", "Ike"].map((name) => ({ type: "character.create", name })),
    { type: "mission.create", name: "Raid" },
    { type: "mission.join", character: "Ike", helmet: "h09", team: "red" },
  );
  const page = await (await openBrowser(daemon)).pair("marshal");
  await tap(section(page, "Still to come"), /^Mara/);
  await tap(dialog(page), "Type the helmet's id");
  await dialog(page).getByLabel("Helmet id").fill("H09");
  await sees(dialog(page), "Ike has this one too.");
  expect(await dialog(page).innerText()).not.toContain("Not heard");
  await expect
    .poll(() =>
      dialog(page)
        .getByRole("radio", { name: /^(red|blue)/i })
        .count(),
    )
    .toBe(2);
});
