import { connectAsync } from "mqtt";
import { expect, onTestFinished, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";
import { CAKE_RAID, PARTY } from "../support/laffs-table.ts";

test("echoes and resends daze once, a late report slumps, and a crash changes no die", async () => {
  const daemon = await startDaemon({ config: { rules: { dazeSeconds: 600, slumpSeconds: 600 } } });
  const login = await daemon.api("/api/helmets", { id: "h01" });
  const client = await connectAsync(daemon.mqttUrl, { ...login, reconnectPeriod: 0 });
  onTestFinished(() => client.endAsync(true));
  const heard = { ack: [], status: [] };
  client.on("message", (topic, payload) => heard[topic.split("/").at(-1)].push(JSON.parse(payload)));
  await client.subscribeAsync(["aftermath/v1/h01/ack", "aftermath/v1/h01/status"]);
  const uptime = () => Math.floor(performance.now());
  const report = async (seq, t, sensor) => {
    const acks = heard.ack.length;
    await client.publishAsync(
      "aftermath/v1/h01/event",
      JSON.stringify({ type: "hit", boot: 1, seq, t, now: uptime(), sensor }),
    );
    await expect.poll(() => heard.ack.length).toBeGreaterThan(acks);
  };
  const max = async () => (await daemon.state()).mission.participants[0];
  const stumbles = async () => (await daemon.api("/api/missions/1")).game.stumbles;

  await daemon.send(...PARTY, CAKE_RAID[0], { ...CAKE_RAID[1], helmet: "h01" }, { ...CAKE_RAID[3], force: true });
  const early = uptime();
  await expect.poll(() => uptime() - early).toBeGreaterThan(200);
  const shot = uptime();
  await expect.poll(() => uptime() - shot).toBeGreaterThan(20);
  await report(2, shot, "front");
  await report(3, shot + 20, "back");
  await report(2, shot, "front");
  expect(await max()).toMatchObject({ status: "dazed", hitsTaken: 1 });
  await expect.poll(() => heard.status.at(-1)).toMatchObject({ status: "dazed", signal: "down" });
  const rolled = await stumbles();
  expect(rolled).toMatchObject([{ event: "h01:1:2" }]);

  await report(1, early + 50, "front");
  expect(await max()).toMatchObject({ status: "slumped", hitsTaken: 2 });
  await expect.poll(() => heard.status.at(-1)).toMatchObject({ status: "slumped", signal: "safe" });

  await daemon.kill();
  await daemon.start();
  await daemon.send({ type: "void", event: "h01:1:1" });
  expect(await stumbles()).toEqual(rolled);
});

test("a helmet is told to play again when the daze is over, with no further event", async () => {
  const daemon = await startDaemon({ config: { rules: { dazeSeconds: 600 } } });
  const helmet = await daemon.helmet("h01");
  await daemon.send(...PARTY, CAKE_RAID[0], { ...CAKE_RAID[1], helmet: "h01" }, CAKE_RAID[3]);
  await expect.poll(() => helmet.status?.signal).toBe("play");
  await daemon.send({ type: "hit", target: "Max" });
  await expect.poll(() => helmet.status.signal).toBe("down");
  await daemon.send({ type: "laffs.condition", character: "Max", status: "dazed", seconds: 0.5 });
  await expect.poll(() => helmet.status).toMatchObject({ signal: "play", status: "up" });
});
