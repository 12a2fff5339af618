import { z } from "zod";
import { field } from "../../rules/fields.ts";
import { GAMES } from "../../rules/games.ts";
import { refuse } from "../../rules/refusal.ts";
import { clockText } from "../../rules/words.ts";
import { gameCalled } from "../games.ts";
import { refreshCheckIns } from "../missions/check-ins.ts";
import { requireNothingOutstanding, seal } from "../missions/context.ts";
import { missingAtClose } from "../missions/head-count.ts";
import { recordCheckInsAsFound } from "../missions/missing.ts";
import { GAP_UNKNOWN, reasonsAgainstStart } from "../missions/readiness.ts";
import { reportsOf } from "../missions/results.ts";
import { missingText } from "../views/report-words.ts";
import { command, missionIn } from "./define.ts";

/** No hit falls in so short a time after the Start is tapped. */
const PROMPT_MS = 2000;

const minutes = z.number().positive().max(10_080);
const DATE_FORM = "must be a day and a time, such as 2031-05-17T14:00";
const localDate = z.iso
  .datetime({ local: true, precision: -1, error: DATE_FORM })
  .length(16, DATE_FORM)
  .describe("For a mission played at another time, such as 2031-05-17T14:00.");

const create = command({
  type: "mission.create",
  about: "Opens a mission for check-in.",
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
    referee.missions.add({
      name,
      ruleset: gameCalled(ruleset).id,
      date: date ?? context.date,
      dated: date !== undefined,
      minutes,
    });
    referee.loadMission();
    const unfinished = previous && reportsOf(referee.store).max("id", { mission: previous.id, unfinished: true }) > 0;
    const remedy = `${previous?.name} has a held report or a check owed. See to it on its page, under Campaign.`;
    return { warnings: unfinished ? [remedy] : [] };
  },
});

const cancel = command({
  type: "mission.cancel",
  about: "Removes a mission that has not started.",
  fields: {},
  run(given) {
    const { referee } = given;
    const { id, timeline } = missionIn(given, ["setup"], "cancel it");
    recordCheckInsAsFound(referee);
    // Its test shots stay in the journal, so that a helmet's resend is still known for a repeat.
    referee.participants.remove({ mission: id });
    referee.missions.remove({ id });
    referee.loadMission();
    // The outage's length may yet be told, and must not be taken for that of an earlier one in the mission before.
    if (referee.mission && timeline.countOf("reboot") > 0) referee.record({ type: "reboot", detail: { again: false } });
  },
});

const timer = command({
  type: "mission.timer",
  about: "Sets how long the mission is meant to last, or without `minutes` clears that. It never ends by itself.",
  fields: { minutes: minutes.optional() },
  run(given, { minutes }) {
    given.referee.updateMission(missionIn(given, ["setup", "running", "paused"], "set the timer"), { minutes });
  },
});

const start = command({
  type: "mission.start",
  about: "Starts the mission clock, and fixes the rules that the mission is played under.",
  fields: { force: field.force },
  run(given, { force, agoMs = 0 }) {
    const { referee, context } = given;
    const mission = missionIn(given, ["setup"], "start");
    const time = given.timeOf();
    const before = Math.max(referee.missions.max("ended"), ...mission.timeline.ofType("start").map((one) => one.time));
    if (given.tapped !== undefined && time < before)
      refuse("too-early", "That Start was tapped before the last start or end. Tap it again.");
    const unfit = refreshCheckIns(referee, mission);
    if (unfit.length > 0) refuse("cannot-play", "Somebody cannot play as they are checked in.", unfit);
    const reasons = reasonsAgainstStart(referee, mission);
    if (reasons.length > 0 && !force)
      refuse("needs-force", `${mission.name} is not ready. Put these right first.`, reasons);
    referee.clock.endOutage();
    // What is missing from before the start does not matter, unless play has been on for a while already.
    for (const boot of agoMs < PROMPT_MS ? referee.helmets.boots : []) boot.resetBacklog();
    referee.saveClocks();
    if (referee.clockMode === "script") referee.clock.skipTo(referee.clock.now());
    referee.updateMission(mission, {
      date: mission.row.dated ? mission.date : context.date,
      rulebook: context.rulebook,
    });
    const answer = given.recordAt(time, { type: "start" });
    return { ...answer, warnings: reasons };
  },
});

