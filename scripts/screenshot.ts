// Makes docs/board.png from the demo. It runs the built daemon, so build first.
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
  const page = await browser.newPage({ viewport: { width: 1360, height: 680 }, deviceScaleFactor: 1.25 });
  await waitOutTapGuard(page.context());
  await page.goto(await pairingLink());
  await page.getByRole("button", { name: "Pair" }).click();
  await page.getByRole("heading", { name: "Board" }).click();
  // By the time that Ike falls, there is somebody in every state.
  await page.getByRole("button", { name: /^Ike.*Needs a medic/ }).waitFor({ timeout: 60_000 });
  await page.waitForTimeout(3000);
  await page.screenshot({ path: inProject("docs/board.png") });
} finally {
  daemon.kill();
}
