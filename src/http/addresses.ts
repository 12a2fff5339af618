import { networkInterfaces } from "node:os";
import type { FastifyRequest } from "fastify";

/** Wi-Fi, and the installer's network for the field. */
const FOR_PHONES = /^(w|field0$)/;

/** Where a phone can reach a daemon that listens on `host`, the likeliest first. */
export function addressesOf(host: string, port: number): [string, ...string[]] {
  const url = (address: string): string => `http://${address.includes(":") ? `[${address}]` : address}:${port}`;
  if (host !== "0.0.0.0" && host !== "::") return [url(host)];
  const outward = Object.entries(networkInterfaces())
    .sort(([one], [other]) => Number(FOR_PHONES.test(other)) - Number(FOR_PHONES.test(one)))
    .flatMap(([, addresses = []]) => addresses.filter(({ family, internal }) => family === "IPv4" && !internal));
  const [first = "localhost", ...others] = outward.map(({ address }) => address);
  return [url(first), ...others.map(url)];
}

/** The code follows the `#`, which a browser never sends, so no log or link preview can use it up. */
export function pairingLink(address: string, code: string): string {
  return `${address}/pair#${code}`;
}

/** The address by which somebody came works for others too, unless it is the machine's own. */
export function addressFor({ host, hostname, protocol }: FastifyRequest, own: () => string): string {
  return /^(localhost|127\.|\[::1\])/.test(hostname) ? own() : `${protocol}://${host}`;
}

/** As a `data:` URL. */
export async function qrCodeOf(link: string): Promise<string> {
  const { default: qrcode } = await import("qrcode");
  return `data:image/svg+xml,${encodeURIComponent(await qrcode.toString(link, { type: "svg" }))}`;
}
