import { expect, onTestFinished } from "vitest";
import { ReconnectingPort } from "../../src/devices/serial/reconnecting-port.ts";

/** The device's end of a cable, for writing any bytes and seeing all that come back. */
export async function rawDevice(path: string) {
  let got = "";
  const take = (chunk: Buffer) => {
    got += chunk.toString("latin1");
  };
  const port = new ReconnectingPort(path, 115200, { opened: () => take, closed() {} });
  onTestFinished(() => port.stop());
  await expect.poll(() => port.isOpen).toBe(true);
  return { write: (text: string) => port.write(text), got: () => got, stop: () => port.stop() };
}