const pause = command({
  type: "mission.pause",
  about: "A safety pause. The mission clock stops, and hits are not scored.",
  hasPreview: true,
  fields: { at: field.at },
  run(given, { at }) {
    const { referee, tapped, recordAt } = given;
    const mission = missionIn(given, ["running"], "pause");
    const { clock } = mission.timeline;
    const resumed = clock.pauses.at(-1)?.to ?? clock.start;
    // Safety does not wait for the clock to be put right. A tap moves to its true time when it is.
    const meanwhile = at === undefined && tapped !== undefined && tapped >= (resumed?.time ?? 0) ? tapped : undefined;
    const time = referee.isUnclear(mission, { at, tapped }) ? (meanwhile ?? referee.clock.now()) : given.timeOf(at);
    if (resumed && time < resumed.time)
      refuse("too-early", `A pause cannot begin before play last began, at ${clockText(clock.at(resumed.time))}.`);
    const answer = recordAt(time, { type: "pause" });
    if (!answer.held) return answer;
    recordAt(referee.clock.now(), { type: "pause", event: undefined });
    return {
      ...answer,
      warnings: ["Play is paused from now. Its earlier time would change wounds, so a referee must accept that."],
    };
  },
});

const resume = command({
  type: "mission.resume",
  about: "Ends a safety pause.",
  fields: {},
  run(given) {
    const { pauses } = missionIn(given, ["paused"], "resume").timeline.clock;
    if (given.timeOf() < (pauses.at(-1)?.from.time ?? 0))
      refuse("too-early", "That Resume was tapped before this pause began, so play stays paused.");
    return given.context.record({ type: "resume" });
  },
});

const gap = command({
  type: "mission.gap",
  about: "Says for how long the Pi was off, when no helmet can tell or the helmets are wrong.",
  fields: { seconds: z.number().min(0).max(86_400) },
  run({ referee, context }, { seconds }) {
    if (!referee.clock.outage)
      refuse(
        "no-outage",
        "The Pi has not been off since the mission's start or its first card, so there is no gap to set.",
      );
    referee.setGap(Math.round(seconds * 1000), context.author);
  },
});

const end = command({
  type: "mission.end",
  about: "Ends play, and opens the aftermath.",
  hasPreview: true,
  fields: { at: field.at, force: field.force },
  run(given, { at, force }) {
    const { referee, tapped } = given;
    const mission = missionIn(given, ["running", "paused"], "end");
    const unclear = referee.isUnclear(mission, { at, tapped });
    const phones = force ? [] : (referee.phones?.reasonsToWait(mission) ?? []);
    // A tap from before the restart is refused by `timeOf`, and its phone sends it again when the gap is known.
    if (referee.clock.outage?.asking && !force && !(unclear && at === undefined))
      refuse("needs-force", "Ending now could cut first aid short.", [GAP_UNKNOWN, ...phones]);
    const time = unclear && force ? referee.clock.now() : given.timeOf(at);
    if (time < (mission.timeline.clock.start?.time ?? 0))
      refuse("too-early", `That End was tapped before ${mission.name} started.`);
    if (phones.length > 0)
      refuse(
        "needs-force",
        "Not every referee is in touch. What they send before the first card still counts.",
        phones,
      );
    return given.recordAt(time, { type: "end" });
  },
});

const close = command({
  type: "mission.close",
  about: "Closes the aftermath, and stores the mission's report. Its warnings say what that makes final.",
  hasPreview: true,
  fields: { force: field.force },
  run(given, { force }) {
    const { referee, context } = given;
    const mission = missionIn(given, ["aftermath"], "close");
    mission.game.requireClosable?.(context, force);
    requireNothingOutstanding(referee, mission, force);
    seal(referee, mission, force);
    const final = mission.game.closing?.(context).final ?? [];
    // A script's clock jumps, so nobody is overdue by it.
    const missing = missingAtClose(mission, referee.clockMode === "script" ? 0 : referee.clock.now());
    recordCheckInsAsFound(referee);
    context.record({ type: "close", detail: { missing: missing.map(({ checkIn }) => checkIn.event) } });
    return { warnings: [...final, ...missingText(missing.map(({ name }) => name))] };
  },
});

export const missionCommands = [create, cancel, timer, start, pause, resume, gap, end, close] as const;
