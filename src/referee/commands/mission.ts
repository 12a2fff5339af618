import { z } from "zod";
import { field } from "../../rules/fields.ts";
import { GAMES } from "../../rules/games.ts";
import { refuse } from "../../rules/refusal.ts";
import { clockText, counted } from "../../rules/words.ts";
import { GAP_UNKNOWN, reasonsAgainstStart, reasonsToWait } from "../missions/readiness.ts";
import { gameCalled } from "../referee.ts";
import { command, missionIn } from "./define.ts";

const minutes = z.number().positive().max(10_080);
const localDate = z.iso
  .datetime({ local: true, precision: -1 })
  .length(16)
  .describe("For a mission played at another time, such as 2031-05-17T14:00.");

const create = command({
  type: "mission.create",
  about: "Opens a mission for check-in.",
  role: "marshal",
  fields: {
    name: field.name,
    ruleset: field.label.default(GAMES[0].id),
    minutes: minutes.optional(),
    date: localDate.optional(),
  },
  run({ referee, context }, { name, ruleset, minutes, date }) {
    const previous = referee.mission;
    if (previous && previous.phase !== "closed")
      refuse("wrong-phase", `${previous.name} is still open. Close it first.`);
    const owed = previous?.game.checksOwed?.(context) ?? 0;
    const loose = [
      ...(previous ? reasonsToWait(referee, previous) : []),
      ...(owed > 0 ? [`It has ${counted(owed, "check")} owed.`] : []),
    ];
    referee.missions.add({
      name,
      ruleset: gameCalled(ruleset).id,
      phase: "setup",
      date: date ?? context.date,
      dated: date !== undefined,
      minutes,
      sealed: false,
    });
    referee.loadMission();
    const remedy = `${previous?.name} has had news since its close. To see to it, cancel this mission before it starts.`;
    return { warnings: loose.length > 0 ? [remedy, ...loose] : [] };
  },
});

const cancel = command({
  type: "mission.cancel",
  about: "Removes a mission that has not started.",
  role: "referee",
  fields: {},
  run({ referee }) {
    const { id, entries } = missionIn(referee, ["setup"], "cancel it");
    // Its test shots stay in the journal, so that a helmet's resend is still known for a repeat.
    for (const entry of entries) referee.journal.update(entry.id, { mission: undefined });
    referee.participants.remove({ mission: id });
    referee.missions.remove({ id });
    referee.loadMission();
  },
});

const timer = command({
  type: "mission.timer",
  about: "Sets how long the mission is meant to last, or without `minutes` clears that. It never ends by itself.",
  role: "referee",
  fields: { minutes: minutes.optional() },
  run({ referee }, { minutes }) {
    missionIn(referee, ["setup", "running", "paused"], "set the timer");
    referee.updateMission({ minutes });
  },
});

const start = command({
  type: "mission.start",
  about: "Starts the mission clock, and fixes the rules that the mission is played under.",
  role: "referee",
  fields: { force: field.force },
  run({ referee, context }, { force }) {
    const mission = missionIn(referee, ["setup"], "start");
    const reasons = reasonsAgainstStart(referee, mission);
    if (reasons.length > 0 && !force)
      refuse("needs-force", `${mission.name} is not ready. Put these right, or force the start.`, reasons);
    referee.forgetOutage();
    for (const boot of referee.helmets.boots) boot.resetBacklog();
    referee.saveClocks();
    if (referee.clockMode === "script") referee.clock.skipTo(referee.clock.now());
    mission.rulebook = context.rulebook;
    const answer = context.record({ type: "start" });
    referee.updateMission({
      phase: "running",
      date: mission.row.dated ? mission.row.date : context.date,
      rulebook: context.rulebook,
      started: mission.timeline.clock.start?.time,
    });
    return { ...answer, warnings: reasons };
  },
});

const pause = command({
  type: "mission.pause",
  about: "A safety pause. The mission clock stops, and hits are not scored.",
  role: "marshal",
  hasPreview: true,
  fields: { at: field.at },
  run({ referee, context }, fields) {
    const { clock } = missionIn(referee, ["running"], "pause").timeline;
    // Safety does not wait for the clock to be put right.
    const at = referee.isUnclear(fields.at) ? undefined : fields.at;
    const resumed = clock.pauses.at(-1)?.to;
    if (resumed && referee.timeOf(at) < resumed.time) {
      refuse("too-early", `A pause cannot begin before the last one ended, at ${clockText(clock.at(resumed.time))}.`);
    }
    referee.updateMission({ phase: "paused" });
    return context.record({ type: "pause" }, at);
  },
});

const resume = command({
  type: "mission.resume",
  about: "Ends a safety pause.",
  role: "referee",
  fields: {},
  run({ referee, context }) {
    missionIn(referee, ["paused"], "resume");
    referee.updateMission({ phase: "running" });
    return context.record({ type: "resume" });
  },
});

const gap = command({
  type: "mission.gap",
  about: "Says for how long the Pi was off, when no helmet can tell.",
  role: "referee",
  fields: { seconds: z.number().min(0).max(86_400) },
  run({ referee, context }, { seconds }) {
    if (!referee.clock.outage || referee.recovery.witnessed)
      refuse("no-outage", "The mission clock is right already: there is no gap to fill.");
    referee.setGap(Math.round(seconds * 1000), context.author);
  },
});

const end = command({
  type: "mission.end",
  about: "Ends play, and opens the aftermath.",
  role: "referee",
  hasPreview: true,
  fields: { at: field.at, force: field.force },
  run({ referee, context }, { at, force }) {
    const mission = missionIn(referee, ["running", "paused"], "end");
    if (referee.clock.outage?.asking && !force)
      refuse("needs-force", "Ending now could cut first aid short.", [GAP_UNKNOWN]);
    const answer = context.record({ type: "end" }, referee.isUnclear(at) ? undefined : at);
    referee.updateMission({ phase: "aftermath", ended: mission.timeline.clock.end?.time });
    return answer;
  },
});

const close = command({
  type: "mission.close",
  about: "Closes the aftermath, and stores the mission's report.",
  role: "marshal",
  fields: { force: field.force },
  run({ referee, context }, { force }) {
    const mission = missionIn(referee, ["aftermath"], "close");
    mission.game.close?.(context, force);
    referee.requireNothingOutstanding(force);
    referee.seal(force);
    referee.updateMission({ phase: "closed" });
    mission.needsSettling(true).everyone = true;
  },
});

export const missionCommands = [create, cancel, timer, start, pause, resume, gap, end, close] as const;
