// Makes the README's pictures from the demo. It runs the built daemon, so build first.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { launchChromium, waitOutTapGuard } from "../test/support/chromium.ts";

const inProject = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

const options = ["--demo", "--host", "127.0.0.1", "--http-port", "0", "--mqtt-port", "0"];
const daemon = spawn(process.execPath, [inProject("dist/main.js"), "serve", ...options]);

async function pairingLink(): Promise<string> {
  for await (const line of createInterface(daemon.stdout)) if (line.includes("/pair#")) return line;
  throw new Error("The demo did not start. Try `npm start -- --demo` to see why.");
}

try {
  await using browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 }, deviceScaleFactor: 1.25 });
  await waitOutTapGuard(page.context());
  const link = await pairingLink();
  const picture = (name: string): Promise<Buffer> => page.screenshot({ path: inProject(`docs/${name}.png`) });
  const post = async (path: string, data: object) =>
    (await page.request.post(new URL(path, link).href, { data })).json();
  await page.goto(link);
  await page.getByLabel("Your name").fill("Referee");
  await page.getByRole("button", { name: "Pair" }).click();
  await page.getByRole("heading", { name: "Board" }).click();
  // By the time that Ike falls, there is somebody in every state.
  await page.getByRole("button", { name: /^Ike.*Needs a medic/ }).waitFor({ timeout: 60_000 });
  await page.waitForTimeout(3000);
  await picture("board");

  await page.setViewportSize({ width: 390, height: 780 });
  await post("/api/commands", { type: "mission.end", force: true });
  await post("/api/commands", { type: "character.edit", character: "Mara", player: "Ann" });
  await page.getByRole("navigation").getByRole("link", { name: "Aftermath" }).click();
  await page.getByRole("link", { name: /^Mara/ }).click();
  await page.getByRole("heading", { name: "Mara", level: 1 }).waitFor();
  await picture("table");

  await post("/api/commands", { type: "checks.draw", force: true });
  await page.goto((await post("/api/page-codes", { player: "Ann" })).link);
  await page.getByRole("link", { name: /^Mara/ }).click();
  await page.getByRole("heading", { name: "Missions" }).waitFor();
  await picture("player");
} finally {
  daemon.kill();
}
