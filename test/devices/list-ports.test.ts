import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listPorts } from "../../src/devices/serial/list-ports.ts";
import { scratchFolder } from "../support/program.ts";

/** What `listPorts` makes of a /dev with these links. */
function listed(links: Record<string, string>, others: string[] = []) {
  const dev = realpathSync(scratchFolder());
  for (const folder of ["by-id", "by-path"]) mkdirSync(join(dev, "serial", folder), { recursive: true });
  for (const name of [...Object.values(links), ...others]) if (name !== "unplugged") writeFileSync(join(dev, name), "");
  for (const [link, device] of Object.entries(links)) symlinkSync(join(dev, device), join(dev, link));
  return listPorts(dev).map(({ path, device, follows }) => `${path} ${device} ${follows}`.replaceAll(dev, ""));
}

const FTDI = "serial/by-id/usb-FTDI_FT232R_USB_UART_AB0KXQ2P-if00-port0";
const socket = (number: number) => ({ [`serial/by-path/usb-0:1.${number}`]: `ttyUSB${number}` });
const bySocket = (number: number) => `/serial/by-path/usb-0:1.${number} /ttyUSB${number} socket`;

test("each port is listed once, by the steadiest name that it has", () => {
  const links = { [FTDI]: "ttyUSB0", "serial/by-id/usb-gone": "unplugged", ...socket(0), serial0: "ttyS0" };
  expect(listed(links, ["ttyACM0", "tty1"])).toEqual([
    `/${FTDI} /ttyUSB0 adapter`,
    "/serial0 /ttyS0 board",
    "/ttyACM0 /ttyACM0 nothing",
  ]);
});

test.each(["usb-1a86_USB_Serial-if00-port0", "usb-Silicon_Labs_CP2102_USB_to_UART_Bridge_Controller_0001-if00-port0"])(
  "%s goes by its socket, since a second one would take its name",
  (name) => {
    const alone = { [`serial/by-id/${name}`]: "ttyUSB0", ...socket(0) };
    expect(listed(alone)).toEqual([bySocket(0)]);
    expect(listed({ ...alone, ...socket(1), [FTDI]: "ttyUSB2", ...socket(2) })).toEqual([
      `/${FTDI} /ttyUSB2 adapter`,
      bySocket(0),
      bySocket(1),
    ]);
  },
);

test("two copies with one serial number both go by their sockets", () => {
  expect(listed({ [FTDI]: "ttyUSB1", ...socket(0), ...socket(1) })).toEqual([bySocket(0), bySocket(1)]);
});
