import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { machine } from "../../src/machine.ts";
import { Referee } from "../../src/referee/referee.ts";
import { stateOf } from "../../src/referee/views/state.ts";
import { openStore } from "../../src/store/open.ts";
import { startDaemon } from "../support/daemon.ts";
import { close, create, end, hit, join, mission } from "../support/script.ts";
import { watch, watchSocket } from "../support/stream.ts";

const bearer = (token) => ({ authorization: `Bearer ${token}` });

test("a screen that applies the deltas has the daemon's state after every command, at a small cost for each", async () => {
  const daemon = await startDaemon();
  const roster = Array.from({ length: 200 }, (_, place) => `Extra ${place},Player ${place},revolver`);
  await fetch(`${daemon.url}/api/roster`, {
    method: "POST",
    headers: bearer(daemon.token),
    body: ["Name,Player,Gear", ...roster].join("\n"),
  });
  const screen = await watchSocket(daemon.url, bearer(daemon.token));
  expect(screen.bytes).toBeGreaterThan(40_000);
  const store = openStore(daemon.data);
  onTestFinished(() => store.close());
  const fresh = new Referee(store, machine, { file: {} }, "read-only");
  const commands = [
    create("Mara", { player: "Ann", gear: ["flak-jacket", "revolver"] }),
    create("Typo"),
    { type: "character.delete", character: "Typo" },
    { type: "character.edit", character: "Mara", player: "Bo" },
    { type: "gear.trade", from: "Extra 3", to: "Extra 7", item: "revolver" },
    { type: "laffs.create", name: "Max" },
    ...mission(join("Mara"), join("Extra 9")),
    [hit("Mara", undefined, { shooter: "Extra 9" }), end()],
    { type: "checks.draw" },
    close,
  ];
  for (const command of commands) {
    const before = screen.bytes;
    await daemon.send(...[command].flat());
    const lasting = ({ mission, ...state }) => ({ ...state, mission: mission && { ...mission, clock: 0 } });
    fresh.load();
    const stored = lasting(JSON.parse(JSON.stringify(stateOf(fresh))));
    await expect.poll(() => lasting(screen.latest.state)).toEqual(stored);
    expect(screen.bytes - before).toBeLessThan(8000);
  }
});

test("a socket needs a sign-in and the daemon's own page, gives a display only the camp, and ends with its pass", async () => {
  const daemon = await startDaemon();
  await expect(watchSocket(daemon.url, {})).rejects.toThrow("401");
  await expect(watchSocket(daemon.url, { ...bearer(daemon.token), origin: "http://127.0.0.1:1" })).rejects.toThrow(
    "403",
  );

  const token = await daemon.tokenOf("display");
  const display = await watchSocket(daemon.url, bearer(token));
  await daemon.send(create("Mara"), ...mission("Mara"));
  await expect.poll(() => display.latest.camp.mission?.phase).toBe("running");
  expect(Object.keys(display.latest)).toEqual(["camp"]);

  const closed = once(display.socket, "close");
  const { id } = (await daemon.api("/api/passes")).find(({ role }) => role === "display");
  await daemon.request(`/api/passes/${id}`, { method: "DELETE" });
  await closed;
});

test("a score reaches a screen whatever its teams are called", async () => {
  const daemon = await startDaemon();
  const objectives = [{ name: "Flag", points: 3 }];
  await daemon.send(create("Mara"), { type: "mission.create", name: "Raid", objectives });
  const screen = await watchSocket(daemon.url, bearer(daemon.token));
  await daemon.send(join("Mara", { team: "_t" }), { type: "mission.start" });
  await daemon.send({ type: "objective.award", objective: "Flag", team: "_t" });
  await expect.poll(() => screen.latest.mission?.score).toEqual({ _t: 3 });
});

test("a player's points reach a screen whatever their nickname is", async () => {
  const daemon = await startDaemon();
  await daemon.send({ type: "mission.create", name: "Game", ruleset: "skirmish", rules: { skirmishHits: 1 } });
  await daemon.send(join("_t", { team: "Red" }), join("Bo", { team: "Blue" }));
  const screen = await watchSocket(daemon.url, bearer(daemon.token));
  await daemon.send({ type: "mission.start" }, { type: "hit", target: "Bo", shooter: "_t" });
  await expect.poll(() => screen.latest.mission?.scorers).toMatchObject({ _t: 1 });
});

test("a token that is made beside the daemon sends no screen the state again", async () => {
  const daemon = await startDaemon();
  await daemon.send(create("Mara"), ...mission("Mara"));
  const { events } = await watch(daemon.url, bearer(daemon.token));
  const count = (wanted) => events.filter(({ name }) => name === wanted).length;
  await daemon.cli("token");
  const pulses = count("pulse");
  await expect.poll(() => count("pulse")).toBeGreaterThan(pulses + 1);
  expect(count("state")).toBe(1);
});
