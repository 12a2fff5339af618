import { readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { expect, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";
import { cast, create, end, hit } from "../support/script.ts";
import { watch } from "../support/stream.ts";

const post = (url, body, headers = {}) =>
  fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
    body: JSON.stringify(body),
  });

async function paired(daemon, role) {
  const { code } = await daemon.api("/api/invitations", { role });
  const response = await post(`${daemon.url}/api/pair`, { code: code.toLowerCase(), name: `The ${role}` });
  return {
    code,
    id: (await response.json()).id,
    headers: { cookie: response.headers.get("set-cookie").split(";")[0] },
  };
}

test("a stranger learns nothing and changes nothing, on any route that the API describes", async () => {
  const daemon = await startDaemon();
  await daemon.send(...cast({ Mara: {} }));
  const { paths } = await daemon.api("/api/openapi.json");
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [method, path.replace(/{\w+}/g, "1")]),
  );
  const open = [];
  for (const [method, path] of [
    ...routes,
    ["get", "/api/unheard-of"],
    ["put", "/api/state"],
    ["get", "//api/state"],
    ["get", "/%61pi/state"],
  ]) {
    for (const headers of [{}, { authorization: "Bearer guess" }, { cookie: "aftermath=" }]) {
      const { status } = await fetch(daemon.url + path, { method: method.toUpperCase(), headers, redirect: "manual" });
      if (status !== 401 && status !== 302) open.push(path);
    }
  }
  expect(routes.length).toBeGreaterThan(20);
  expect([...new Set(open)].sort()).toEqual(["/api/pair", "/healthz"]);
  expect((await fetch(`${daemon.url}/board`, { redirect: "manual" })).headers.get("location")).toBe("/pair");
  expect((await daemon.request("/board")).status).toBe(200);
  expect((await fetch(`${daemon.url}/assets/..%2f..%2fmain.js`)).ok).toBe(false);
  await daemon.stop();
  expect(readFileSync(joinPath(daemon.data, "aftermath.db"), "latin1")).not.toContain(daemon.token);
});

test("a display sees only base camp, a marshal cannot judge, and a revoked device is cut off at once", async () => {
  const daemon = await startDaemon();
  await daemon.send(...cast({ Mara: { hits: 1 }, Secret: {} }));
  const [display, marshal] = [await paired(daemon, "display"), await paired(daemon, "marshal")];
  const statusFor = async ({ headers }, path, body?) =>
    (await (body ? post(daemon.url + path, body, headers) : fetch(daemon.url + path, { headers }))).status;
  expect([await statusFor(display, "/api/state"), await statusFor(display, "/api/commands", create("Ike"))]).toEqual([
    403, 403,
  ]);
  expect([
    await statusFor(marshal, "/api/commands", hit("Mara")),
    await statusFor(marshal, "/api/invitations", { role: "referee" }),
  ]).toEqual([403, 403]);
  expect(await statusFor(marshal, "/api/commands", { type: "mission.close", force: true })).toBe(403);
  expect(await statusFor(marshal, "/api/commands", create("Ike"))).toBe(200);

  const screen = await watch(daemon.url, display.headers);
  await daemon.send(hit("Secret"), hit("Mara"), hit("Mara"));
  await expect.poll(() => screen.events.at(-1)?.data.fallen).toMatchObject([{ name: "Mara" }]);
  expect(JSON.stringify(screen.events)).not.toContain("Secret");
  await daemon.request(`/api/passes/${display.id}`, { method: "DELETE" });
  await expect.poll(screen.closed).toBe(true);
  expect(await statusFor(display, "/api/camp")).toBe(401);
});

test("a code pairs once, guessing is cut short, and another site's page cannot use a cookie", async () => {
  const daemon = await startDaemon();
  const referee = await paired(daemon, "referee");
  const statuses = [];
  for (let guess = 0; guess < 25; guess++)
    statuses.push((await post(`${daemon.url}/api/pair`, { code: referee.code })).status);
  expect([statuses[0], statuses.includes(429), statuses.includes(200)]).toEqual([401, true, false]);

  const from = async (origin) =>
    (await post(`${daemon.url}/api/commands`, create(origin), { ...referee.headers, origin })).status;
  expect([
    await from("http://other.test"),
    await from("http://127.0.0.1:1"),
    await from("null"),
    await from(daemon.url),
  ]).toEqual([403, 403, 403, 200]);
});

