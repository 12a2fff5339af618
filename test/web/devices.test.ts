import { appendFileSync } from "node:fs";
import { connectAsync } from "mqtt";
import { expect, onTestFinished, test } from "vitest";
import { toLine } from "../../src/devices/native/lines.ts";
import { connectHelmet } from "../../src/simulator/mqtt-helmet.ts";
import { expectAccessible, openBrowser } from "../support/browser.ts";
import { startDaemon } from "../support/daemon.ts";
import { freePort } from "../support/free-port.ts";
import { serialCable } from "../support/pty.ts";
import { nextFrame } from "./steps.ts";

test("a volunteer enrols a helmet from what the screen shows, watches it and revokes it", async () => {
  const cable = await serialCable({ plugged: false });
  const daemon = await startDaemon({ args: ["--serial", cable.near] });
  const page = await (await openBrowser(daemon)).pair();
  const tap = (name) => page.getByRole("button", { name, exact: true }).last().click();
  const card = (name) => page.getByRole("listitem", { name, exact: true });
  await page.goto("/devices");
  await page.getByText("No helmets yet.").waitFor();
  await card(cable.near).getByText("Down", { exact: true }).waitFor();
  await expectAccessible(page);

  await tap("Enrol a helmet");
  await page.getByLabel("Helmet's id").fill("H 7");
  await tap("Enrol");
  await page.getByRole("alert").getByText("The id of that kind of helmet is").waitFor();
  await page.getByLabel("Helmet's id").fill("h07");
  await expectAccessible(page);
  await tap("Enrol");
  await page.getByText("Listening for h07").waitFor();
  const [host, port, username, password, topic] = await page.getByRole("definition").allTextContents();
  expect(topic).toBe("aftermath/v1/h07/event");
  await expectAccessible(page);
  const url = `mqtt://${host}:${port}`;
  expect(url).toBe(daemon.mqttUrl);
  const helmet = await connectHelmet({ url, helmet: "h07", username, password, battery: 9, rssi: -71 });
  onTestFinished(() => helmet.stop());
  await page.getByText("h07 has been heard.").waitFor();
  await tap("Done");
  for (const fact of ["Low battery", "9%"]) await card("h07").getByText(fact).waitFor();
  await card("h07").click();
  for (const fact of ["-71 dBm", "arrives later"]) await page.getByRole("dialog").getByText(fact).waitFor();
  await tap("Close");
  expect(await page.content()).not.toContain(password);

  await cable.plug();
  await card(cable.near).getByText("Up", { exact: true }).waitFor();
  appendFileSync(cable.far, "<b>static</b>\n");
  await card(cable.near).getByText("Noise or half lines").waitFor();
  appendFileSync(cable.far, `${toLine("radio-1", { type: "beat", boot: 1, seq: 0, now: 1000 })}\n`);
  await card("radio-1").click();
  await tap("Revoke radio-1");
  await tap("Revoke");
  await card("radio-1").getByText("Revoked").waitFor();
  await daemon.api("/api/helmets", { id: "tasmota_AB12CD", kind: "tasmota" });
  await card("tasmota_AB12CD").click();
  await page.getByText("A hit taken out of range is lost.").waitFor();
  await expectAccessible(page);
  await tap("Close");

  await page.getByRole("link", { name: "Raw traffic" }).click();
  const lines = page.getByRole("list", { name: "Lines" }).getByRole("listitem");
  helmet.hit("first");
  await lines.getByText('"shooter":"first"').first().waitFor();
  await expectAccessible(page);
  await tap("Pause");
  await page.getByText("Paused.").waitFor();
  await nextFrame(page);
  const frozen = await lines.allTextContents();
  helmet.hit("second");
  await expect.poll(() => helmet.pending).toBe(0);
  await page.getByLabel("Dropped only").check();
  await expect.poll(() => lines.allTextContents()).toEqual([expect.stringContaining("<b>static</b>")]);
  await page.getByLabel("Dropped only").uncheck();
  await expect.poll(() => lines.allTextContents()).toEqual(frozen);
  await tap("Go on");
  await page.getByLabel("Filter").fill("H07 second");
  await lines.getByText('"shooter":"second"').first().waitFor();
  expect((await lines.allTextContents()).filter((line) => !line.includes("second"))).toEqual([]);

  await page.getByRole("main").getByRole("link", { name: "Devices" }).click();
  await card("h07").click();
  await tap("New login for h07");
  await page.getByText("h07 has a login already.").waitFor();
  await tap("Cancel");
  await tap("Revoke h07");
  await tap("Revoke");
  await card("h07").getByText("Revoked").waitFor();
  await expect(connectAsync(url, { username, password, reconnectPeriod: 0 })).rejects.toThrow("refused");
  await card("Wi-Fi helmets").getByText("Refused logins").waitFor();
  await expectAccessible(page);
});

test("where there is a base station, enrolling gives the command that flashes the helmet, once", async () => {
  const cable = await serialCable();
  const daemon = await startDaemon({ args: ["--radio", cable.near] });
  const page = await (await openBrowser(daemon)).pair();
  const tap = (name) => page.getByRole("button", { name, exact: true }).last().click();
  await page.goto("/devices");
  await tap("Enrol a helmet");
  await page.getByLabel("Helmet's id").fill("h07");
  await tap("Enrol");
  const [key] = /[0-9a-f]{32}/.exec(await page.getByText(/^make -C .* flash ID=h07 ADDRESS=1 /).innerText());
  await expectAccessible(page);
  await tap("Done");
  await page.getByRole("listitem", { name: "h07" }).click();
  await tap("New key for h07");
  await page.getByText("h07 has a key already.").waitFor();
  expect(await page.content()).not.toContain(key);
});

test("with an outside broker, the screen is told that broker's port and never its password", async () => {
  const port = await freePort();
  const daemon = await startDaemon({ config: { mqtt: { broker: `mqtts://club:hunter2@127.0.0.1:${port}` } } });
  const view = await daemon.api("/api/helmets");
  expect(view.broker).toEqual({ host: "127.0.0.1", port, tls: true, outside: true });
  expect(JSON.stringify(view)).not.toContain("hunter2");
});

test("a helmet whose login is replaced has not been heard until it uses the new one", async () => {
  const daemon = await startDaemon();
  const page = await (await openBrowser(daemon)).pair();
  await daemon.helmet("h07");
  await page.goto("/devices");
  await page.getByRole("listitem", { name: "h07" }).click();
  await page.getByText(/\bHeard /).waitFor();
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByRole("button", { name: "Enrol a helmet" }).click();
  await page.getByLabel("Helmet's id").fill("h07");
  await page.getByRole("button", { name: "Replace its login" }).click();
  expect(await page.getByRole("dialog").getByRole("status").filter({ hasText: "for h07" }).innerText()).toBe(
    "Listening for h07…",
  );
  expect((await daemon.state()).helmets).toMatchObject([{ id: "h07", silent: true }]);
  const [, , username, password] = await page.getByRole("dialog").getByRole("definition").allTextContents();
  const helmet = await connectHelmet({ url: daemon.mqttUrl, helmet: "h07", username, password });
  onTestFinished(() => helmet.stop());
  await page.getByText("h07 has been heard.").waitFor();
});
