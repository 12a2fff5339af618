import { expect, test } from "vitest";
import { RIGHTS } from "../../src/referee/rights.ts";
import { startDaemon } from "../support/daemon.ts";
import { wordingFault } from "../support/wording.ts";

const FIELDS = ["code", "name", "key", "role", "id", "kind", "what", "mission", "character", "game", "paper", "after"];
const all = (value) => Object.fromEntries(FIELDS.map((name) => [name, value]));
const BODIES = [
  "",
  "{",
  "null",
  '{"odd":1}',
  ...["", 0, "?", "x".repeat(9000)].map((value) => JSON.stringify(all(value))),
];
const ROUTES = Object.keys(RIGHTS.route).filter((route) => / \/api\/(?!live|socket)|assets/.test(route));

function requestsFor(route) {
  const [method, pattern] = route.split(" ");
  const paths = new Set(["0", "999", "x".repeat(70), "%zz"].map((value) => pattern.replace(/:\w+|\*/g, value)));
  return [...paths].flatMap((path) =>
    method === "POST"
      ? BODIES.map((body) => ({ method, path, body }))
      : ["", "mission=999", "mission=x&name=", "name=Nobody"].map((query) => ({ method, path: `${path}?${query}` })),
  );
}

test("every route refuses in plain words, whoever asks", async () => {
  const daemon = await startDaemon();
  const { paths } = await daemon.api("/api/openapi.json");
  // Such a route has nothing to refuse a referee for, and would do its work.
  const takesNothing = (route) => {
    const { requestBody, parameters } = paths[route.replace("POST ", "")]?.post ?? { parameters: [] };
    return !requestBody && !parameters;
  };
  const codes = new Set();
  const printouts = ["report", "slips", "sheets"].map((what) => `GET /api/print/${what}.pdf`);
  for (const role of ["referee", "marshal", "display", "stranger"]) {
    const token = role === "stranger" ? "none" : await daemon.tokenOf(role);
    for (const { path, ...init } of [
      ...ROUTES.filter((route) => role !== "referee" || !takesNothing(route)),
      ...printouts,
    ].flatMap(requestsFor)) {
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const response = await fetch(daemon.url + path, { ...init, headers });
      const text = await response.text();
      if (response.ok) continue;
      const { code, message } = JSON.parse(text).error;
      codes.add(code);
      expect([response.status < 500, wordingFault(message, role)], `${init.method} ${path}`).toEqual([true, undefined]);
    }
  }
  expect([...codes]).toEqual(
    expect.arrayContaining(["bad-request", "bad-command", "too-large", "not-found", "forbidden", "not-signed-in"]),
  );

  expect((await (await daemon.request("/api/helmets", { body: { id: " " } })).json()).error).toMatchObject({
    code: "bad-request",
    reasons: ["The id must be filled in."],
    fields: ["id"],
  });
});
