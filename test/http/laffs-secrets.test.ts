import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { PRINTOUTS } from "../../src/referee/ports/printing.ts";
import { startDaemon } from "../support/daemon.ts";
import { CAKE_RAID, PARTY } from "../support/laffs-table.ts";

/** A paired device of the club's, with its live stream open. */
async function pair(daemon, role) {
  const { code } = await daemon.api("/api/invitations", { role });
  const paired = await daemon.request("/api/pair", { body: { code } });
  const headers = { authorization: "", cookie: paired.headers.get("set-cookie").split(";")[0] };
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const device = { streamed: "", request: (path, body) => daemon.request(path, { headers, body }) };
  const stream = await fetch(`${daemon.url}/api/live`, { headers, signal: closing.signal });
  const keep = new WritableStream({
    write(text) {
      device.streamed += text;
    },
  });
  stream.body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(keep)
    .catch(() => {});
  return device;
}

const READABLE = [
  ...["state", "camp", "missions", "missions/1", "story?name=Max", "story?name=Pip", "helmets", "traffic"],
  ...[
    "games/laffs/rolls",
    "games/laffs/latest",
    "export/hits.json",
    "export/draws.json",
    "export/roster.json",
    "print",
    "backups",
  ],
];

test("neither a secret roll nor any effect of it reaches a marshal or a display", async () => {
  const daemon = await startDaemon();
  await daemon.send(...PARTY, { type: "laffs.foe", name: "Golem", hitPoints: 8 }, ...CAKE_RAID);
  const devices = [await pair(daemon, "marshal"), await pair(daemon, "display")];
  const before = await daemon.state();

  const max = { character: "Max", attribute: "moves" };
  const secrets = [
    { type: "laffs.roll", reason: "HUSH", rolls: [4] },
    { type: "laffs.check", ...max, reason: "HUSH" },
    { type: "laffs.check", ...max, against: { ...max, character: "Pip" } },
    { type: "laffs.compare", ...max, against: { ...max, character: "Pip" } },
    { type: "laffs.attack", character: "Max", target: "Golem", rolls: [1] },
    { type: "laffs.attack", character: "Golem", target: "Max", rolls: [1] },
    { type: "laffs.stumble", character: "Max" },
    { type: "laffs.misfire", character: "Max" },
  ].map((command, place) => ({ ...command, secret: true, id: `secret-${place}` }));
  const lines = [];
  for (const command of secrets) lines.push((await daemon.send(command)).roll);
  lines.push((await daemon.send({ type: "laffs.overrule", roll: lines[4].id, rolls: [2] })).roll);
  lines.push((await daemon.send({ type: "laffs.overrule", roll: lines[1].id, text: "HUSH again" })).roll);

  const after = await daemon.state();
  expect(after.laffs).toEqual(before.laffs);
  expect(after.mission.feed).toEqual(before.mission.feed);
  expect((await daemon.api("/api/games/laffs/rolls")).filter(({ secret }) => secret)).toHaveLength(secrets.length);

  await daemon.send({ type: "mission.end" }, { type: "mission.close" });
  for (const device of devices) {
    await expect.poll(() => device.streamed).toContain('"phase":"closed"');
    const seen = [device.streamed];
    for (const path of READABLE) seen.push(await (await device.request(`/api/${path}`)).text());
    for (const what of PRINTOUTS) {
      const response = await device.request(`/api/print/${what}.pdf?game=laffs`);
      const input = Buffer.from(await response.arrayBuffer());
      if (response.ok)
        seen.push(execFileSync("pdftotext", ["-", "-"], { input, encoding: "utf8" }).replace(/\s+/g, " "));
    }
    // A repeated id gets the first answer, which must not be the BOSS's.
    for (const { id } of secrets)
      seen.push(await (await device.request("/api/commands", { type: "laffs.die", id })).text());
    const telltales = ["HUSH", ...lines.map(({ text }) => text)];
    expect(telltales.filter((text) => seen.join().includes(text))).toEqual([]);
  }
  expect(devices[0].streamed).toContain("Max is rolled up");
});
