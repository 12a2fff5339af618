import { expect, test } from "vitest";
import { z } from "zod";
import { BURST, MAX_UNKNOWN_HELMETS, PER_SECOND, RateLimiter } from "../../src/devices/rate-limiter.ts";
import { deviceSettings } from "../../src/devices/settings.ts";
import { Traffic } from "../../src/devices/traffic.ts";

test("a helmet that has spent its burst gets a second's worth each second", () => {
  const allowance = new RateLimiter();
  const passed = (now: number) =>
    Array.from({ length: 2 * BURST }).filter(() => !allowance.spend("h07", false, now)).length;
  expect([passed(0), passed(1000), passed(3_600_000)]).toEqual([BURST, PER_SECOND, BURST]);
});

test("made-up ids are forgotten in time, so a new helmet is heard again", () => {
  const allowance = new RateLimiter();
  for (let index = 0; index < MAX_UNKNOWN_HELMETS; index++) allowance.spend(`x${index}`, false, 0);
  expect([allowance.spend("h07", false, 5000), allowance.spend("h07", false, 700_000)]).toEqual(["crowd", undefined]);
});

test("the traffic view keeps the latest lines in order, and starts over for a screen from before a restart", () => {
  const traffic = new Traffic();
  for (let line = 1; line <= 1234; line++) traffic.add("port", "in", `line ${line}`);
  expect(traffic.after(1232).map(({ text }) => text)).toEqual(["line 1233", "line 1234"]);
  expect(traffic.after(0).map(({ no }) => no)).toEqual(Array.from({ length: 500 }, (_, index) => 735 + index));
  expect(traffic.after(9999)).toHaveLength(500);
});

const settings = z.strictObject(deviceSettings);

test("no settings at all mean the embedded broker and no serial port, and a bare path is a base station", () => {
  expect(settings.parse({})).toMatchObject({ mqtt: { port: 1883 }, serial: [] });
  expect(settings.parse({ serial: ["/dev/ttyUSB0"] }).serial).toEqual([{ path: "/dev/ttyUSB0", kind: "native" }]);
});

test.each([
  [{ mqtt: { broker: "http://base" } }, "mqtt.broker"],
  [{ mqtt: { broker: "base:1883" } }, "mqtt.broker"],
  [{ mqtt: { broker: "mqtt://base", ca: "ca.pem" } }, "mqtt.broker"],
  [{ mqtt: { broker: "mqtts://base", cert: "me.pem" } }, "mqtt.key"],
  [{ mqtt: { password: "secret" } }, "mqtt.username"],
  [{ serial: [{ path: "/dev/a", kind: "brx" }] }, "serial.0.helmet"],
  [{ serial: [{ path: "/dev/a", helmet: "h07" }] }, "serial.0.helmet"],
  [{ serial: [{ path: "/dev/a", kind: "tasmota" }] }, "serial.0.kind"],
  [{ serial: ["/dev/a", { path: "/dev/a", baud: 9600 }] }, "serial.1.path"],
])("%j is refused at %s", (config, path) => {
  expect(settings.safeParse(config).error?.issues.map((issue) => issue.path.join("."))).toEqual([path]);
});
