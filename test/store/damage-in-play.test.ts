import { expect, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";
import { create, hit, join, mission } from "../support/script.ts";
import { playedOnce, startBackupsOf, succeed } from "../support/site.ts";
import { spoilInUse } from "../support/spoil.ts";
import { watch } from "../support/stream.ts";

test.each(["journal", "journal_by_number", "players", "passes", "clock"])(
  "with a bad page in %s the daemon stays up, shows the last state as not live, and names the backup",
  async (table) => {
    const daemon = await startDaemon({ data: await playedOnce() });
    const helmet = await daemon.helmet("h1");
    await daemon.send(create("Ike", { hits: 9 }), ...mission(join("Ike", { helmet: "h1" })));
    helmet.hit();
    await expect.poll(() => helmet.pending).toBe(0);
    const auth = { authorization: `Bearer ${daemon.token}` };
    const earlier = await watch(daemon.url, auth);
    await expect.poll(() => startBackupsOf(daemon.data)).toHaveLength(1);

    await spoilInUse(daemon, table);
    await daemon.request("/api/state");
    if (table !== "journal_by_number") await expect.poll(async () => (await daemon.state()).notLive).toBe(true);
    helmet.hit();
    const advice = `aftermath restore ${daemon.data}/backups/${startBackupsOf(daemon.data)[0]}`;
    await expect.poll(async () => JSON.stringify((await daemon.state()).troubles)).toContain(advice);
    await expect(daemon.send(hit("Ike"))).rejects.toThrow(/^507.*damaged/);
    await expect(daemon.api("/api/helmets", { id: "h2" })).rejects.toThrow(/^507.*damaged/);
    const last = { notLive: true, camp: { notLive: true }, mission: { participants: [{ name: "Ike", hits: 8 }] } };
    expect(await daemon.state()).toMatchObject(last);
    expect((await daemon.character("Ike")).hits).toBe(8);
    for (const { events } of [earlier, await watch(daemon.url, auth)]) {
      await expect.poll(() => events.findLast(({ name }) => name === "state")?.data).toMatchObject(last);
      await expect.poll(() => JSON.stringify(events.findLast(({ name }) => name === "pulse") ?? "")).toContain(advice);
    }

    await daemon.send({ type: "mission.pause" });
    await expect.poll(() => helmet.status.signal).toBe("pause");
    // The pause must outlast the daemon's next try at storing.
    const failures = async () =>
      /^aftermath_failures_total (\d+)/m.exec(await (await daemon.request("/metrics")).text())[1];
    const before = await failures();
    await expect.poll(failures).not.toBe(before);
    expect((await daemon.state()).mission.phase).toBe("paused");
    expect([helmet.pending, (await fetch(`${daemon.url}/healthz`)).status]).toEqual([1, 503]);

    expect(await daemon.stop()).toBe(1);
    await succeed(...advice.split(" ").slice(1), "--data", daemon.data);
    await daemon.start();
    expect((await fetch(`${daemon.url}/healthz`)).status).toBe(200);
  },
);
