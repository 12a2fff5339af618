import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { readYaml } from "../../src/config/yaml.ts";
import { joinText } from "../../src/referee/views/wifi.ts";
import { codesIn, misplacedIn, textIn } from "../print/pdf.ts";
import { scratchFile, startDaemon } from "../support/daemon.ts";
import { freePort } from "../support/free-port.ts";

const wifi = { name: "Aftermath", password: 'two; "words": a\\b, c' };
const JOIN = String.raw`WIFI:T:WPA;S:Aftermath;P:two\; \"words\"\: a\\b\, c;;`;

async function ask(port: number, host: string, path: string) {
  const [response] = await once(get({ host: "127.0.0.1", port, path, headers: { host } }), "response");
  return { status: response.statusCode, location: response.headers.location, body: await text(response) };
}

test("the bare address leads to the screens, and phones' checks for the internet are answered", async () => {
  const bare = await freePort();
  const { httpPort } = await startDaemon({ env: { AFTERMATH_BARE_PORT: `${bare}` } });
  expect(await ask(bare, "referee.local", "/board?x=1")).toMatchObject({
    status: 307,
    location: `http://referee.local:${httpPort}/board?x=1`,
  });
  expect((await ask(bare, "10.42.0.1:80", "//board")).location).toBe(`http://10.42.0.1:${httpPort}//board`);
  expect(await ask(bare, "connectivitycheck.gstatic.com", "/generate_204")).toMatchObject({ status: 204, body: "" });
  expect(await ask(bare, "captive.apple.com", "/hotspot-detect.html")).toMatchObject({
    status: 200,
    body: expect.stringContaining("<BODY>Success</BODY>"),
  });
  expect((await ask(bare, "no such host", "/")).status).toBe(400);
});

test("the daemon runs although another program has the bare address", async () => {
  const bare = await freePort();
  const other = createServer().listen(bare, "127.0.0.1");
  onTestFinished(() => void other.close());
  const daemon = await startDaemon({ env: { AFTERMATH_BARE_PORT: `${bare}` } });
  expect((await daemon.request("/healthz")).status).toBe(200);
  expect(await daemon.stop()).toBe(0);
  expect(daemon.output.stderr).toContain("the bare address is not served");
});

test("the Wi-Fi's code reaches referees and marshals, and no display, player, stranger, log or backup", async () => {
  const daemon = await startDaemon({ config: { wifi: { name: "Aftermath", password: "hunter2hunter2" } } });
  await daemon.send({ type: "character.create", name: "Mara", player: "Ann" });
  const statuses = async (...role: string[]) => {
    const token = role.length > 0 ? (await daemon.cli("token", "--role", ...role)).stdout.trim() : "none";
    const headers = { authorization: `Bearer ${token}` };
    return Promise.all(
      ["/api/wifi", "/api/wifi/sign.pdf"].map(async (path) => (await daemon.request(path, { headers })).status),
    );
  };
  expect(await statuses("marshal")).toEqual([200, 200]);
  expect(await statuses("display")).toEqual([403, 403]);
  expect(await statuses("player", "--player", "Ann")).toEqual([403, 403]);
  expect(await statuses()).toEqual([401, 401]);

  await daemon.api("/api/backups", {});
  const answers = await Promise.all(
    ["state", "camp", "settings", "equipment"].map((name) => daemon.api(`/api/${name}`)),
  );
  await daemon.stop();
  const files = readdirSync(daemon.data, { recursive: true, withFileTypes: true }).filter((one) => one.isFile());
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));
  expect([JSON.stringify(answers), daemon.output.stderr, ...stored].filter((one) => one.includes("hunter2"))).toEqual(
    [],
  );
});

test.each(["a4", "roll"])("a camera reads the network from the sign on %s", async (paper) => {
  const daemon = await startDaemon({ config: { wifi, printing: { paper } } });
  const sign = new Uint8Array(await (await daemon.request("/api/wifi/sign.pdf")).arrayBuffer());
  expect(codesIn(sign)).toEqual([JOIN]);
  expect(textIn(sign)).toContain("turn mobile data off");
  expect(misplacedIn(sign, 8)).toEqual([]);
});

test("an open network has a code too, and an unknown one has none", async () => {
  expect(joinText({ name: "Barn" })).toBe("WIFI:T:nopass;S:Barn;;");
  const daemon = await startDaemon();
  expect(await daemon.api("/api/wifi")).toEqual({ wifi: null });
  await expect(daemon.api("/api/wifi/sign.pdf")).rejects.toThrow("Set wifi in its config");
});

const EXAMPLE = readFileSync("config/aftermath.example.yaml", "utf8");

function noteWifi(before: string, password: string) {
  const file = scratchFile("config.yaml", before);
  execFileSync(process.execPath, ["dist/note-wifi.js", file, "Aftermath"], { input: password });
  const after = readFileSync(file, "utf8");
  expect(readYaml(after, file)).toEqual({
    ...(readYaml(before, file) as object),
    wifi: { name: "Aftermath", password },
  });
  return after;
}

test("the installer adds the Wi-Fi to the config, or replaces it, and changes no other line", () => {
  const added = noteWifi(EXAMPLE, "12345678");
  expect(added.slice(0, EXAMPLE.length)).toBe(EXAMPLE);
  expect(noteWifi(added, "87654321")).toBe(added.replace("12345678", "87654321"));
  const others = [
    "",
    "wifi:\nhost: a",
    "wifi:\n  name: Old\nhost: a\n",
    "{ host: a }",
    "{ wifi: { name: Old }, host: a }",
  ];
  for (const before of others) noteWifi(before, 'two $words: "quoted" #');
});

test("every command finds a daemon that was started on other ports than the config's", async () => {
  const daemon = await startDaemon({ config: { wifi, http: { port: await freePort() } } });
  const paired = await daemon.cli("pair");
  expect(paired.stdout).toContain(`\n${daemon.url}/pair#`);
  expect(paired.stdout).toMatch(/join the Wi-Fi called Aftermath.*turn mobile data off/s);
  expect(paired.stderr).toBe("");
  expect((await daemon.cli("pair", "--http-port", "9")).stdout).toContain("http://127.0.0.1:9/pair#");
  expect(await daemon.cli("enrol", "h07", "--kind", "native")).toMatchObject({ status: 0 });
  expect(await daemon.cli("simulate", "--helmets", "1", "--hits", "1", "--every", "5")).toMatchObject({ status: 0 });
});

test("the doctor checks the running daemon's ports, and `pair` says when none runs", async () => {
  const daemon = await startDaemon();
  const verdicts = JSON.parse((await daemon.cli("doctor", "--json")).stdout);
  expect(verdicts.filter(({ subject }) => ["screens", "broker"].includes(subject))).toMatchObject([
    { grade: "ok", text: expect.stringContaining(daemon.url) },
    { grade: "ok", text: `Port ${daemon.mqttPort} is open.` },
  ]);
  await daemon.stop();
  expect(await daemon.cli("pair")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`${daemon.url}/pair#`),
    stderr: expect.stringContaining("No daemon is running"),
  });
});
