import { batch } from "@preact/signals";
import { patch } from "jsondiffpatch";
import type { CredentialView } from "../../http/credentials.ts";
import type { SocketEvent } from "../../http/deltas.ts";
import { request } from "./api.ts";
import { showClock } from "./clock.ts";
import { HANDLERS, lostSince, me } from "./live.ts";

/** The daemon sends an event every second. A locked phone's connection dies with no error, so a timeout detects it. */
const SILENCE_MS = 3500;
const RECONNECT_MS = 1000;
const CHECK_MS = 250;

/** Keeps the live signals in sync with the daemon for as long as the page is open. */
export function connect(): void {
  let socket: WebSocket | undefined;
  let [heardAt, openedAt] = [Date.now(), 0];

  function open(): void {
    openedAt = Date.now();
    // A WebSocket cannot tell a revoked device from a dead daemon. This request can, and also sends the Pi the time.
    request<CredentialView>("/api/me").then(
      (credential) => {
        me.value = credential;
      },
      () => me.value ?? lose(),
    );
    const latest = new Map<string, unknown>();
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/socket`);
    socket.onclose = lose;
    socket.onmessage = (message) =>
      batch(() => {
        heardAt = Date.now();
        lostSince.value = undefined;
        for (const { name, data, delta } of JSON.parse(message.data) as SocketEvent[]) {
          latest.set(name, data ?? patch(latest.get(name), delta));
          // The next patch changes the original in place, which a signal would not notice.
          HANDLERS[name](structuredClone(latest.get(name)) as never);
        }
      });
  }

  function lose(): void {
    if (socket) [socket.onclose, socket.onmessage] = [null, null];
    socket?.close();
    socket = undefined;
    lostSince.value = heardAt;
  }

  function checkConnection(): void {
    const waited = Math.abs(Date.now() - Math.max(heardAt, openedAt));
    // Allow longer when reconnecting: on a weak signal, the full state takes longer to arrive than a pulse.
    if (waited > (lostSince.value === undefined ? SILENCE_MS : 3 * SILENCE_MS)) lose();
    if (!socket && waited > RECONNECT_MS) open();
    if (lostSince.value === undefined) showClock();
  }

  open();
  setInterval(checkConnection, CHECK_MS);
  document.addEventListener("visibilitychange", checkConnection);
}
