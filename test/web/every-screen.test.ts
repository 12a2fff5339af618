import { expect, test } from "vitest";
import { expectAccessible, openBrowser, SIZES } from "../support/browser.ts";
import { startDaemon } from "../support/daemon.ts";
import { isLive, sees } from "./steps.ts";

const AWKWARD = [
  "<img src=x onerror=alert(1)>",
  "Bartholomew Fitzwilliam-Featherstonehaugh III",
  "W".repeat(60),
  "Αλέξανδρος",
];
const NAMES = Array.from({ length: 30 }, (_, place) => AWKWARD[place] ?? `Player ${place}`);

test("with thirty players and awkward names, every screen fits and passes axe-core", async () => {
  const daemon = await startDaemon();
  await daemon.send(
    {
      type: "mission.create",
      name: "The Long Road to the Old Water Tower and Back Again",
      briefing: AWKWARD.join(" "),
      objectives: AWKWARD.map((name, place) => ({ name, points: 1000, helmet: place === 0 ? "post" : undefined })),
    },
    ...AWKWARD.map((name) => ({ type: "plan.save", name })),
    ...NAMES.flatMap((name, place) => [
      { type: "character.create", name, skills: { medical: place % 2 }, gear: ["hardened-leather", "revolver"] },
      { type: "mission.join", character: name, team: place % 2 ? "Red" : "Blue", helmet: `helmet-${place}` },
    ]),
    { type: "mission.start", force: true },
    ...NAMES.slice(0, 20).flatMap((target, place) =>
      Array(4 + (place % 2)).fill({ type: "hit", target, shooter: NAMES[2] }),
    ),
  );
  const browser = await openBrowser(daemon);
  const page = await browser.pair();
  async function visit(paths, size) {
    await page.setViewportSize(size);
    for (const path of paths) {
      await page.goto(path);
      await isLive(page);
      await page.getByText("Asking the Pi…").first().waitFor({ state: "hidden" });
      await expectAccessible(page);
    }
  }
  const paths = await page.locator("nav a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  expect(paths).toEqual(expect.arrayContaining(["/check-in", "/board", "/camp", "/aftermath", "/pairing", "/more"]));
  await visit(paths, SIZES.phone);
  await visit(["/board"], SIZES.tv);

  await daemon.send({ type: "mission.end", force: true });
  await visit(["/aftermath", "/aftermath/1", "/aftermath/3", "/camp"], SIZES.phone);
  const tent = await browser.pair("display", "Tent", { viewport: SIZES.tv });
  await sees(tent, "0 of 30 back");
  const bottom = () =>
    tent
      .getByRole("listitem")
      .last()
      .evaluate((one) => one.getBoundingClientRect().bottom);
  await expect.poll(bottom).toBeLessThan(SIZES.tv.height);
}, 300_000);
