import { expect, test } from "vitest";
import { openBrowser } from "../support/browser.ts";
import { aftermath, scratchFile, startDaemon } from "../support/daemon.ts";
import { relayTo } from "../support/relay.ts";
import { close, create, end, hit, join } from "../support/script.ts";
import { databaseOf, sql } from "../support/site.ts";
import { fingerOn, TOUCH } from "./finger.ts";
import { allHaveReported, button, dialog, hitsLeft, isLive, isLost, sees, tile } from "./steps.ts";

const OFF_SECONDS = 120;
const NAMES = ["Mara", "Ike", "Voss"];
const CHECKED_IN = [{ type: "mission.create", name: "Raid" }, ...NAMES.flatMap((name) => [create(name), join(name)])];
const CLEAN_RUN = [
  ...CHECKED_IN,
  { type: "mission.start" },
  hit("Mara", 5),
  { type: "mission.pause", at: 10 },
  hit("Ike"),
  { type: "mission.resume" },
  hit("Mara", 15),
  hit("Voss", 140),
  hit("Voss", 145),
  end(150),
  close,
];

/** Taps everything twice, on the same spot. */
async function coldHandsOn(page) {
  const finger = await fingerOn(page);
  async function tap(target) {
    await finger.tap(typeof target === "string" ? button(page, target) : target);
    await finger.again();
  }
  return {
    tap,
    async hit(name) {
      await tap(tile(page, name));
      await tap(button(dialog(page), /^Hit now/));
      await page.getByRole("dialog").waitFor({ state: "hidden" });
    },
  };
}

/** A locked phone's time of day goes on while its page stands still. */
const sleeps = (page, ms: number) =>
  page.evaluate(`for (const hidden of [true, false]) {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    const { now } = Date;
    if (hidden) Date.now = () => now() + ${Math.round(ms)};
  }`);

const outcome = ({ mission, characters }) => ({
  phase: mission.phase,
  held: mission.held,
  characters: characters.map(({ name, status, hits, hitsTaken }) => ({ name, status, hits, hitsTaken })),
  events: mission.feed
    .filter(({ type }) => type !== "reboot" && type !== "gap")
    .map(({ text, verdict }) => `${text} ${verdict ?? ""}`)
    .sort(),
});

test("12 tabs, two minutes out of range across a pause and a reboot, and double taps end as a clean run does", {
  timeout: 400_000,
}, async () => {
  const daemon = await startDaemon();
  await daemon.send(...CHECKED_IN);
  const mission = async () => (await daemon.state()).mission;
  const reaches = (phase) => expect.poll(async () => (await mission()).phase).toBe(phase);
  const [browser, wifi] = [await openBrowser(daemon), await relayTo(daemon.httpPort)];
  const ruthsPage = await browser.pair("referee", "Ruth", TOUCH);
  const samsPage = await browser.pair("referee", "Sam", { ...TOUCH, port: wifi.port });
  for (let tabs = 1; tabs < 12; tabs++) {
    const tab = await ruthsPage.context().newPage();
    await tab.goto("/more");
    await isLive(tab);
  }
  await ruthsPage.bringToFront();
  const [ruth, sam] = [await coldHandsOn(ruthsPage), await coldHandsOn(samsPage)];

  await ruth.tap("Start mission");
  await ruth.tap("Start now");
  await reaches("running");
  await sam.tap(samsPage.getByRole("link", { name: "Board", exact: true }));
  await hitsLeft(samsPage, "Mara", 3);
  await expect
    .poll(() => sql(databaseOf(daemon.data), (db) => db.prepare("SELECT * FROM phones").all()))
    .toHaveLength(2);

  wifi.loseAll();
  await isLost(samsPage);
  /** Between which times on the mission clock each of Sam's hits on Mara was tapped. */
  const tapped = [];
  async function samHitsMara() {
    const from = (await mission()).clock;
    await sam.hit("Mara");
    tapped.push([from, (await mission()).clock]);
  }
  await samHitsMara();
  await ruth.tap("Pause");
  await reaches("paused");
  await sam.hit("Ike");
  await ruth.tap("Resume");
  await reaches("running");
  await samHitsMara();

  // The Pi's clock loses some seconds to the restart, and Sam's phone sleeps through the rest of the two minutes.
  const lag = async () => Date.now() - (await mission()).clock * 1000;
  const lagBefore = await lag();
  await daemon.kill();
  sql(databaseOf(daemon.data), (db) => db.exec("UPDATE clock SET boot = 'the boot before'"));
  await daemon.start();
  await sleeps(samsPage, OFF_SECONDS * 1000 - ((await lag()) - lagBefore));
  await sam.hit("Voss");
  await sees(samsPage, "4 waiting");

  await isLive(ruthsPage);
  await ruth.tap("End");
  await ruth.tap("End the mission");
  await sees(dialog(ruthsPage), "Sam's phone is out of touch");
  await ruth.tap(button(dialog(ruthsPage), "Cancel"));
  // The End dialog has closed by itself if the answer was slow.
  if (await ruthsPage.getByRole("dialog").isVisible()) await ruth.tap("Cancel");

  wifi.mend();
  await isLive(samsPage);
  await ruth.tap("Answer");
  await button(ruthsPage, "Minutes: more").press("Enter");
  await ruth.tap("Put the clock right");
  await hitsLeft(ruthsPage, "Voss", 2);
  await ruth.hit("Voss");
  await hitsLeft(samsPage, "Voss", 1);
  await ruth.tap("End");
  await ruth.tap("End the mission");
  await allHaveReported(daemon);
  await ruth.tap("Close the mission");
  await ruth.tap(button(dialog(ruthsPage), /^Close ./));
  await reaches("closed");

  const clean = await aftermath("replay", scratchFile("clean.jsonl", CLEAN_RUN), "--json");
  expect(outcome(await daemon.state())).toEqual(outcome(JSON.parse(clean.stdout)));
  const times = (await daemon.api("/api/story?name=Mara")).filter(({ type }) => type === "hit").map(({ at }) => at);
  for (const [place, [from, to]] of tapped.entries()) {
    expect(times[place]).toBeGreaterThan(from - 1);
    expect(times[place]).toBeLessThan(to + 2);
  }
  for (const page of [ruthsPage, samsPage])
    await expect.poll(() => page.getByText(/waiting$|^Not done/).allTextContents()).toEqual([]);
});
