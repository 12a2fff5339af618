import { writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { freePort } from "./free-port.ts";
import { runUntilStopped, scratchFolder } from "./program.ts";

/**
 * Debian's Mosquitto on 127.0.0.1, open to all unless `config` gives the whole configuration instead.
 * Call it within a test; it is stopped when that ends.
 */
export async function startMosquitto(options: { port?: number; config?: string } = {}) {
  const port = options.port ?? (await freePort());
  const file = join(scratchFolder(), "mosquitto.conf");
  const config = options.config ?? `listener ${port} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true`;
  // As root it would become the user mosquitto, who cannot read a test's private files.
  writeFileSync(file, `user ${userInfo().username}\nlog_dest stderr\n${config}\n`);

  const run = () => runUntilStopped("mosquitto", ["-c", file], /mosquitto version \S+ running/);
  let running = await run();
  return {
    port,
    url: `mqtt://127.0.0.1:${port}`,
    log: () => running.output(),
    stop: () => running.stop(),
    kill: () => running.stop("SIGKILL"),
    /** After `stop`, on the same port. */
    async start() {
      running = await run();
    },
  };
}
