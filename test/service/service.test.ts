import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { connectAsync } from "mqtt";
import { expect, test } from "vitest";
import { startCups } from "../print/cups-server.ts";
import { scratchFile, startDaemon } from "../support/daemon.ts";
import { startMosquitto } from "../support/mosquitto.ts";
import { serialCable } from "../support/pty.ts";
import { MARA, namesIn, usbStick, wholeMission } from "../support/site.ts";
import { outlast } from "../support/time.ts";
import { notifySocket } from "./notify-socket.ts";

const UNIT = "systemd/aftermath.service";
const analyze = (...args: string[]) => execFileSync("systemd-analyze", args, { encoding: "utf8", stdio: "pipe" });
const settings = (name: string) =>
  [...readFileSync(UNIT, "utf8").matchAll(new RegExp(`^${name}=(.*)$`, "gm"))].map(([, value]) => value);

function callsIn(name: string): string[] {
  if (!name.startsWith("@")) return [name];
  const lines = analyze("syscall-filter", name).split("\n").slice(1);
  return lines
    .map((line) => line.trim())
    .filter((line) => /^[@\w]/.test(line))
    .flatMap(callsIn);
}

test("the unit scores 2.5 or better", () => {
  const score = /exposure level for \S+ ([\d.]+)/.exec(analyze("security", "--offline=true", UNIT))[1];
  expect(Number(score)).toBeLessThanOrEqual(2.5);
});

test("the unit waits for no network, never gives up, and has nothing that hides a port or stops V8", () => {
  expect(["After", "Wants", "Requires"].flatMap(settings).join()).not.toContain("network");
  expect(["Type", "Restart", "StartLimitIntervalSec"].flatMap(settings)).toEqual(["notify", "always", "0"]);
  const harmful = [
    "PrivateDevices",
    "DevicePolicy",
    "DeviceAllow",
    "ProtectClock",
    "ProcSubset",
    "MemoryDenyWriteExecute",
  ];
  expect(harmful.flatMap(settings)).toEqual([]);
});

test("a day with serial, MQTT, a printout and a stick needs no call or socket that the unit forbids", {
  timeout: 400_000,
}, async () => {
  const [cable, stick, systemd, trace] = [
    await serialCable(),
    usbStick(),
    await notifySocket(),
    scratchFile("trace", ""),
  ];
  const cups = await startCups();
  await cups.switchOn();
  stick.plug();
  const daemon = await startDaemon({
    config: {
      serial: [cable.near],
      backups: { secondFolder: stick.folder },
      printing: { ...cups.settings, atClose: "mission" },
    },
    env: systemd.env,
    under: ["strace", "-f", "-qq", "-s", "0", "-o", trace],
  });
  await daemon.helmet("h01");
  writeFileSync(cable.far, "noise\n");
  await expect.poll(async () => (await daemon.api("/api/traffic")).some(({ text }) => text === "noise")).toBe(true);
  await daemon.send(MARA, ...wholeMission());
  await daemon.request("/metrics");
  await expect.poll(() => namesIn(stick.disk), { timeout: 90_000 }).toHaveLength(1);
  await expect.poll(() => cups.printed, { timeout: 180_000 }).toHaveLength(1);
  await daemon.stop();
  // Only a daemon that listens on every address lists them, and this command does it in the same way.
  const listing = scratchFile("trace", "");
  execFileSync("strace", ["-f", "-qq", "-o", listing, process.execPath, "-e", "os.networkInterfaces()"]);

  const traced = readFileSync(trace, "utf8") + readFileSync(listing, "utf8");
  const found = (pattern: RegExp) => [...new Set([...traced.matchAll(pattern)].map(([, name]) => name))];
  const [allowed, denied] = settings("SystemCallFilter").map((list) =>
    list.replace("~", "").split(" ").flatMap(callsIn),
  );
  // SQLite changes its files' owner only when it runs as root, which the service never does.
  const calls = found(/^\d+ +(\w+)\(/gm).filter((call) => !(call === "fchown" && process.getuid() === 0));
  expect(calls).toEqual(expect.arrayContaining(["ioctl", "fsync", "execve", "setpriority"]));
  expect(calls.filter((call) => !allowed.includes(call) || denied.includes(call))).toEqual([]);
  const families = found(/socket(?:pair)?\((AF_\w+)/g);
  expect(families).toContain("AF_NETLINK");
  expect(settings("RestrictAddressFamilies")[0].split(" ")).toEqual(expect.arrayContaining(families));
});

test("it reports ready, feeds the watchdog only while its event loop turns, and reports its stop", async () => {
  const systemd = await notifySocket();
  const daemon = await startDaemon({ env: systemd.env });
  await expect.poll(() => systemd.heard().slice(0, 3)).toEqual(["READY=1", "WATCHDOG=1", "WATCHDOG=1"]);

  process.kill(daemon.pid(), "SIGSTOP");
  const fedInAPeriod = async () => {
    const before = systemd.heard().length;
    await outlast(Number(systemd.env.WATCHDOG_USEC) / 1000);
    return systemd.heard().length - before;
  };
  await expect.poll(fedInAPeriod).toBe(0);
  process.kill(daemon.pid(), "SIGCONT");
  await expect.poll(fedInAPeriod).toBeGreaterThan(0);

  process.kill(daemon.pid(), "SIGTERM");
  await expect.poll(() => systemd.heard().at(-1)).toBe("STOPPING=1");
});

test("a daemon that cannot start never reports ready", async () => {
  const systemd = await notifySocket();
  const first = await startDaemon();
  await expect(startDaemon({ data: first.data, env: systemd.env })).rejects.toThrow("already running");
  expect(systemd.heard()).toEqual([]);
});

test("the log is JSON, and neither it nor the journal's other stream has a secret", async () => {
  const daemon = await startDaemon({ config: { log: { level: "debug" } }, env: (await notifySocket()).env });
  const { code } = await daemon.api("/api/invitations", { role: "referee" });
  const cookie = (await daemon.request("/api/pair", { body: { code } })).headers.get("set-cookie").split(/[=;]/)[1];
  const { password } = await daemon.api("/api/helmets", { id: "h02" });
  const wrongName = { username: "h20", password, reconnectPeriod: 0 };
  await expect(connectAsync(daemon.mqttUrl, wrongName)).rejects.toThrow("refused");
  await daemon.send(MARA, ...wholeMission());
  await daemon.stop();

  const { stdout, stderr } = daemon.output;
  const lines = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.map(({ msg }) => msg)).toEqual(expect.arrayContaining(["ready", "stopped"]));
  for (const secret of [daemon.token, code, cookie, password, "/pair#"]) expect(stdout + stderr).not.toContain(secret);
});

test("a broker's password stays out of the log, the metrics and the doctor's findings", async () => {
  const { port } = await startMosquitto();
  const daemon = await startDaemon({
    config: { mqtt: { broker: `mqtt://referee:hunter2@127.0.0.1:${port}` }, log: { level: "debug" } },
  });
  await expect.poll(() => daemon.output.stderr).toContain("The link is up");
  const metrics = await (await daemon.request("/metrics")).text();
  const { stdout } = await daemon.cli("doctor", "--host", "127.0.0.1", "--http-port", `${daemon.httpPort}`);
  for (const text of [daemon.output.stderr, metrics, stdout]) {
    expect(text).toContain(`127.0.0.1:${port}`);
    expect(text).not.toContain("hunter2");
  }
});
