import { expect, onTestFinished, test } from "vitest";
import { toLine } from "../../src/devices/native/lines.ts";
import { openBaseStation } from "../../src/simulator/base-station.ts";
import { startDaemon } from "../support/daemon.ts";
import { startMosquitto } from "../support/mosquitto.ts";
import { serialCable } from "../support/pty.ts";
import { liveHelmet, plainClient, tasmotaShot } from "./bench.ts";
import { rawDevice } from "./raw-device.ts";

type Daemon = Awaited<ReturnType<typeof startDaemon>>;

const untilLinksAreUp = (daemon: Daemon) =>
  expect.poll(async () => (await daemon.api("/api/helmets")).links.filter(({ up }) => !up)).toEqual([]);

const hitsTaken = async (daemon: Daemon) =>
  Object.fromEntries((await daemon.state()).characters.map(({ name, hitsTaken }) => [name, hitsTaken]));

/** Starts a mission for new characters, each given with their check-in and what they are made with. */
async function startMission(daemon: Daemon, cast: Record<string, { helmet: string; gun?: number; made?: object }>) {
  await daemon.send({ type: "mission.create", name: "Water Tower" });
  for (const [name, { made, ...checkIn }] of Object.entries(cast)) {
    await daemon.send(
      { type: "character.create", name, ...made },
      { type: "mission.join", character: name, ...checkIn },
    );
  }
  await daemon.send({ type: "mission.start", force: true });
}

test.each(["the embedded broker", "Mosquitto"])("all five kinds play in one mission on %s", async (broker) => {
  const [radio, bluetooth] = [await serialCable(), await serialCable()];
  const outside = broker === "Mosquitto" ? (await startMosquitto()).url : undefined;
  const serial = [radio.near, { path: bluetooth.near, kind: "brx", helmet: "brx-1" }];
  const daemon = await startDaemon({ config: { serial, mqtt: { broker: outside } } });
  await untilLinksAreUp(daemon);
  const device = async (id: string, kind: string) =>
    plainClient(outside ?? daemon.mqttUrl, await daemon.api("/api/helmets", { id, kind }));
  const [tasmota, gateway, lzrtag] = [
    await device("tasmota_AB12CD", "tasmota"),
    await device("OMG_3", "openmqttgateway"),
    await device("24.0A.C4", "lzrtag"),
  ];
  const [tagger, station] = [await rawDevice(bluetooth.far), await openBaseStation({ path: radio.far })];
  onTestFinished(() => station.stop());
  await startMission(daemon, {
    Mara: { helmet: "h07", gun: 13, made: { gear: ["revolver"] } },
    Tas: { helmet: "tasmota_AB12CD" },
    Omega: { helmet: "OMG_3" },
    Lazar: { helmet: "24.0A.C4" },
    Brix: { helmet: "brx-1" },
  });

  const infrared = (Protocol: string, Bits: number, Data: string) =>
    JSON.stringify({ IrReceived: { Protocol, Bits, Data } });
  tasmota.publish("tele/tasmota_AB12CD/RESULT", infrared("NEC", 32, "0x20DF10EF"));
  tasmota.publish("tele/tasmota_AB12CD/RESULT", infrared("MILESTAG2", 24, "0x8123E8"));
  tasmota.publish("tele/tasmota_AB12CD/RESULT", infrared("MILESTAG2", 14, "0x0379"));
  const code = '{"value":889,"protocol":97,"bits":14,"hex":"0x379","protocol_name":"MILESTAG2"}';
  for (const _ of [1, 2]) gateway.publish("home/OMG_3/IRtoMQTT", code);
  lzrtag.publish("/esp32/lzrtag/24.0A.C4/event/ir_hit", '{"shooterID":13,"target":"24.0A.C4","arbCode":1}', { qos: 1 });
  tagger.write("$HIR,4,15,0,1,8,0,0,*$HIR,4,0,13,2,9,0,3,*$HP,45,61,0,*");
  station.helmet("h07").hit();

  await expect.poll(() => hitsTaken(daemon)).toEqual({ Mara: 1, Tas: 1, Omega: 2, Lazar: 1, Brix: 1 });
  const resending = (await daemon.state()).helmets.filter(({ resends }) => resends);
  expect(resending.map(({ id }) => id)).toEqual(["h07"]);
  // Only gun 13's owner has fired, which owes an ammo and a weapon check.
  await daemon.send({ type: "mission.end" });
  expect((await daemon.state()).mission.checksOwed).toBe(2);
});

