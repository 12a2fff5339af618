import { expect, onTestFinished, test } from "vitest";
import { openBaseStation } from "../../src/simulator/base-station.ts";
import { connectHelmet } from "../../src/simulator/mqtt-helmet.ts";
import { startDaemon } from "../support/daemon.ts";
import { query } from "../support/database.ts";
import { startMosquitto } from "../support/mosquitto.ts";
import { serialCable } from "../support/pty.ts";
import { check, close, create, end, heal, join, MEDIC } from "../support/script.ts";
import { outlastEcho, untilClockShows } from "../support/time.ts";

test.each(["the embedded broker", "Mosquitto"])(
  "a mission over serial and %s survives kill -9, and ends right in SQLite",
  async (broker) => {
    const cable = await serialCable();
    const outside = broker === "Mosquitto" ? await startMosquitto() : undefined;
    const daemon = await startDaemon({ args: ["--serial", cable.near, ...(outside ? ["--broker", outside.url] : [])] });
    const station = await openBaseStation({ path: cable.far });
    onTestFinished(() => station.stop());
    const traits = { beatMs: 500 };
    const overMqtt = async (helmet) => {
      const login = await daemon.api("/api/helmets", { id: helmet });
      const connected = await connectHelmet({ url: outside?.url ?? daemon.mqttUrl, helmet, ...login, ...traits });
      onTestFinished(() => connected.stop());
      return connected;
    };
    const helmets = {
      Mara: station.helmet("h1", traits),
      Doc: station.helmet("h2", traits),
      Voss: await overMqtt("h3"),
      Ike: await overMqtt("h4"),
    };
    const delivered = () => expect.poll(() => Object.values(helmets).every(({ pending }) => pending === 0)).toBe(true);
    const nothingToWaitFor = () => expect.poll(async () => (await daemon.state()).mission.reasonsToWait).toEqual([]);
    const volley = async (target, shooter, rounds) => {
      for (let round = 0; round < rounds; round++) {
        await outlastEcho();
        helmets[target].hit(helmets[shooter].id);
      }
    };

    await daemon.send(
      create("Mara", { gear: ["flak-jacket", "revolver"] }),
      create("Doc", MEDIC),
      create("Voss", { gear: ["mini-gun"] }),
      create("Ike"),
      { type: "mission.create", name: "The Old Mill" },
      ...Object.entries(helmets).map(([name, { id }]) => join(name, { helmet: id })),
    );
    await nothingToWaitFor();
    await daemon.send({ type: "mission.start" });
    const started = performance.now();
    await untilClockShows(daemon, 0.5);
    await volley("Mara", "Voss", 2);
    await volley("Voss", "Mara", 2);
    await delivered();
    // These two are on their way, stored or not, as the daemon dies.
    await Promise.all([volley("Mara", "Voss", 1), volley("Ike", "Voss", 1)]);
    await daemon.kill();
    await volley("Mara", "Voss", 2);
    await volley("Voss", "Mara", 2);
    await daemon.start();
    await delivered();

    const passed = (performance.now() - started) / 1000;
    const { mission } = await daemon.state();
    expect([mission.phase, mission.clock >= passed - 0.01]).toEqual(["running", true]);
    await expect.poll(() => helmets.Voss.status?.signal).toBe("out");
    await daemon.send(end());
    await nothingToWaitFor();
    await daemon.send(
      check("Mara", "ammo", "revolver", "JH"),
      check("Mara", "armour", "flak-jacket", "KS"),
      check("Mara", "weapon", "revolver", "3C"),
      check("Voss", "ammo", "mini-gun", "4C"),
      check("Voss", "weapon", "mini-gun", "AD"),
      heal("Doc", "Mara", ["JS"]),
      close,
    );
    expect(await daemon.stop()).toBe(0);

    expect(query(daemon.data, "SELECT name, status, hits FROM characters")).toEqual([
      ["Mara", "up", 2],
      ["Doc", "up", 3],
      ["Voss", "dead", 0],
      ["Ike", "up", 2],
    ]);
    expect(query(daemon.data, "SELECT item, condition, packs FROM gear")).toEqual([
      ["flak-jacket", "broken", null],
      ["revolver", "ok", 0],
      ["mini-gun", "broken", 1],
    ]);
    expect(query(daemon.data, "SELECT target, shooter, verdict, count(*) FROM hits GROUP BY 1, 2, 3")).toEqual([
      ["Ike", "Voss", "scored", 1],
      ["Mara", "Voss", "scored", 5],
      ["Voss", "Mara", "scored", 4],
    ]);
    const closesAndDraws = "SELECT count(*), (SELECT count(*) FROM draws) FROM journal WHERE type = 'close'";
    expect(query(daemon.data, closesAndDraws)).toEqual([[1, 6]]);
  },
);
