import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runUntilStopped, scratchFolder } from "../support/program.ts";

/** A datagram socket like systemd's, the environment that systemd gives with it, and what has been sent to it. */
export async function notifySocket() {
  const folder = scratchFolder();
  const [socket, file] = [join(folder, "notify"), join(folder, "heard")];
  await runUntilStopped("python3", ["test/service/notify-socket.py", socket, file], /listening/);
  return {
    env: { NOTIFY_SOCKET: socket, WATCHDOG_USEC: "1000000" },
    heard: () => readFileSync(file, "utf8").match(/(READY|WATCHDOG|STOPPING)=1/g) ?? [],
  };
}
