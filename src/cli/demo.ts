import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Daemon, startDaemon } from "../daemon.ts";
import { Replay } from "../imports/replay.ts";
import { gameCalled } from "../referee/games.ts";
import type { Log } from "../referee/ports/devices.ts";
import { refuse } from "../rules/refusal.ts";
import type { Config } from "../settings.ts";
import { playDemo } from "../simulator/demo.ts";
import { DEMOS } from "../simulator/demo-missions.ts";
import { loadConfig, localUrl, print, withReferee } from "./context.ts";

/** Takes only the addresses from the real config, so that no real folder, port, broker or printer is touched. */
export async function startDemo(game: string, real: Config, log: Log): Promise<Daemon> {
  const demo = DEMOS[gameCalled(game).id] ?? refuse("no-demo", `There is no demo of ${game}.`);
  const data = mkdtempSync(join(tmpdir(), "aftermath-demo-"));
  process.once("exit", () => rmSync(data, { recursive: true, force: true }));
  const config = await loadConfig({ data }, { host: real.host, http: real.http, mqtt: { port: real.mqtt.port } });
  await withReferee(config, { folder: data, clockMode: "script", writes: true }, (referee) => {
    const replay = new Replay(referee);
    for (const command of demo.prologue) replay.command(command, "Demo");
  });

  const daemon = await startDaemon(config, log);
  const stopPlaying = await playDemo(demo, {
    url: localUrl("mqtt", config, daemon.devices.broker().port),
    enrol: (helmet) => daemon.devices.enrol(helmet, "native"),
    // Whoever is watching may have paused or ended the mission themselves.
    command: (command) => void daemon.queue.command(command, { name: "Demo", role: "referee" }).catch(() => {}),
  });
  print([`This is a demo. Its data is in ${data}, and goes when it stops.`]);
  return {
    ...daemon,
    async stop() {
      await stopPlaying();
      await daemon.stop();
    },
  };
}
