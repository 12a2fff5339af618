import { networkInterfaces } from "node:os";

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