test("a bad request gets a 4xx that names the cause, and changes nothing", async () => {
  const daemon = await startDaemon();
  await daemon.send(...cast({ Mara: {} }));
  const before = (await daemon.state()).characters;
  const json = "application/json";
  for (const [body, type, status, message] of [
    ["{", json, 400, /JSON/],
    ["[]", json, 400, /"type"/],
    ['{"type":"explode"}', json, 400, /no command "explode"/],
    [
      '{"type":"hit","target":"Mara","shoter":"Mara","at":-1}',
      json,
      400,
      /time must be at least 0.*no field called "shoter"/,
    ],
    ['{"type":"hit","target":"Mara","id":"h07:3:41"}', json, 400, /kept for the daemon/],
    ['{"type":"hit","target":"Nobody"}', json, 409, /Nobody is not checked in/],
    [`{"type":"note","text":${"[".repeat(30_000)}${"]".repeat(30_000)}}`, json, 400, /text/],
    [JSON.stringify({ type: "note", text: "x".repeat(70_000) }), json, 413, /too large/],
    ['{"type":"hit","target":"Mara"}', "text/plain", 415, /application\/json/],
  ]) {
    const headers = { authorization: `Bearer ${daemon.token}`, "content-type": type };
    const response = await fetch(`${daemon.url}/api/commands`, { method: "POST", headers, body });
    expect([response.status, (await response.json()).error]).toMatchObject([
      status,
      { code: expect.any(String), message: expect.stringMatching(message) },
    ]);
  }
  expect(await (await daemon.request("/api/%zz")).json()).toMatchObject({ error: { code: "bad-request" } });
  expect((await daemon.state()).characters).toEqual(before);
});

test("one id gets one effect and one answer, sent at once or after a restart", async () => {
  const daemon = await startDaemon();
  await daemon.send(...cast({ Mara: { gear: ["riot-helmet"] } }), hit("Mara"), end());
  const draw = { type: "checks.draw", id: "tap" };
  const answers = await Promise.all([1, 2, 3].map(() => daemon.send(draw)));
  await daemon.kill();
  await daemon.start();
  expect(answers[0].draws).toHaveLength(1);
  expect([...answers, await daemon.send(draw)]).toEqual(Array(4).fill(answers[0]));
});

test("the stream gives the state first, then each character that changes, shaped as in the state", async () => {
  const daemon = await startDaemon();
  await daemon.send(...cast({ Mara: { gear: ["flak-jacket"] }, Ike: {} }));
  const { events } = await watch(daemon.url, { authorization: `Bearer ${daemon.token}` });
  await daemon.send(hit("Mara"));
  await expect.poll(() => events.filter(({ name }) => name === "pulse").length).toBeGreaterThan(1);
  expect(events[0].name).toBe("state");
  expect(events.filter(({ name }) => name === "character").map(({ data }) => data)).toEqual([
    await daemon.character("Mara"),
  ]);
});

test("a phone that stops reading is cut off, while the others miss nothing", async () => {
  const daemon = await startDaemon();
  const headers = { authorization: `Bearer ${daemon.token}` };
  const [stalled, healthy] = [await watch(daemon.url, headers), await watch(daemon.url, headers)];
  stalled.response.pause();
  // Each new character sends the whole state again. This is some 30 MB, more than the kernel will buffer.
  for (let count = 0; count < 300; count++)
    await daemon.send(create(`${"Long name ".repeat(24)}${count}`, { gear: Array(4).fill("revolver") }));
  await expect.poll(() => healthy.events.filter(({ name }) => name === "character").length).toBe(300);
  stalled.response.resume();
  await expect.poll(stalled.closed).toBe(true);
  expect(healthy.closed()).toBe(false);
});
