import { once } from "node:events";
import { get } from "node:http";
import { patch } from "jsondiffpatch";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";

/** Watches the live stream. `events` grows as they come. */
export function watch(url: string, headers: object) {
  return new Promise<{ events: { name: string; data }[]; response; closed: () => boolean }>((resolve, reject) => {
    const request = get(`${url}/api/live`, { headers: { ...headers } }, (response) => {
      const events = [];
      let unread = "";
      response.setEncoding("utf8").on("error", () => {});
      response.on("data", (text) => {
        const frames = (unread + text).split("\n\n");
        unread = frames.pop();
        for (const frame of frames)
          events.push({
            name: /^event: (.*)/.exec(frame)[1],
            data: JSON.parse(frame.slice(frame.indexOf("data: ") + 6)),
          });
      });
      resolve({ events, response, closed: () => response.closed });
    }).on("error", reject);
    onTestFinished(() => void request.destroy());
  });
}

/** Watches as a screen does. `latest` has each event's last value by name, and `bytes` counts what has come. */
export async function watchSocket(url: string, headers: object) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/api/socket`, { headers: { ...headers } });
  const screen = { socket, latest: {}, bytes: 0 };
  socket.on("message", (message: Buffer) => {
    screen.bytes += message.length;
    for (const { name, data, delta } of JSON.parse(String(message)))
      screen.latest[name] = data ?? patch(screen.latest[name], delta);
  });
  onTestFinished(() => socket.terminate());
  await once(socket, "message");
  return screen;
}