test("helmets on both transports follow their wearers from play through a pause to death, and after a restart", async () => {
  const cable = await serialCable();
  const daemon = await startDaemon({ args: ["--serial", cable.near] });
  await untilLinksAreUp(daemon);
  const station = await openBaseStation({ path: cable.far });
  onTestFinished(() => station.stop());
  const helmets = [await daemon.helmet("h07"), station.helmet("h13")];
  const allShow = (status: object) =>
    expect.poll(() => helmets.map((one) => one.status)).toMatchObject([status, status]);
  await allShow({ signal: "idle", status: "none" });

  const made = { hits: 1 };
  await startMission(daemon, { Mara: { helmet: "h07", made }, Voss: { helmet: "h13", made } });
  await allShow({ signal: "play", status: "up", hits: 1 });
  await daemon.send({ type: "mission.pause" });
  await allShow({ signal: "pause" });
  await daemon.send({ type: "mission.resume" }, ...["Mara", "Voss"].map((target) => ({ type: "hit", target })));
  await allShow({ signal: "down", status: "bleeding", hits: 0 });

  await daemon.kill();
  await daemon.start();
  for (const helmet of helmets) helmet.reboot();
  await allShow({ signal: "down" });
  for (const helmet of helmets) helmet.hit();
  await allShow({ signal: "out", status: "dead" });
});

test("the board shows what a rebooted helmet still keeps, by either transport", async () => {
  const cable = await serialCable();
  const daemon = await startDaemon({ args: ["--serial", cable.near] });
  await untilLinksAreUp(daemon);
  const radio = await rawDevice(cable.far);
  const wifi = await plainClient(daemon.mqttUrl, await daemon.api("/api/helmets", { id: "h13" }));
  const backlogs = async () => (await daemon.state()).helmets.map(({ backlog }) => backlog);
  for (const [now, old] of [
    [40, 2],
    [5040, 0],
  ]) {
    const beat = { type: "beat", boot: 4, seq: 0, now, old } as const;
    radio.write(`${toLine("h07", beat)}\n`);
    wifi.publish("aftermath/v1/h13/event", JSON.stringify(beat));
    await expect.poll(backlogs).toEqual([old, old]);
  }
});

test("a medic's touch starts first aid with no referee near, and letting go breaks it off", async () => {
  const daemon = await startDaemon();
  const patient = await daemon.helmet("h07");
  await startMission(daemon, {
    Mara: { helmet: "h07", made: { hits: 1 } },
    Voss: { helmet: "h21", made: { skills: { medical: 1 } } },
  });
  await daemon.send({ type: "hit", target: "Mara" });
  const medic = async () => (await daemon.state()).mission.participants.find(({ name }) => name === "Mara").tendedBy;

  patient.touch("h21");
  await expect.poll(medic).toBe("Voss");
  patient.release("h21");
  await expect.poll(medic).toBeUndefined();
  expect((await daemon.character("Mara")).status).toBe("bleeding");
});

test("bad input on every link is counted and barely logged, while another helmet's hit counts", async () => {
  const cable = await serialCable();
  const daemon = await startDaemon({ args: ["--serial", cable.near] });
  await untilLinksAreUp(daemon);
  const helmet = await daemon.helmet("h07");
  await startMission(daemon, { Mara: { helmet: "h07" } });
  const broken = await plainClient(daemon.mqttUrl, await daemon.api("/api/helmets", { id: "h66" }));

  (await rawDevice(cable.far)).write(`${"$A1,hit,h07,3,41,81250,81262,h13*00000000\n".repeat(500)}${"~".repeat(257)}`);
  for (let count = 0; count < 500; count++) broken.publish("aftermath/v1/h66/event", "{");
  helmet.hit();
  const errors = async () => (await daemon.api("/api/helmets")).links.map((link) => link.errors);
  await expect.poll(errors).toEqual([{ json: 500 }, { crc: 500, oversized: 1 }]);
  await expect.poll(() => hitsTaken(daemon)).toEqual({ Mara: 1 });
  expect(daemon.output.stderr.split("\n").length).toBeLessThan(30);
  expect(await daemon.stop()).toBe(0);
});

test("on Mosquitto, a Tasmota hit taken while the daemon is dead is held, and a native helmet's counts", async () => {
  const { url } = await startMosquitto();
  const daemon = await startDaemon({ args: ["--broker", url] });
  await untilLinksAreUp(daemon);
  const [board, helmet] = [await plainClient(url), await liveHelmet({ url, helmet: "h07" })];
  await board.publishAsync("tele/t1/RESULT", tasmotaShot(1), { qos: 1 });
  await expect.poll(async () => (await daemon.state()).helmets.map(({ id }) => id)).toEqual(["h07", "t1"]);
  await startMission(daemon, { Mara: { helmet: "h07" }, Tas: { helmet: "t1" } });

  await daemon.kill();
  helmet.hit();
  await board.publishAsync("tele/t1/RESULT", tasmotaShot(2), { qos: 1 });
  await daemon.start();
  await expect.poll(() => hitsTaken(daemon)).toEqual({ Mara: 1, Tas: 0 });
  await expect.poll(async () => (await daemon.state()).mission.held).toMatchObject([{ helmet: "t1" }]);
});
