import { chmodSync, existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openBaseStation } from "../../src/simulator/base-station.ts";
import { connectHelmet } from "../../src/simulator/mqtt-helmet.ts";
import { startCups } from "../print/cups-server.ts";
import { pagesIn } from "../print/pdf.ts";
import { scratchFile, startDaemon } from "../support/daemon.ts";
import { scratchFolder } from "../support/program.ts";
import { serialCable } from "../support/pty.ts";
import { CLOSE, MARA, namesIn, untilAftermath, usbStick, wholeMission } from "../support/site.ts";

const links = async (daemon) => (await daemon.api("/api/helmets")).links.slice(1);

test("a serial port is opened and closed with no restart, beside one that is not disturbed, and is there after one", async () => {
  const [cable, other] = [await serialCable(), await serialCable()];
  const [lines, radio] = [
    { path: realpathSync(cable.near), kind: "native" },
    { path: realpathSync(other.near), kind: "radio", channel: 7 },
  ];
  const daemon = await startDaemon();
  await daemon.api("/api/equipment", { serial: [lines] });
  const station = await openBaseStation({ path: cable.far });
  onTestFinished(() => station.stop());
  station.helmet("h13");
  await expect.poll(async () => (await daemon.state()).helmets).toMatchObject([{ id: "h13", silent: false }]);

  await daemon.api("/api/equipment", { serial: [lines, radio] });
  expect((await links(daemon))[0].received).toBeGreaterThan(0);
  expect((await daemon.api("/api/helmets", { id: "r1", kind: "radio" })).flash).toContain("CHANNEL=7");
  for (const [serial, why] of [
    [[{ path: "/etc/passwd", kind: "native" }], "starts with /dev/"],
    [[lines, lines], "listed twice"],
    [[{ ...lines, kind: "brx" }], "Name the brx tagger"],
  ])
    await expect(daemon.api("/api/equipment", { serial })).rejects.toThrow(why as string);

  await daemon.api("/api/equipment", { serial: [radio] });
  await daemon.stop();
  await daemon.start();
  await expect.poll(() => links(daemon)).toMatchObject([{ name: radio.path, up: true }]);
  expect((await daemon.api("/api/settings")).changes).toHaveLength(3);
});

test("the printer is one of CUPS's and prints at the next close, the stick is used at once, and the config's word stands", async () => {
  const [cups, stick] = [await startCups(), usbStick()];
  await cups.switchOn();
  stick.plug();
  const daemon = await startDaemon({ config: { printing: { server: cups.server, paper: "letter" } } });
  expect(await daemon.api("/api/equipment")).toMatchObject({
    found: { printers: ["camp"] },
    fixed: expect.arrayContaining(["printing.paper"]),
  });
  await expect(daemon.api("/api/equipment", { printing: { paper: "a4" } })).rejects.toThrow("fixed-by-config");
  await daemon.api("/api/equipment", {
    printing: { printer: "camp", atClose: "slips" },
    backups: { secondFolder: stick.folder },
  });
  await daemon.send(MARA, ...wholeMission());
  await expect.poll(() => [cups.printed.length, namesIn(stick.disk).length]).toEqual([1, 1]);
  expect((await daemon.cli("print", "--printer")).stdout).toContain("on camp");

  await daemon.api("/api/enrolments", { first: "h1", last: "h2" });
  await daemon.api("/api/enrolments/print", {});
  await expect.poll(() => cups.printed.length).toBe(3);
  await daemon.api("/api/equipment", { printing: { printer: null } });
  expect(await daemon.api("/api/print")).not.toHaveProperty("atClose");
});

test("h01 to h40 are enrolled at once on one page, whose logins work, and a second tap changes none", async () => {
  const daemon = await startDaemon();
  const own = await daemon.api("/api/helmets", { id: "h07" });
  const run = { first: "h01", last: "h40" };
  const sheet = async () =>
    pagesIn(new Uint8Array(await (await daemon.request("/api/enrolments/sheet.pdf")).arrayBuffer()));
  const answer = await daemon.api("/api/enrolments", run);
  expect([answer.enrolled.length, answer.already]).toEqual([39, ["h07"]]);
  const pages = await sheet();
  expect([await daemon.api("/api/enrolments", run), await sheet(), pages.length]).toEqual([answer, pages, 1]);
  for (const login of [own, { username: "h40", password: /h40 (\w+)/.exec(pages[0])[1] }])
    await (await connectHelmet({ url: daemon.mqttUrl, helmet: login.username, ...login })).stop();

  await expect(daemon.api("/api/enrolments", { first: "h40", last: "h01" })).rejects.toThrow("the lower first");
  await expect(daemon.api("/api/enrolments", { first: "r1", last: "r900" })).rejects.toThrow("250 at most");
  await daemon.api("/api/enrolments", { first: "r1", last: "r249", kind: "radio" });
  await expect(daemon.api("/api/enrolments", { first: "s1", last: "s2", kind: "radio" })).rejects.toThrow("the limit");
  expect((await daemon.api("/api/helmets")).enrolled).toHaveLength(289);
});

test("Pack up waits for play to stop, and the Pi is asked to switch off by one file", async () => {
  const request = join(scratchFolder(), "power-off");
  const daemon = await startDaemon({ env: { AFTERMATH_POWER_OFF: request } });
  await daemon.send(MARA, ...untilAftermath().slice(0, -1));
  for (const route of ["/api/pack-up", "/api/power-off"])
    await expect(daemon.api(route, {})).rejects.toThrow("is being played");
  await daemon.send({ type: "mission.end" });
  expect(await daemon.api("/api/pack-up", {})).toMatchObject({ backup: { secret: true }, canPowerOff: true });
  await daemon.send(...CLOSE);
  expect(existsSync(request)).toBe(false);
  await daemon.api("/api/power-off", {});
  expect(existsSync(request)).toBe(true);
  await expect((await startDaemon()).api("/api/power-off", {})).rejects.toThrow("Only an installed Pi");
});

test.each([
  [5, "ok"],
  [6, "warning"],
])("with %i devices on the Pi's own Wi-Fi, the doctor says %s and the board agrees", async (count, grade) => {
  const stations = "Station 02:00:00:00:00:01 (on wlan0)\n\tinactive time:\t10 ms\n".repeat(count);
  const interfaces =
    "phy#0\n\tUnnamed/non-netdev interface\n\t\ttype P2P-device\n\tInterface wlan0\n\t\tssid Aftermath\n\t\ttype AP\n";
  const iw = scratchFile(
    "iw",
    `#!/bin/sh\ncase "$*" in\n dev) echo "${interfaces}" ;;\n "dev wlan0 station dump") echo "${stations}" ;;\nesac\n`,
  );
  chmodSync(iw, 0o755);
  const path = process.env.PATH;
  process.env.PATH = `${dirname(iw)}:${path}`;
  onTestFinished(() => void Object.assign(process.env, { PATH: path }));
  const daemon = await startDaemon();
  const verdict = JSON.parse((await daemon.cli("doctor", "--json")).stdout).find(({ subject }) => subject === "wi-fi");
  expect(verdict).toMatchObject({ grade, text: expect.stringContaining(`${count} devices`) });
  await expect
    .poll(async () => (await daemon.state()).troubles)
    .toEqual(grade === "ok" ? [] : [{ source: "network", text: verdict.text }]);
});
