import { spawn } from "node:child_process";
import type { Log } from "../referee/ports/devices.ts";

/**
 * Node has no Unix datagram sockets, so systemd-notify sends the messages. One long-lived shell runs it each time,
 * because forking the daemon itself every few seconds would delay hits.
 */
const RELAY = 'while read -r message; do systemd-notify "$message" || exit; done';
const FEEDS_PER_DEADLINE = 4;

/**
 * Under systemd, reports that the daemon is ready, and feeds the watchdog for as long as the event loop turns.
 * Gives the function that reports the stop.
 */
export function reportReady(log: Log): () => void {
  const { NOTIFY_SOCKET, WATCHDOG_USEC } = process.env;
  if (!NOTIFY_SOCKET) return () => {};

  let relay: NodeJS.WritableStream | undefined;
  function startRelay(): NodeJS.WritableStream {
    const child = spawn("/bin/sh", ["-c", RELAY], { stdio: ["pipe", "ignore", "ignore"] });
    child.on("error", () => {});
    child.on("close", (status) => {
      relay = undefined;
      if (status) log.warn({ status }, "systemd-notify failed");
    });
    // Every new relay sends READY, since the previous one may have died before sending it.
    child.stdin.on("error", () => {}).write("READY=1\n");
    return child.stdin;
  }
  function feed(): void {
    relay ??= startRelay();
    relay.write("WATCHDOG=1\n");
  }

  relay = startRelay();
  const deadlineMs = Number(WATCHDOG_USEC) / 1000;
  const timer = deadlineMs > 0 ? setInterval(feed, deadlineMs / FEEDS_PER_DEADLINE) : undefined;
  return () => {
    clearInterval(timer);
    relay?.end("STOPPING=1\n");
  };
}
