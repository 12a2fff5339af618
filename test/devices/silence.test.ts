import { expect, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";
import { serialCable } from "../support/pty.ts";
import { relayTo } from "../support/relay.ts";
import { plainClient } from "./bench.ts";
import { mosquittoClub } from "./mosquitto-club.ts";
import { rawDevice } from "./raw-device.ts";

const silenceOf = (daemon, id: string) => async () =>
  (await daemon.state()).helmets.find((one) => one.id === id)?.silent;

test("on the embedded broker a helmet is silent once its last connection closes or misses its keep-alive", async () => {
  const daemon = await startDaemon();
  for (const kind of ["tasmota", "openmqttgateway", "lzrtag"]) {
    const [login, isSilent] = [await daemon.api("/api/helmets", { id: kind, kind }), silenceOf(daemon, kind)];
    const [old, latest] = [await plainClient(daemon.mqttUrl, login), await plainClient(daemon.mqttUrl, login)];
    await expect.poll(isSilent).toBe(false);
    await old.endAsync();
    await latest.subscribeAsync("anything").catch(() => {});
    expect(await isSilent()).toBe(false);
    latest.stream.destroy();
    await expect.poll(isSilent).toBe(true);

    const air = await relayTo(daemon.mqttPort);
    await plainClient(`mqtt://127.0.0.1:${air.port}`, { ...login, keepalive: 1 });
    await expect.poll(isSilent).toBe(false);
    air.loseAll();
    await expect.poll(isSilent).toBe(true);
  }
});

test("a tagger is silent when its port is unplugged, and when it stops answering the probe", async () => {
  const cable = await serialCable();
  const daemon = await startDaemon({ config: { serial: [{ path: cable.near, kind: "brx", helmet: "brx-1" }] } });
  const isSilent = silenceOf(daemon, "brx-1");
  const isUp = async () => (await daemon.api("/api/helmets")).links[1].up;
  const tagger = await rawDevice(cable.far);
  const answerOnce = async () => {
    await expect.poll(isUp).toBe(true);
    await expect.poll(() => tagger.write("$PONG,*") && isSilent().then((silent) => !silent)).toBe(true);
  };
  await answerOnce();
  await cable.unplug();
  await expect.poll(isUp).toBe(false);
  expect(await isSilent()).toBe(true);
  await cable.plug();
  await answerOnce();
  await expect.poll(isSilent).toBe(true);
});

test("on Mosquitto each kind's last will makes it silent, also for a daemon that starts later", async () => {
  const { daemon, first, logins, isSilent, untilUp } = await mosquittoClub();
  const wills = [
    ["t1", "tele/t1/LWT", "Online", "Offline"],
    ["omg", "home/omg/LWT", "online", "offline"],
    ["lzr", "/esp32/lzrtag/lzr/status", "OK", ""],
  ];
  const clients = [];
  for (const [id, topic, online, offline] of wills) {
    const will = { topic, payload: Buffer.from(offline), retain: true };
    clients.push(await plainClient(first.url, { ...logins[id], will }));
    clients.at(-1).publish(topic, online, { retain: true });
  }
  const silences = () => Promise.all(wills.map(([id]) => isSilent(id)));
  await expect.poll(silences).toEqual([false, false, false]);
  await daemon.kill();
  clients[0].stream.destroy();
  await daemon.start();
  await untilUp();
  await expect.poll(silences).toEqual([true, false, false]);
  for (const client of clients) client.stream.destroy();
  await expect.poll(silences).toEqual([true, true, true]);
  expect((await daemon.api("/api/helmets")).links[0].errors).toEqual({});
});

test("a hit that waited is no sign of life, and a helmet is silent while its broker is down", async () => {
  const { daemon, first, board, hits, isSilent } = await mosquittoClub();
  await daemon.stop();
  const helmet = await board();
  await helmet.shoot(...Array.from({ length: 30 }, () => 1));
  helmet.stream.destroy();
  await daemon.start();
  await expect.poll(() => hits().length).toBe(30);
  expect(await isSilent()).toBe(true);

  await board();
  await expect.poll(isSilent).toBe(false);
  await first.kill();
  await expect.poll(isSilent).toBe(true);
});

test("with no will, a helmet is silent when it misses its own regular message", async () => {
  const { daemon, first, logins, isSilent } = await mosquittoClub();
  const set = await plainClient(first.url, logins.lzr);
  for (const _ of [1, 2, 3, 4]) set.publish("/esp32/lzrtag/lzr/get/_ping", '{"battery":{"mv":3900,"percentage":61}}');
  await expect.poll(async () => (await daemon.state()).helmets[0]).toMatchObject({ battery: 61, silent: false });
  await expect.poll(() => isSilent("lzr")).toBe(true);
});

test("a will from the field that a helmet has left does not silence it, and one from the second field does", async () => {
  const { daemon, board, secondField, isSilent } = await mosquittoClub();
  const sawLine = (text: string) =>
    expect.poll(async () => (await daemon.api("/api/traffic")).map((line) => line.text)).toContain(text);
  const before = await board();
  const after = await board((await secondField()).url);
  await sawLine("aftermath/second-field/tele/t1/LWT Online");
  before.stream.destroy();
  await sawLine("tele/t1/LWT Offline");
  expect(await isSilent()).toBe(false);
  after.stream.destroy();
  await expect.poll(isSilent).toBe(true);
});
