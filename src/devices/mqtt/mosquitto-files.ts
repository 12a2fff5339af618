import { chownSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { HelmetRow } from "../enrolment.ts";
import { hashOf, newPassword } from "../passwords.ts";
import {
  aclFile,
  bridgeAccounts,
  brokerConfig,
  helmetAccount,
  passwordFile,
  queueFolderIn,
  REFEREE,
  refereeAccount,
  secondFieldConfig,
} from "./mosquitto-config.ts";

export interface MosquittoOptions {
  out: string;
  port: number;
  /** The address to listen on, if not all. */
  host?: string;
  /** Where a second field's broker finds this one, as `host` or `host:port`. */
  bridge?: string;
  helmets: HelmetRow[];
  /** Native helmets that log in with the referee's password. */
  simulated: string[];
}

/** Mosquitto, started by root, becomes the user `mosquitto`. */
function makeQueueFolder(path: string | undefined): void {
  if (!path || !mkdirSync(path, { recursive: true, mode: 0o700 }) || process.getuid?.() !== 0) return;
  const [, user, group] = /^mosquitto:[^:]*:(\d+):(\d+):/m.exec(readFileSync("/etc/passwd", "utf8")) ?? [];
  if (user) chownSync(path, Number(user), Number(group));
}

/** Writes everything that Mosquitto needs, and returns the files' paths. The passwords already there are kept. */
export function writeMosquittoFiles({ out, port, host, helmets, simulated, ...options }: MosquittoOptions): string[] {
  const folder = resolve(out);
  const earlier = (name: string, pattern: RegExp): string | undefined =>
    existsSync(join(folder, name)) ? pattern.exec(readFileSync(join(folder, name), "utf8"))?.[1] : undefined;

  const password = earlier("referee.yaml", /^ +password: "(\w+)"$/m) ?? newPassword();
  const bridge = options.bridge ?? earlier("second-field.conf", /^address (\S+)$/m);
  const bridgePassword = earlier("second-field.conf", /^remote_password (\S+)$/m) ?? newPassword();

  const enrolled = helmets.filter(({ helmet, revoked }) => !revoked && !simulated.includes(helmet));
  const accounts = [
    refereeAccount(hashOf(password)),
    ...(bridge ? bridgeAccounts(hashOf(bridgePassword)) : []),
    ...enrolled.flatMap(({ helmet, kind, passwordHash }) => helmetAccount(helmet, kind, passwordHash)),
    ...simulated.flatMap((helmet) => helmetAccount(helmet, "native", hashOf(password))),
  ];
  const listener = [port, host].join(" ").trim();
  const url = `mqtt://${host?.includes(":") ? `[${host}]` : (host ?? "127.0.0.1")}:${port}`;
  const login = `mqtt:\n  broker: ${url}\n  username: ${REFEREE}\n  password: "${password}"\n`;

  // Mosquitto reads these two as its own user. Hashes of random passwords give nothing away.
  const files: [name: string, text: string, mode: number][] = [
    ["passwords", passwordFile(accounts), 0o644],
    ["acl", aclFile(accounts), 0o644],
    ["mosquitto.conf", brokerConfig(folder, listener), 0o644],
    ["referee.yaml", login, 0o600],
  ];
  if (bridge) files.push(["second-field.conf", secondFieldConfig(folder, listener, bridge, bridgePassword), 0o600]);

  mkdirSync(folder, { recursive: true });
  makeQueueFolder(queueFolderIn(folder));
  return files.map(([name, text, mode]) => {
    const path = join(folder, name);
    writeFileSync(`${path}.new`, text, { mode, flush: true });
    renameSync(`${path}.new`, path);
    return path;
  });
}
