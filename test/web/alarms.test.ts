import { expect, test } from "vitest";
import { expectAccessible, openBrowser } from "../support/browser.ts";
import { startDaemon } from "../support/daemon.ts";
import { hits } from "../support/script.ts";
import { button, goTo, sees, tap, underWay } from "./steps.ts";

test("an overdue alarm names the player on every phone until one takes it, and goes when they are back", async () => {
  const daemon = await startDaemon({ config: { rules: { overdueMinutes: 0.01 } } });
  await underWay(daemon, { Mara: {}, Voss: {} });
  const browser = await openBrowser(daemon);
  const [ruth, max] = [await browser.pair("referee", "Ruth"), await browser.pair("marshal", "Max")];
  await goTo(ruth, "More");
  await daemon.send(...hits("Mara", undefined, undefined, undefined, undefined));
  const alarm = ruth.getByText("Mara is overdue, and nobody is looking yet.");
  await alarm.waitFor();
  const saidAloud = () => expect.poll(() => ruth.locator("[aria-live=assertive]").textContent());
  await saidAloud().toContain("Mara");
  await expectAccessible(ruth);

  await tap(max, "I will look");
  await alarm.waitFor({ state: "hidden" });
  await goTo(ruth, "Base camp");
  await sees(ruth, "Max is looking for Mara.");
  await tap(ruth, "Sound the alarm again");
  await alarm.waitFor();
  await daemon.send({ type: "camp.arrive", character: "Mara" });
  await alarm.waitFor({ state: "hidden" });
  await saidAloud().toBe("");
});

test("the screen stays awake while anybody is in the field, and the bell follows the speaker", async () => {
  const daemon = await startDaemon();
  await underWay(daemon, { Mara: {} });
  const page = await (await openBrowser(daemon)).pair("referee", "Ruth", { playsVideo: true });
  await page.addInitScript(`
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () { return play.call((window.video = this)); };
    window.AudioContext = class extends AudioContext { constructor() { super(); window.speaker = this; } };
    navigator.audioSession = { type: "auto" };`);
  await page.reload();
  await tap(page, /^Alarms cannot sound/);
  await button(page, /^Alarms are on/).waitFor();
  expect(await page.evaluate("navigator.audioSession.type")).toBe("playback");
  await expect.poll(() => page.evaluate("!video.paused && video.readyState > 1")).toBe(true);

  // As after a stall of the page, in which the video has run to its end.
  await page.evaluate(`new Promise((ended) => {
    video.loop = false;
    video.addEventListener("timeupdate", (event) => event.stopImmediatePropagation(), true);
    video.addEventListener("ended", ended);
  })`);
  await expect.poll(() => page.evaluate("!video.paused")).toBe(true);

  // As iOS does for a call.
  await page.evaluate(`Object.defineProperty(speaker, "state", { value: "interrupted" }).onstatechange()`);
  await tap(page, /^Alarms cannot sound/);
  await tap(page, /^Alarms are on/);
  await button(page, /^Alarms are off/).waitFor();

  await daemon.send({ type: "mission.end", force: true }, { type: "camp.arrive", character: "Mara" });
  await expect.poll(() => page.evaluate("video.paused")).toBe(true);
});
