import { expect, test } from "vitest";
import { z } from "zod";
import { toLine } from "../../src/devices/native/lines.ts";
import { Scheduler } from "../../src/devices/radio/scheduler.ts";
import { deviceSettings } from "../../src/devices/settings.ts";
import { startDaemon } from "../support/daemon.ts";
import { startMosquitto } from "../support/mosquitto.ts";
import { serialCable } from "../support/pty.ts";
import { DOWN, hitJson, plainClient, startBench, tasmotaShot } from "./bench.ts";
import { rawDevice } from "./raw-device.ts";

test("a helmet that has a key is not believed unsigned on any link, until it is enrolled as another kind", async () => {
  const [cable, { url }] = [await serialCable(), await startMosquitto()];
  const { devices, field, link, untilUp } = await startBench({ mqtt: { broker: url }, serial: [cable.near] });
  await Promise.all([untilUp(0), untilUp(1)]);
  devices.enrol("h07", "radio");
  const [device, client] = [await rawDevice(cable.far), await plainClient(url)];
  const line = `${toLine("h07", { type: "hit", boot: 3, seq: 1, t: 5, now: 6 })}\n`;
  device.write(line);
  client.publish("aftermath/v1/h07/event", hitJson(1));
  client.publish("tele/h07/RESULT", tasmotaShot(13));
  await expect.poll(() => [link(0).errors, link(1).errors]).toEqual([{ unsigned: 2 }, { unsigned: 1 }]);
  expect([field.offered, device.got()]).toEqual([[], ""]);

  devices.enrol("h07", "native");
  device.write(line);
  await expect.poll(() => field.seqs("h07")).toEqual([1]);
});

test("enrolling again keeps the address and changes the key, and a revoked helmet is called no more", async () => {
  const cable = await serialCable();
  const { devices } = await startBench({ serial: [{ path: cable.near, kind: "radio", channel: 3 }] });
  const [first, other, again] = ["h07", "h08", "h07"].map((id) => devices.enrol(id, "radio").radio);
  expect([first, other, again].map(({ address }) => address)).toEqual([1, 2, 1]);
  expect(again.key).not.toBe(first.key);
  expect(again.flash).toContain(`ID=h07 ADDRESS=1 KEY=${again.key} CHANNEL=3 BAUD=9600 POWER=4`);
  const lastPoll = () => devices.traffic(0).at(-1)?.text;
  await expect.poll(lastPoll).toMatch(/h07.*h08|h08.*h07/);
  devices.revoke("h07");
  await expect.poll(lastPoll).toBe("poll: h08 turn");
});

test("a helmet that another channel has heard takes no turn here, but is still called now and then", () => {
  const helmets = Array.from({ length: 16 }, (_, index) => ({
    id: `h${index}`,
    address: index + 1,
    key: Buffer.alloc(16),
  }));
  const field = { report() {}, statusOf: () => DOWN };
  const options = {
    field,
    helmets: () => helmets,
    baud: 9600,
    stations: () => [true],
    firstPoll: 0,
    channelOf: new Map(),
  };
  const [here, there] = [new Scheduler(options), new Scheduler(options)];
  for (const { id } of helmets.slice(8)) options.channelOf.set(id, there);
  const polled = Array.from({ length: 90 }, () => here.poll(here.dueAt)?.words).join();
  const turns = (id: string) => polled.split(`${id} turn`).length - 1;
  expect(turns("h15")).toBeGreaterThan(0);
  expect(turns("h15")).toBeLessThan(turns("h0") / 5);
});

test("the 251st radio helmet is refused, until one is revoked", async () => {
  const { devices } = await startBench();
  for (let count = 1; count <= 250; count++) devices.enrol(`h${count}`, "radio");
  expect(() => devices.enrol("more", "radio")).toThrow("250 radio helmets");
  devices.revoke("h9");
  expect(devices.enrol("more", "radio").radio.address).toBe(9);
});

test("the command line gives the flash command, and the key is nowhere else", async () => {
  const cable = await serialCable();
  const daemon = await startDaemon({ args: ["--radio", cable.near], config: { log: { level: "debug" } } });
  const { status, stdout } = await daemon.cli("enrol", "h07", "--http-port", `${daemon.httpPort}`);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^make -C \S+firmware-protocol\/uno flash ID=h07 .*\n$/)]);
  const [key] = /[0-9a-f]{32}/.exec(stdout);
  const again = await daemon.cli("enrol", "h07", "--http-port", `${daemon.httpPort}`);
  expect(again).toMatchObject({ status: 1, stderr: expect.stringContaining("--replace") });

  await expect.poll(() => daemon.api("/api/traffic")).not.toEqual([]);
  const paths = ["/api/helmets", "/api/traffic", "/api/state", "/metrics"];
  const seen = await Promise.all(paths.map(async (path) => (await daemon.request(path)).text()));
  expect([...seen, daemon.output.stderr].join()).not.toContain(key);
});

test.each([
  [[{ path: "a", channel: 2 }], "Only a port of the kind radio"],
  [[{ path: "a", kind: "radio", baud: 300 }], "1200 or more"],
  [[{ path: "a", kind: "radio", helmet: "h07" }], "name themselves"],
  [
    [
      { path: "a", kind: "radio" },
      { path: "b", kind: "radio", baud: 19200 },
    ],
    "channel 1 must all run at 9600",
  ],
])("the config refuses %j", (serial, why) => {
  expect(() => z.object(deviceSettings).parse({ serial })).toThrow(why);
});
