// Opens a running demo's board in Chromium, and fails unless a player is on it and the API is described.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

const [url, token] = process.argv.slice(2);
const headers = { authorization: `Bearer ${token}` };
const get = (path) => fetch(url + path, { headers });

for (const path of ["/api/openapi.json", "/metrics"]) assert.equal((await get(path)).status, 200, path);
const { characters } = await (await get("/api/state")).json();

const browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium-headless-shell"], { encoding: "utf8" }).trim(),
  args: ["--no-proxy-server", "--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
try {
  const page = await browser.newPage();
  const invitation = { method: "POST", headers: { ...headers, "content-type": "application/json" } };
  const { code } = await (await fetch(`${url}/api/invitations`, { ...invitation, body: '{"role":"referee"}' })).json();
  const paired = await page.request.post(`${url}/api/pair`, { data: { code, name: "Check" } });
  assert.equal(paired.status(), 200, "pairing");
  await page.goto(`${url}/board`);
  await page.getByText(characters[0].name).first().waitFor({ timeout: 120_000 });
} finally {
  await browser.close();
}
