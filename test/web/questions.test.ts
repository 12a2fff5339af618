import { expect, test } from "vitest";
import { questionAbout } from "../../src/web/outbox/questions.ts";

const raid = (phase, more = {}) => ({ id: 1, name: "Raid", phase, clock: 60, ...more });
const next = { id: 2, name: "Next", phase: "running" };
const answered = raid("running", { restart: { seconds: 30, source: "helmets" } });

test.each([
  ["hit", raid("running"), raid("aftermath"), "goes"],
  ["hit", raid("running"), raid("closed"), "Add it to Raid"],
  ["hit", raid("running"), next, "Add it to Raid"],
  ["camp.arrive", raid("aftermath"), raid("closed"), "goes"],
  ["camp.arrive", raid("aftermath"), next, "Send it"],
  ["mission.pause", raid("running"), next, "goes"],
  ["mission.end", raid("running"), raid("paused"), "goes"],
  ["mission.end", raid("running"), raid("aftermath", { end: "e" }), "Use my End instead"],
  ["mission.end", raid("running"), raid("aftermath", { end: "e", sealed: true }), "only dropped"],
  ["mission.end", raid("running"), next, "only dropped"],
  ["mission.start", raid("setup"), raid("setup", { name: "In its place" }), "only dropped"],
  ["mission.leave", raid("setup"), raid("running"), "Send it"],
  ["mission.gap", raid("running", { gapUnknown: true }), answered, "Use my answer instead"],
  ["heal", raid("aftermath"), raid("aftermath"), "Do it now"],
])("a %s that waited a minute, case %#", (type, situation, now, expected) => {
  const question = questionAbout({ command: { type }, situation }, 60_000, now);
  expect(question ? (question.offer?.label ?? "only dropped") : "goes").toBe(expected);
});

test("a draw goes if it was tapped, or agreed to, a moment ago", () => {
  const draw = { command: { type: "heal" }, situation: raid("aftermath") };
  expect(questionAbout(draw, 3000, raid("aftermath"))).toBeUndefined();
  expect(questionAbout({ ...draw, agreedAfterMs: 59_000 }, 60_000, raid("aftermath"))).toBeUndefined();
});
