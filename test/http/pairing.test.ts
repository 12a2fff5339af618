import { expect, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";

/** One browser's cookies, which go to every port of the host. */
function browser(jar = new Map()) {
  return async (daemon, path, body?) => {
    const cookie = [...jar].map((pair) => pair.join("=")).join("; ");
    const response = await daemon.request(path, { body, headers: { authorization: "", cookie } });
    for (const line of response.headers.getSetCookie()) jar.set(...line.split(";")[0].split("="));
    return response.ok ? (await response.json()).name : response.status;
  };
}

const invite = async (daemon) => (await daemon.api("/api/invitations", { role: "marshal" })).code;
const devices = async (daemon) => (await daemon.api("/api/passes")).filter(({ kind }) => kind !== "token");

test("a device whose answer was lost is not listed, and it alone can use the code again, even after a crash", async () => {
  const daemon = await startDaemon();
  const asked = { code: await invite(daemon), name: "Dee", key: "k".repeat(32) };
  await browser()(daemon, "/api/pair", asked);
  expect(await devices(daemon)).toEqual([]);
  await daemon.kill();
  await daemon.start();

  const phone = browser();
  for (const key of [undefined, "x".repeat(32)]) expect(await phone(daemon, "/api/pair", { ...asked, key })).toBe(401);
  expect([await phone(daemon, "/api/pair", asked), await phone(daemon, "/api/me")]).toEqual(["Dee", "Dee"]);
  const listed = await devices(daemon);
  expect(listed).toMatchObject([{ kind: "device", name: "Dee" }]);
  await daemon.request(`/api/passes/${listed[0].id}`, { method: "DELETE" });
  expect([await phone(daemon, "/api/pair", asked), await phone(daemon, "/api/me")]).toEqual([401, 401]);
});

test("a browser stays paired with two daemons on one host, and pairing again replaces only that one's secret", async () => {
  const daemons = [await startDaemon(), await startDaemon()];
  const phone = browser();
  const pair = async (daemon, name) => phone(daemon, "/api/pair", { code: await invite(daemon), name });
  const names = async () => [await phone(daemons[0], "/api/me"), await phone(daemons[1], "/api/me")];
  await pair(daemons[0], "North");
  await pair(daemons[1], "South");
  expect(await names()).toEqual(["North", "South"]);
  await pair(daemons[0], "North again");
  expect(await names()).toEqual(["North again", "South"]);
  await daemons[0].request(`/api/passes/${(await devices(daemons[0])).at(-1).id}`, { method: "DELETE" });
  expect(await names()).toEqual([401, "South"]);
});
