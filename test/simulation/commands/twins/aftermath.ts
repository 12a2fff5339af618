import { checkRecord } from "../checks/record.ts";
import { BROKEN, requireSame } from "../failure.ts";
import { MISTAKES } from "./mistakes.ts";
import { planMission } from "./plan.ts";
import { Twin } from "./twin.ts";

const STAGES = ["play", "ended", "drawn", "closed", "later"];
const NAMES = Object.keys(MISTAKES);

export const TWIN_COUNTS = [...NAMES, ...STAGES.map((stage) => `corrected when ${stage}`), "corrections taken back"];

/** Plays the mission, and calls `at(stage, number of the event)` wherever a correction could be made. */
async function playThrough(twin, at, treatments = twin.plan.treatments) {
  await twin.checkIn();
  await twin.begin();
  for (const [number, event] of twin.plan.events.entries()) {
    await twin.play(event);
    await at("play", number);
  }
  twin.club.wait(10);
  await twin.end();
  await at("ended");
  await twin.end();
  await twin.drawChecks();
  await twin.treat(treatments);
  await at("drawn");
  await twin.close();
  await at("closed");
}

/** When a mistake is corrected, and when the correction is taken back, if it is. */
function scheduleFor({ from = 0, until = "later", final }, events, random) {
  const stages = STAGES.slice(Math.max(0, STAGES.indexOf(from)), STAGES.indexOf(until) + 1);
  const moment = (stage, least) => ({ stage, number: stage === "play" ? random.int(least, events - 1) : undefined });
  const correct = moment(random.pick(stages), from);
  if (final || random.chance(0.65)) return { correct };
  // Play does not go on as planned while the start or the end is void.
  if (until !== "later") return { correct, undo: correct };
  return { correct, undo: moment(random.pick(stages.slice(stages.indexOf(correct.stage))), correct.number) };
}

/** What a twin's sheets should be: the other twin's, but for those who have played or been adjusted since. */
function expectedSheets(other, own, later) {
  const sheets = other.sheets();
  for (const name of later?.adjusted ?? []) sheets[name] = { ...later.sheets[name], gear: sheets[name].gear };
  // An item that was gone when they played comes back if the draw that took it is struck.
  for (const name of later?.players ?? [])
    sheets[name] = { ...later.sheets[name], gear: { ...own[name].gear, ...later.sheets[name].gear } };
  return sheets;
}

/**
 * One twin makes a mistake and corrects it, and must end as one that was right all along. If it takes the correction
 * back, it must end as one that left the mistake alone.
 */
export async function playAftermathTwins(seed, random, open) {
  const name = NAMES[seed % NAMES.length];
  const plan = planMission(random);
  const mistake = MISTAKES[name](plan, random);
  const wrongPlan = { ...plan, ...mistake.wrong };
  const when = scheduleFor(mistake, wrongPlan.events.length, random);
  const twin = new Twin(open({}, `${name}, ${JSON.stringify(when)}`), wrongPlan, random);

  let correction = {};
  const at = async (stage, number) => {
    const isNow = (moment) => moment?.stage === stage && moment.number === number;
    if (isNow(when.correct)) correction = await mistake.correct(twin);
    if (isNow(when.undo)) await (mistake.undo?.(twin) ?? twin.amend({ type: "void", event: correction.event }));
    if (!isNow(when.correct) || when.undo || !mistake.thenReplay) return;
    await twin.begin();
    for (const event of plan.events) await twin.play(event);
    if (stage === "ended") twin.club.wait(10);
  };
  await playThrough(twin, at);
  const later = (when.undo ?? when.correct).stage === "later" ? await twin.playLater() : undefined;
  await at("later");
  await twin.reconcile();

  // A treatment that the mistake ruled out cannot be made after the close, so the other twin goes without it too.
  const other = new Twin(open({}, "its twin"), when.undo ? wrongPlan : plan, random);
  const tried = twin.drawn.map(({ treatment }) => treatment).filter((one) => other.plan.treatments.includes(one));
  await playThrough(other, () => {}, tried);

  requireSame(BROKEN.correction, `${name}: the results`, other.results(), twin.results());
  const sheets = twin.sheets();
  requireSame(BROKEN.correction, `${name}: the sheets`, expectedSheets(other, sheets, later), sheets);
  checkRecord(twin.club);
  const { coverage } = twin.club;
  for (const count of [name, `corrected when ${when.correct.stage}`]) coverage.count(count);
  if (when.undo) coverage.count("corrections taken back");
  coverage.count("missions", twin.club.reports.size + other.club.reports.size);
}
