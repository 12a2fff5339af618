import { execFileSync } from "node:child_process";
import { chmodSync, closeSync, constants, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { toLine } from "../../src/devices/native/lines.ts";
import { MAX_UNKNOWN_HELMETS } from "../../src/devices/rate-limiter.ts";
import { ReconnectingPort } from "../../src/devices/serial/reconnecting-port.ts";
import { openBaseStation } from "../../src/simulator/base-station.ts";
import { scratchFolder } from "../support/program.ts";
import { serialCable } from "../support/pty.ts";
import { DOWN, startBench } from "./bench.ts";
import { rawDevice } from "./raw-device.ts";

const hitLine = (seq: number, helmet = "h07") => `${toLine(helmet, { type: "hit", boot: 3, seq, t: 5, now: 6 })}\n`;

async function wired(port: object = {}) {
  const cable = await serialCable();
  const bench = await startBench({ serial: [{ path: cable.near, ...port }] });
  await bench.untilUp(1);
  return { ...bench, cable };
}

async function station(path: string) {
  const opened = await openBaseStation({ path });
  onTestFinished(() => opened.stop());
  return opened;
}

test("the specification's own hit gets the specification's own acknowledgement", async () => {
  const { cable, field } = await wired();
  const device = await rawDevice(cable.far);
  device.write("$A1,hit,h07,3,41,81250,81262,h13*36FC99EF\r\n");

  await expect.poll(device.got).toBe("$A1,ack,h07,3,41*03D35A9A\n");
  const stamp = { boot: 3, seq: 41, t: 81250, now: 81262 };
  expect(field.events).toEqual([{ type: "hit", helmet: "h07", kind: "native", by: "h13", stamp }]);
});

test("two base stations relay their own helmets, and a status follows a helmet that walks to the other", async () => {
  const [north, south] = [await serialCable(), await serialCable()];
  const { field, untilUp } = await startBench({ serial: [north.near, south.near] });
  await Promise.all([untilUp(1), untilUp(2)]);
  const [atNorth, atSouth] = [await station(north.far), await station(south.far)];
  const [mara, voss] = [atNorth.helmet("h07"), atSouth.helmet("h13")];
  mara.hit("h13");
  voss.shot();
  await expect.poll(() => [mara.pending, voss.pending, mara.status?.signal]).toEqual([0, 0, "idle"]);

  await mara.stop();
  const walked = atSouth.helmet("h07", { beatMs: 3_600_000 });
  await expect.poll(() => walked.status?.signal).toBe("idle");
  field.setStatus("h07", DOWN);
  await expect.poll(() => walked.status).toMatchObject(DOWN);
  expect(voss.status?.signal).toBe("idle");
});

test("a port that appears after the start is opened", async () => {
  const cable = await serialCable({ plugged: false });
  const { link, field, untilUp } = await startBench({ serial: [cable.near] });
  await expect.poll(() => link(1)).toMatchObject({ up: false, problem: expect.stringContaining("aftermath ports") });

  await cable.plug();
  await untilUp(1);
  (await rawDevice(cable.far)).write(hitLine(1));
  await expect.poll(() => field.seqs("h07")).toEqual([1]);
});

test("half a line from before an unplug is forgotten", async () => {
  const { cable, field, link, untilUp } = await wired();
  const device = await rawDevice(cable.far);
  device.write(hitLine(1) + hitLine(2).slice(0, 12));
  await expect.poll(() => field.seqs("h07")).toEqual([1]);
  await cable.unplug();
  await expect.poll(() => link(1)?.up).toBe(false);

  await cable.plug();
  await untilUp(1);
  await expect.poll(() => device.write(hitLine(2).slice(12) + hitLine(3))).toBe(true);
  await expect.poll(() => field.seqs("h07")).toEqual([1, 3]);
});

test("an unplug with unread data is noticed with nothing written, again and again", async () => {
  const { cable, link, untilUp } = await wired();
  for (let round = 0; round < 3; round++) {
    const far = openSync(cable.far, constants.O_WRONLY | constants.O_NOCTTY);
    writeSync(far, "unread noise ".repeat(200));
    closeSync(far);
    // Blocking here keeps the bytes unread until the cable is gone.
    execFileSync("sleep", ["0.1"]);
    const unplugged = cable.unplug();
    execFileSync("sleep", ["0.1"]);
    await unplugged;
    await expect.poll(() => link(1)?.up).toBe(false);
    await cable.plug();
    await untilUp(1);
  }
});

test("hits taken while the base station was unplugged arrive when it is back", async () => {
  const { cable, field } = await wired();
  const helmet = (await station(cable.far)).helmet("h07");
  await cable.unplug();
  for (let count = 0; count < 50; count++) helmet.hit("h13");
  await cable.plug();

  await expect.poll(() => helmet.pending).toBe(0);
  expect(field.seqs("h07")).toHaveLength(50);
});

test("noise, a bad CRC and an endless line are counted, and the next hit is read", async () => {
  const { cable, field, link, devices } = await wired();
  const device = await rawDevice(cable.far);
  device.write(`\x00\xfe~${hitLine(1)}${hitLine(2).replace("h07", "h08")}$A1,ack,h07,3,41*03D35A9A\n\r\n`);
  await expect.poll(() => link(1)?.errors).toEqual({ frame: 1, crc: 1 });
  expect(devices.traffic(0)[0]).toMatchObject({ link: cable.near, text: "\\x00\\xfe~", error: "frame" });

  device.write(`$${"A".repeat(200_000)}${hitLine(3)}`);
  await expect.poll(() => field.seqs("h07")).toEqual([1, 3]);
  expect(link(1)?.errors.oversized).toBeGreaterThan(0);
  await expect.poll(() => device.got().match(/ack,h0\d,3,\d/g)).toEqual(["ack,h07,3,1", "ack,h07,3,3"]);
});

test("lines that all fail point to the baud rate, until one is read", async () => {
  const { cable, link } = await wired({ baud: 9600 });
  const device = await rawDevice(cable.far);
  device.write("\x80\xf8\x00x".repeat(400));
  await expect.poll(() => link(1)?.problem).toContain("9600 baud");

  device.write(hitLine(1));
  await expect.poll(() => link(1)?.problem).toBeUndefined();
});

test("a port that the user may not open names the dialout group", () => {
  const path = join(scratchFolder(), "ttyUSB0");
  writeFileSync(path, "");
  chmodSync(path, 0o000);
  // Root may open anything, so the port is tried in a process that can give that up.
  const script = `
    const { ReconnectingPort } = await import("./src/devices/serial/reconnecting-port.ts");
    if (process.getuid() === 0) process.setuid("nobody");
    const port = new ReconnectingPort(process.argv[1], 9600, { closed: (problem) => { console.log(problem); port.stop(); } });`;
  const said = execFileSync(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script, path]);
  expect(said.toString()).toContain("dialout");
});

