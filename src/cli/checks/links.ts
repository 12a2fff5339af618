import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { connect } from "mqtt";
import { clientOptions, explain } from "../../devices/mqtt/client-options.ts";
import { REFEREE } from "../../devices/mqtt/mosquitto-config.ts";
import { listPorts } from "../../devices/serial/list-ports.ts";
import type { PortSettings } from "../../devices/settings.ts";
import { addressesOf } from "../../http/addresses.ts";
import type { Config } from "../../settings.ts";
import { isLocked } from "../../store/lock.ts";
import { about, type Verdict } from "./verdict.ts";

const TIMEOUT_MS = 10_000;

async function obstacleAt(host: string, port: number): Promise<string | undefined> {
  const server = createServer().listen(port, host);
  try {
    await once(server, "listening");
    await once(server.close(), "close");
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

/** A port must be free while the daemon is stopped, and taken while it runs. */
async function checkListener({ host, data }: Config, port: number, subject: string, setting: string): Promise<Verdict> {
  const { ok, skipped, warning, fault } = about(subject);
  if (port === 0) return skipped("The port is chosen at each start.");
  const [obstacle, running] = [await obstacleAt(host, port), isLocked(data)];
  if (obstacle === undefined) {
    return running
      ? warning(`The daemon is not on port ${port}. If ${setting} has been changed, restart the daemon.`)
      : ok(`Port ${port} is free. The daemon is not running.`);
  }
  if (obstacle === "EADDRINUSE") {
    return running
      ? ok(`Port ${port} is open.`)
      : fault(`Another program has port ${port}; \`sudo ss -ltnp\` names it. Stop it, or change ${setting}.`);
  }
  return obstacle === "EACCES"
    ? fault(`Only root may use port ${port}. Set ${setting} to 1024 or more.`)
    : fault(`This machine does not have the address ${host} (${obstacle}). Take host out of the config.`);
}

export async function checkScreens(config: Config): Promise<Verdict> {
  const { host, http, data } = config;
  const verdict = await checkListener(config, http.port, "screens", "http.port");
  if (verdict.grade !== "ok" || !isLocked(data)) return verdict;
  const { ok, fault } = about("screens");
  const [own] = addressesOf(host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host, http.port);
  const answer = await fetch(`${own}/healthz`, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => undefined);
  if (answer?.ok) return ok(`The daemon takes hits, and serves ${addressesOf(host, http.port).join(" and ")}`);
  return answer?.status === 503
    ? fault("The daemon runs but takes no hits. Mend the disk or the broker; its screens say which.")
    : fault(`The daemon does not answer on port ${http.port}. Restart it: sudo systemctl restart aftermath`);
}

export async function checkBroker(config: Config): Promise<Verdict> {
  const { mqtt } = config;
  if (!mqtt.broker) return checkListener(config, mqtt.port, "broker", "mqtt.port");
  const { ok, skipped, fault } = about("broker");
  // On the written files a login is its own client id, so this one would take the daemon's place and session.
  const sharesSession = mqtt.username === REFEREE;
  if (sharesSession && isLocked(config.data))
    return skipped("The daemon has its login, and takes hits only if that works.");
  // With the daemon's client id, this would disconnect the daemon and consume the hits queued for it.
  const clientId = `aftermath-doctor-${randomBytes(3).toString("hex")}`;
  const client = connect(mqtt.broker, { ...clientOptions(mqtt), clientId, clean: !sharesSession, reconnectPeriod: 0 });
  client.handleMessage = (_, done) => done(new Error("What waits is for the daemon to acknowledge."));
  const failure = await new Promise<Error | undefined>((resolve) => {
    client.on("connect", () => resolve(undefined));
    client.on("error", resolve);
    client.on("close", () => resolve(new Error("it hung up")));
  });
  client.end(failure !== undefined);
  // The address may hold a password.
  return failure
    ? fault(`${explain(failure)} (${failure.message})`)
    : ok(`${new URL(mqtt.broker).host} takes the login.`);
}

/** It never opens a port: that would reset an Arduino, and take bytes from the daemon. */
export function checkSerial({ path }: PortSettings): Verdict {
  const { ok, warning, fault } = about("serial");
  if (!statSync(path, { throwIfNoEntry: false })?.isCharacterDevice())
    return fault(`There is no port ${path}. Plug it in, or find its name with \`aftermath ports\`.`);
  try {
    accessSync(path, constants.R_OK | constants.W_OK);
    const steadier = listPorts().find(({ device }) => device === realpathSync(path));
    return path.includes("/by-id/") && steadier?.follows === "socket"
      ? warning(`${path} is there, but another adapter like it would take that name. Use ${steadier.path} instead.`)
      : ok(`${path} is there.`);
  } catch {
    return fault(`This user may not open ${path}. Add the user to the dialout group, and log in again.`);
  }
}
