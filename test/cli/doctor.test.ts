import { mkdirSync, readdirSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { voltage } from "../../src/service/voltage.ts";
import { aftermath, scratchFile, startDaemon } from "../support/daemon.ts";
import { freePort } from "../support/free-port.ts";
import { startMosquitto } from "../support/mosquitto.ts";
import { scratchFolder } from "../support/program.ts";
import { serialCable } from "../support/pty.ts";
import { backupsOf, databaseOf, digest, firstVersion, newData, playedOnce, usbStick } from "../support/site.ts";

async function doctor(data: string, config = {}) {
  const ports = { host: "127.0.0.1", http: { port: await freePort() }, mqtt: { port: await freePort() } };
  const file = scratchFile("config.yaml", { ...ports, ...config });
  const { status, stdout } = await aftermath("doctor", "--json", "--data", data, "--config", file);
  const found = JSON.parse(stdout).map(({ subject, grade, text }) => [subject, `${grade}: ${text}`]);
  return { status, ...Object.fromEntries(found) };
}

const says = (pattern: RegExp) => expect.stringMatching(pattern);

test("a healthy site passes, and not a file of it is changed or added", async () => {
  const cable = await serialCable();
  for (const data of [await playedOnce(), firstVersion(), scratchFolder()]) {
    const files = () =>
      readdirSync(data, { recursive: true }).map((name) => [
        name,
        statSync(join(data, name)).isFile() && digest(join(data, name)),
      ]);
    const before = files();
    const ok = says(/^ok/);
    expect(await doctor(data, { serial: [cable.near] })).toMatchObject({
      status: 0,
      config: ok,
      database: ok,
      backups: ok,
      screens: ok,
      broker: ok,
      serial: ok,
    });
    expect(files()).toEqual(before);
  }
});

test("it makes no data folder", async () => {
  const data = newData();
  expect((await doctor(data)).database).toContain("no campaign");
  expect(readdirSync(join(data, ".."))).toEqual([]);
});

test("a running daemon's ports are its own, and for another campaign they are taken", async () => {
  const daemon = await startDaemon({ data: await playedOnce() });
  const ports = { http: { port: daemon.httpPort }, mqtt: { port: daemon.mqttPort } };
  expect(await doctor(daemon.data, ports)).toMatchObject({
    status: 0,
    screens: says(/^ok: The daemon takes hits/),
    broker: says(/^ok/),
    database: says(/^ok/),
  });
  expect((await doctor(daemon.data)).screens).toMatch(/^warning.*restart/);
  expect(await doctor(newData(), ports)).toMatchObject({
    status: 1,
    screens: says(/^fault.*change http.port/),
    broker: says(/^fault.*change mqtt.port/),
  });
});

test("every fault of the config is named", async () => {
  expect(await doctor(newData(), { backups: { keep: 0 }, prnting: {} })).toEqual({
    status: 1,
    config: says(/^fault.*backups.keep.*prnting/s),
  });
});

test("a config that removes owned gear is a fault before the daemon finds out", async () => {
  const { database } = await doctor(await playedOnce(), { catalogue: { armour: { "flak-jacket": false } } });
  expect(database).toMatch(/^fault.*Mara/s);
});

test("several faults are all found, each with its remedy", async () => {
  const data = await playedOnce();
  truncateSync(databaseOf(data), 5000);
  const config = {
    serial: [join(data, "no-such-port")],
    backups: { secondFolder: usbStick().folder },
    mqtt: { broker: `mqtt://127.0.0.1:${await freePort()}` },
    printing: { printer: "base", server: `127.0.0.1:${await freePort()}` },
  };
  expect(await doctor(data, config)).toMatchObject({
    status: 1,
    database: expect.stringContaining(`aftermath restore ${backupsOf(data)[0]}`),
    stick: says(/^warning.*Plug the USB stick in/),
    broker: says(/^fault.*Check that it runs/),
    serial: says(/^fault.*aftermath ports/),
    printer: says(/^warning.*CUPS/),
  });
});

test("a damaged backup is found before it is needed", async () => {
  const data = await playedOnce();
  truncateSync(backupsOf(data)[0], 5000);
  expect((await doctor(data)).backups).toMatch(/^fault.*aftermath backup/);
});

test("an outside broker is tried without throwing the daemon off it, and a refused login is named", async () => {
  const open = await startMosquitto();
  const daemon = await startDaemon({ config: { mqtt: { broker: open.url } } });
  await expect.poll(open.log).toContain("as aftermath-referee");
  expect((await doctor(daemon.data, { mqtt: { broker: open.url } })).broker).toMatch(/^ok/);
  await expect.poll(open.log).toMatch(/aftermath-doctor-\w+ disconnected/);
  expect(open.log()).not.toContain("already connected");

  const port = await freePort();
  const closed = await startMosquitto({ port, config: `listener ${port} 127.0.0.1\nallow_anonymous false` });
  expect((await doctor(newData(), { mqtt: { broker: closed.url } })).broker).toMatch(/^fault.*mqtt.username/);
});

test.each([
  ["0", "throttled=0x0", "good"],
  ["0", "throttled=0x80000", "good"],
  ["0", "throttled=0x50000", "was-low"],
  ["0", "throttled=0x50005", "low"],
  ["1", "VCHI initialization failed", "low"],
  [undefined, "", "unknown"],
])("with the kernel's alarm at %s and the firmware saying %j, the voltage is %s", async (alarm, firmware, expected) => {
  const [sensors, programs] = [scratchFolder(), scratchFolder()];
  for (const [sensor, name] of ["cpu_thermal", alarm ? "rpi_volt" : "pwmfan"].entries()) {
    mkdirSync(join(sensors, `hwmon${sensor}`));
    writeFileSync(join(sensors, `hwmon${sensor}`, "name"), `${name}\n`);
  }
  if (alarm) writeFileSync(join(sensors, "hwmon1", "in0_lcrit_alarm"), `${alarm}\n`);
  writeFileSync(join(programs, "vcgencmd"), `#!/bin/sh\necho "${firmware}"\n`, { mode: 0o755 });
  vi.stubEnv("PATH", programs);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await voltage(sensors)).toBe(expected);
});