test("a file that is no serial port says what to do, and keeps the system's words apart", async () => {
  const path = join(scratchFolder(), "ttyUSB0");
  writeFileSync(path, "");
  const { link } = await startBench({ serial: [path] });
  await expect
    .poll(() => link(1))
    .toMatchObject({
      problem: `${path} cannot be opened as a serial port. Choose another under Settings → Equipment.`,
      detail: expect.stringContaining("ioctl"),
    });
});

test("a port that another program holds says so, and is taken when it is let go", async () => {
  const cable = await serialCable();
  const holder = await rawDevice(cable.near);
  const { link, untilUp } = await startBench({ serial: [cable.near] });
  await expect.poll(() => link(1)?.problem).toContain("Another program");
  await holder.stop();
  await untilUp(1);
});

test("a port that takes no more bytes is given no more", async () => {
  const cable = await serialCable();
  const port = new ReconnectingPort(cable.near, 9600, { opened: () => () => {}, closed() {} });
  onTestFinished(() => port.stop());
  await expect.poll(() => port.isOpen).toBe(true);
  await expect.poll(() => port.write("x".repeat(100_000))).toBe(false);
});

test("a revoked helmet is not heard on serial either", async () => {
  const { cable, devices, field, link } = await wired();
  devices.enrol("h07", "native");
  devices.revoke("h07");
  const device = await rawDevice(cable.far);
  device.write(hitLine(1) + hitLine(1, "h13"));

  await expect.poll(device.got).toMatch(/^\$A1,ack,h13,/);
  expect(field.events).toHaveLength(1);
  expect(link(1)?.errors).toEqual({ revoked: 1 });
});

test("endless made-up ids crowd out neither an enrolled helmet nor one already heard", async () => {
  const { cable, devices, field, link } = await wired();
  devices.enrol("h13", "native");
  const madeUp = Array.from({ length: MAX_UNKNOWN_HELMETS + 9 }, (_, index) => hitLine(1, `x${index}`));
  (await rawDevice(cable.far)).write([hitLine(1), ...madeUp, hitLine(2), hitLine(1, "h13")].join(""));

  await expect.poll(() => [field.seqs("h07"), field.seqs("h13")]).toEqual([[1, 2], [1]]);
  expect(link(1)?.errors).toEqual({ crowd: 10 });
});

test("a BRX tagger is pinged, and its frames need no line feed", async () => {
  const { cable, field } = await wired({ kind: "brx", helmet: "Tactix2" });
  const tagger = await rawDevice(cable.far);
  await expect.poll(tagger.got).toContain("$PING,*");
  tagger.write("$PONG,*$HIR,4,0,19,2,9,0,3,*$HP,45,61,0,*\r\n$HIR,0,0,7,1,9,,3,*");

  await expect
    .poll(() => field.events)
    .toMatchObject([
      { type: "hit", helmet: "Tactix2", kind: "brx", by: "19", sensor: "4" },
      { type: "hit", helmet: "Tactix2", kind: "brx", by: "7", sensor: "0" },
    ]);
  expect(field.beats[0]).toMatchObject({ type: "beat", helmet: "Tactix2", kind: "brx", armed: false });
});
