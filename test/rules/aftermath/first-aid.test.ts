import { expect, test } from "vitest";
import { campaign } from "../../support/campaign.ts";
import { aid, cast, end, hit, hits, MEDIC, shot, waitUntil } from "../../support/script.ts";

function twoDown() {
  const game = campaign();
  game.send(cast({ Mara: { hits: 1 }, Ike: { hits: 1 }, Doc: { ...MEDIC, hits: 2 }, Nadia: MEDIC, Voss: {} }));
  game.send(hit("Mara", 10), hit("Ike", 10));
  return game;
}

const stop = (medic, at) => ({ type: "aid.stop", medic, at });

test.each([
  ["nothing happens", [], "stable"],
  ["the medic is hit and stays up", hits("Doc", 50), "stable"],
  ["the medic falls", hits("Doc", 50, 139.999), "dead"],
  ["the medic falls at the instant it completes", hits("Doc", 50, 140), "stable"],
  ["the medic fires", [shot("Doc", 139.999)], "dead"],
  ["the medic fires at the instant it completes", [shot("Doc", 140)], "stable"],
  ["the medic fired just before it began", [shot("Doc", 19.999)], "stable"],
  ["the medic is named as a shooter", [hit("Voss", 50, { shooter: "Doc" })], "dead"],
  ["the medic shoots the dead", [hit("Ike", 11), hit("Ike", 50, { shooter: "Doc" })], "dead"],
  [
    "the medic's shot is voided",
    [
      { ...shot("Doc", 50), id: "s" },
      { type: "void", event: "s" },
    ],
    "stable",
  ],
  [
    "the medic fires in a pause",
    [{ type: "mission.pause", at: 50 }, shot("Doc"), { type: "mission.resume" }],
    "stable",
  ],
  ["the medic walks away", [stop("Doc", 50)], "dead"],
  ["another medic walks away", [stop("Nadia", 50)], "stable"],
  ["the medic starts again too late", [stop("Doc", 50), aid("Doc", "Mara", 80.001)], "dead"],
  ["another medic takes over in time", [stop("Doc", 50), aid("Nadia", "Mara", 80)], "stable"],
  ["a second medic had joined in before the first left", [aid("Nadia", "Mara", 30), stop("Doc", 50)], "dead"],
  ["the patient is hit", hits("Mara", 50), "dead"],
  ["the patient is hit once stable", hits("Mara", 150), "dead"],
])("aid from 0:20, when %s", (_, events, status) => {
  const game = twoDown();
  game.send(aid("Doc", "Mara", 20), events, end(200));
  expect(game.character("Mara").status).toBe(status);
});

test("a medic aids one patient at a time, and may go on to the next at the instant the first is stable", () => {
  const game = twoDown();
  game.send(aid("Doc", "Mara", 20));
  expect(game.send(aid("Doc", "Ike", 139.999)).warnings[0]).toMatch(/no effect.*Doc was already aiding Mara/);
  expect(game.send(aid("Doc", "Ike", 140)).warnings).toBeUndefined();
  game.send(end(260));
  expect([game.character("Mara").status, game.character("Ike").status]).toEqual(["stable", "stable"]);
});

test("a pause stops first aid with the clock", () => {
  const game = twoDown();
  game.send(
    aid("Doc", "Mara", 20),
    { type: "mission.pause", at: 100 },
    waitUntil(500),
    { type: "mission.resume" },
    waitUntil(139),
  );
  expect(game.state().mission.participants[0]).toMatchObject({
    status: "bleeding",
    tendedBy: "Doc",
    countdown: { until: 140 },
  });
});

test("aid is refused only for what no late event could change", () => {
  const game = twoDown();
  expect(() => game.send(aid("Voss", "Mara"))).toThrow(
    "Voss cannot give first aid without the Medical skill. Ask Doc or Nadia.",
  );
  expect(() => game.send(aid("Doc", "Doc"))).toThrow(/themselves/);
  expect(() => game.send(aid("Doc", "Nobody"))).toThrow(/not checked in/);
  expect(game.send(aid("Doc", "Voss", 20)).warnings[0]).toMatch(/Voss was up, not bleeding/);
  game.send(hits("Voss", 1, 2, 3), end(140));
  expect(game.character("Voss").status).toBe("stable");
});

test("aid that the medic reports after the end brings the patient back", () => {
  const game = twoDown();
  game.send(end(200));
  expect(game.character("Mara").status).toBe("dead");
  game.send(aid("Doc", "Mara", 80));
  expect(game.character("Mara")).toMatchObject({ status: "stable", hits: 0 });
  expect(game.archive.report().participants[0].turns.map(({ at, status }) => [at, status])).toEqual([
    [10, "bleeding"],
    [200, "stable"],
  ]);
});

test.each([
  ["starts at the second shown for the fall", [aid("Doc", "Mara", 65)], "stable"],
  ["starts a second before that", [aid("Doc", "Mara", 64)], "dead"],
  ["starts at an exact time before the fall", [aid("Doc", "Mara", 65.2)], "dead"],
  ["stops at the second shown for its start", [aid("Doc", "Mara", 70.6), stop("Doc", 70)], "dead"],
  [
    "is taken over at the second shown for the stop",
    [aid("Doc", "Mara", 70), stop("Doc", 80.5), aid("Nadia", "Mara", 80)],
    "stable",
  ],
])("first aid that %s", (_, commands, status) => {
  const game = campaign();
  game.send(cast({ Mara: { hits: 1 }, Doc: MEDIC, Nadia: MEDIC }), hit("Mara", 65.4), waitUntil(100));
  game.send(commands, end(300));
  expect(game.state().characters[0].status).toBe(status);
});
