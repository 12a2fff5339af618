import { fromLine, isDownlink, toLine } from "../devices/native/lines.ts";
import type { Uplink } from "../devices/native/messages.ts";
import { lineSplitter } from "../devices/serial/line-splitter.ts";
import { ReconnectingPort } from "../devices/serial/reconnecting-port.ts";
import { Refusal } from "../rules/refusal.ts";
import type { HelmetTraits } from "./helmet.ts";
import { LiveHelmet } from "./live-helmet.ts";

export interface BaseStation {
  /** Powers up a helmet that this station relays. */
  helmet(id: string, traits?: HelmetTraits): LiveHelmet;
  /** Stops its helmets too. */
  stop(): Promise<void>;
}

/** Simulates a base station on a serial port. Rejects if the first open fails; after that it keeps reopening. */
export function openBaseStation({ path, baud = 115200 }: { path: string; baud?: number }): Promise<BaseStation> {
  const helmets = new Map<string, LiveHelmet>();

  function relay(line: string): void {
    const read = fromLine(line);
    if ("message" in read && isDownlink(read.message)) helmets.get(read.helmet)?.receive(read.message);
  }

  return new Promise((resolve, reject) => {
    let started = false;
    const port = new ReconnectingPort(path, baud, {
      opened() {
        started = true;
        for (const helmet of helmets.values()) helmet.connected();
        resolve(station);
        return lineSplitter(relay);
      },
      closed(problem) {
        if (started) return;
        void port.stop();
        reject(new Refusal("no-port", problem));
      },
    });
    const station: BaseStation = {
      helmet(id, traits) {
        const send = (message: Uplink): void => void port.write(`${toLine(id, message)}\n`);
        const helmet = new LiveHelmet(id, send, () => void helmets.delete(id), traits);
        helmets.set(id, helmet);
        helmet.connected();
        return helmet;
      },
      async stop() {
        await Promise.all([...helmets.values()].map((helmet) => helmet.stop()));
        await port.stop();
      },
    };
  });
}
