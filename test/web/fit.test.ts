import { expect, test } from "vitest";
import { openBrowser } from "../support/browser.ts";
import { startDaemon } from "../support/daemon.ts";
import { PARTY } from "../support/laffs-table.ts";
import { button, confirm, isLive, section, sees, tap, tile, underWay } from "./steps.ts";

test("a notice stays off the main button, wherever the page is scrolled to", async () => {
  const daemon = await startDaemon();
  await daemon.send({ type: "character.create", name: "Mara" });
  const page = await (await openBrowser(daemon)).pair();
  await page.goto("/campaign/new");
  await page.getByLabel("Character's name").fill("Mara");
  await tap(page, "Create");
  const gap = async () => {
    const [notice, main] = [await page.getByRole("alert").boundingBox(), await button(page, "Create").boundingBox()];
    return Math.max(main.y - notice.y - notice.height, notice.y - main.y - main.height);
  };
  for (const top of [0, 500, 100_000]) {
    await page.evaluate(`scrollTo(0, ${top})`);
    await expect.poll(gap).toBeGreaterThanOrEqual(0);
  }
});

test("a need that is too long for its row offers the rest", async () => {
  const daemon = await startDaemon({ config: { serial: [`/dev/serial/by-id/${"usb-adapter-".repeat(8)}`] } });
  await underWay(daemon, { Mara: {} });
  const page = await (await openBrowser(daemon)).pair();
  const need = section(page, "Needs you").locator(".grow");
  const hiddenPixels = () => need.evaluate(({ scrollHeight, clientHeight }) => scrollHeight - clientHeight);
  await sees(need, "is not there");
  expect(await hiddenPixels()).toBeGreaterThan(0);
  await tap(page, "Read all of it");
  await expect.poll(hiddenPixels).toBe(0);
});

test("a casualty's long name leaves room for what they need", async () => {
  const name = "Bartholomew Featherstonehaugh of the Northern Wastes";
  const daemon = await startDaemon();
  await underWay(daemon, { [name]: {} });
  await daemon.send(...Array(3).fill({ type: "hit", target: name }));
  const page = await (await openBrowser(daemon)).pair();
  const needs = section(page, "Needs you");
  const [row, need] = [await needs.boundingBox(), await needs.getByText("Needs a medic").boundingBox()];
  expect(need.y + need.height).toBeLessThanOrEqual(row.y + row.height);
});

/** Runs in the page. Names whatever sticks out of the screen, or out of the control that holds it. */
function overflowing() {
  const place = document.querySelector("dialog") ?? document.body;
  const width = document.documentElement.clientWidth;
  return [...place.querySelectorAll("*")]
    .filter((one) => one.checkVisibility() && !one.closest("svg, .for-readers, .under-way .heading > .grow"))
    .filter((one) => {
      const { left, right } = one.getBoundingClientRect();
      return left < -1 || right > width + 1 || (one.matches("a, button") && one.scrollWidth > one.clientWidth + 1);
    })
    .map((one) => `${one.tagName}.${one.className}: ${one.textContent.slice(0, 30)}`);
}

test("with text at twice the size, the screens and the day's dialogs fit a phone", async () => {
  const daemon = await startDaemon();
  await daemon.send(...PARTY, { type: "laffs.scene", characters: ["Max", "Pip"] });
  await daemon.send({ type: "character.create", name: "Latecomer", gear: ["revolver", "hardened-leather"] });
  await underWay(daemon, { Bartholomew: { helmet: "h01" }, Doc: { medical: 1 }, Voss: {} });
  await daemon.send({ type: "crew.add", count: 1 }, ...Array(3).fill({ type: "hit", target: "Bartholomew" }));
  await daemon.send(...Array(5).fill({ type: "hit", target: "Voss" }));
  const page = await (await openBrowser(daemon)).pair();
  const chromium = await page.context().newCDPSession(page);
  await chromium.send("Page.setFontSizes", { fontSizes: { standard: 32, fixed: 26 } });
  async function fits() {
    await page.getByText("Asking the Pi…").first().waitFor({ state: "hidden" });
    expect.soft(await page.evaluate(overflowing), page.url()).toEqual([]);
  }
  async function visit(path) {
    await page.goto(path);
    await isLive(page);
    await fits();
  }

  const paths = await page.locator("nav a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  for (const path of [...paths, "/campaign/new", "/campaign/characters/1", "/boss/tables", "/settings/rules"])
    await visit(path);
  expect(await page.evaluate("getComputedStyle(document.body).fontSize")).toBe("32px");
  for (const [path, opener] of [
    ["/check-in", /^Latecomer/],
    ["/boss", "More for Max"],
    ["/board", "End"],
  ]) {
    await page.goto(path);
    await tap(page, opener);
    await fits();
  }
  await confirm(page, "Cancel");
  await tile(page, "Bartholomew").click();
  await fits();
  await daemon.send({ type: "mission.leave", character: "Doc" }, { type: "mission.end", force: true });
  for (const path of ["/aftermath", "/camp", "/campaign/missions/1"]) await visit(path);
}, 300_000);
