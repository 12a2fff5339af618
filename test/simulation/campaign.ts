import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { outcomesIn, playPlainly } from "../support/oracle.ts";
import { checkNothingIsQuiet, injectDoubts } from "./doubts.ts";
import { planMission } from "./plan.ts";
import { WORST_LOSS, World } from "./world.ts";

const PLAYERS = 6;
const ARMOUR = { "riot-helmet": 1, "flak-jacket": 3 };

/** Plays a campaign of `missions` from one seed, and throws, naming the seed, if a promise is broken. */
export async function simulateCampaign(seed, missions) {
  const folder = mkdtempSync(join(tmpdir(), "aftermath-simulation-"));
  const world = new World(seed, folder);
  try {
    // The last player has no helmet, and is played by hand.
    for (let place = 1; place < PLAYERS; place++) {
      world.squad.add(`h${place}`, { random: world.random, drift: (world.random() * 2 - 1) / 100 });
    }
    for (let mission = 1; mission <= missions; mission++) await playMission(world, mission);
    return world.counts;
  } catch (error) {
    error.message = `Seed ${seed}, mission ${world.counts.missions + 1} (npm run simulate -- 1 ${seed}): ${error.message}`;
    throw error;
  } finally {
    world.pi.store.close();
    rmSync(folder, { recursive: true });
  }
}

async function checkIn(world, mission) {
  const { below, chance } = world.dice;
  const ready = () => world.characters().filter(({ status }) => status === "up");
  for (let place = ready().length; place < PLAYERS; place++) {
    const gear = ["revolver", ...Object.keys(ARMOUR).filter(() => chance(0.3))];
    const skills = { medical: chance(0.5) ? 1 + below(3) : 0, armourRepair: below(2) };
    await world.send({
      type: "character.create",
      name: `Recruit ${mission}.${place}`,
      hits: 1 + below(5),
      skills,
      gear,
    });
  }
  await world.send({ type: "mission.create", name: `Mission ${mission}` });
  const cast = {};
  for (const [place, { name, hits, skills, gear }] of ready().slice(0, PLAYERS).entries()) {
    const armour = gear.reduce((sum, { item, condition }) => sum + (condition === "ok" ? (ARMOUR[item] ?? 0) : 0), 0);
    cast[name] = { hits, armour, medical: skills.medical, helmet: world.squad.helmets.get(`h${place + 1}`) };
    await world.send({ type: "mission.join", character: name, helmet: cast[name].helmet?.id });
  }
  await world.send({ type: "mission.start" });
  const { referee } = world.pi.core;
  return { cast, started: world.now - referee.mission.now };
}

/** Makes a deed happen: through a helmet if those concerned have one, and else by a referee's hand. */
function perform(world, cast, deed, plan) {
  const { type, to, by, at, counts } = deed;
  const [helmet, other] = [cast[type === "shot" ? by : to].helmet, cast[by]?.helmet];
  const commands = {
    hit: { type, target: to, shooter: by },
    shot: { type, character: by },
    aid: { type: "aid.start", medic: by, patient: to },
  };
  const byHand = (answered?) => world.command({ ...commands[type], at: at / 1000 }, { answered, tappedNow: true });
  if (!helmet || (by && !other)) {
    deed.counts = counts && !deed.echo && !deed.mistaken;
    if (counts && !deed.echo) byHand(({ event }) => deed.mistaken && world.command({ type: "void", event }));
    return;
  }
  deed.paused = !counts;
  deed.ricochet = type === "hit" && by === to;
  deed.counts = counts && !deed.echo && !deed.ricochet;
  deed.event =
    type === "hit"
      ? helmet.hit(world.now, other?.id)
      : type === "shot"
        ? helmet.shot(world.now)
        : helmet.touch(world.now, other.id);

  // A referee who sees a hit during a blackout enters it too, and will dismiss the helmet's report.
  const dark = plan.faults.some(
    ({ kind, time, until }) => kind === "blackout" && time + 1000 < deed.time && deed.time + 30_000 < until,
  );
  const alone = plan.deeds.every(
    (one) => one === deed || one.echo || one.to !== to || Math.abs(one.time - deed.time) > 20_000,
  );
  const doubts = plan.helmetReboots.length + plan.twins.length + plan.revocations.length + plan.wild.length;
  deed.enteredToo = type === "hit" && deed.counts && dark && alone && doubts === 0;
  if (deed.enteredToo) byHand();
}

async function playMission(world, mission) {
  world.pi.flaky = false;
  const { cast, started } = await checkIn(world, mission);
  world.pi.flaky = true;
  const plan = planMission(world.random, cast);
  const lostBefore = [...world.squad.helmets.values()].reduce((sum, { lost }) => sum + lost, 0);
  for (const deed of plan.deeds) world.at(started + deed.time, () => perform(world, cast, deed, plan));
  for (const { time, until, kind } of plan.faults) {
    world.fault({ kind, time: started + time, until: started + until });
    if (kind === "reboot")
      world.at(started + until + 15_000, () => answerTheGap(world, plan.clockAt(world.now - started)));
  }
  const strangers = injectDoubts(world, cast, plan, started);
  if (plan.pause) {
    const resume = () =>
      world.at(started + plan.pause.to, () => world.command({ type: "mission.resume" }, { tappedNow: true }));
    world.at(started + plan.pause.from, () =>
      world.command({ type: "mission.pause", at: plan.pause.from / 1000 }, { answered: resume, tappedNow: true }),
    );
  }
  const end = plan.clockAt(plan.end);
  world.at(started + plan.end, () => world.command({ type: "mission.end", at: end / 1000 }, { tappedNow: true }));
  const troubles = [...plan.faults, ...plan.twins, ...plan.revocations];
  const calm = started + Math.max(plan.end, ...troubles.map(({ until }) => until + 15_000));
  await world.runUntil(() => world.now > calm && world.quiet, "the end");

  const lost = [...world.squad.helmets.values()].reduce((sum, helmet) => sum + helmet.lost, 0) > lostBefore;
  checkNothingIsQuiet(world, plan, strangers);
  const heldBefore = world.counts.held;
  await settleReports(world, plan, lost);
  if (plan.clean) assert.equal(world.counts.held, heldBefore, "a clean mission held a report");
  if (plan.clean && world.loss === WORST_LOSS) world.counts.cleanAtWorstLoss++;
  const stored = world.pi.checkJournal();
  const reported = plan.deeds.filter(({ event }) => event);
  if (!lost)
    assert.deepEqual(
      reported.filter(({ event }) => !stored.has(event)),
      [],
      "the referee stopped waiting with events undelivered",
    );

  // What a helmet lost in a reboot never reaches anybody, though an echo may stand in for it.
  const arrived = (deed) => !deed.event || stored.has(deed.event);
  const standsIn = (deed, place) =>
    deed.echo && deed.event && plan.deeds[place - 1].counts && !arrived(plan.deeds[place - 1]);
  const truth = plan.deeds.filter((deed, place) => arrived(deed) && (deed.counts || standsIn(deed, place)));
  // A ricochet wounds nobody, but it shows that its wearer fired.
  const fired = plan.deeds.filter((deed) => deed.ricochet && !deed.dismissed && arrived(deed) && !deed.paused);
  const expected = playPlainly(cast, [...truth, ...fired.map((deed) => ({ ...deed, type: "shot" }))], end);
  assert.deepEqual(outcomesIn(world.state()), expected, "the outcome differs from a perfect network's");

  await playAftermath(world, lost);
  const statuses = Object.values(expected).map(({ status }) => status);
  world.counts.saved += statuses.filter((status) => status === "stable").length;
  world.counts.died += statuses.filter((status) => status === "dead").length;
  world.counts.events += reported.length;
  world.counts.missions++;
}

function answerTheGap(world, trueClock) {
  const { outage, clock } = world.state().mission;
  if (!outage?.asking) return;
  world.counts.asked++;
  world.command(
    { type: "mission.gap", seconds: Math.max(0, trueClock / 1000 - clock) },
    { refused: ({ code }) => code === "no-outage" },
  );
}

/** Decides held reports as a referee who saw everything would, until the daemon says that nothing is outstanding. */
async function settleReports(world, plan, lost) {
  for (const deadline = world.now + 1_800_000; ; ) {
    const { held, reasonsToWait } = world.state().mission;
    assert.ok(world.now < deadline, `half an hour after the end: ${reasonsToWait.join(" ")}`);
    for (const { event, hold } of held) {
      const deed = plan.deeds.find((one) => one.event === event);
      const byHand = hold === "entered-by-hand";
      const mayHaveEcho = !byHand || world.pi.mistimed.has(event);
      const twice =
        deed &&
        ((byHand && plan.deeds[plan.deeds.indexOf(deed) - (deed.echo ? 1 : 0)].enteredToo) ||
          (mayHaveEcho && seenTwice(world, plan, deed)));
      const dismiss = !deed || twice || deed.paused || deed.ricochet;
      if (deed) deed.dismissed = dismiss;
      await world.send(dismiss ? { type: "held.dismiss", event } : { type: "held.accept", event, at: deed.at / 1000 });
      world.counts.held++;
    }
    if (held.length === 0 && (reasonsToWait.length === 0 || (lost && world.squad.pending === 0))) return;
    const later = world.now + 1000;
    await world.runUntil(() => world.now >= later, "the helmets");
  }
}

/** Whether another sensor's report of the same shot has been scored. */
function seenTwice(world, { deeds }, deed) {
  const other = deeds[deeds.indexOf(deed) + (deed.echo ? -1 : 1)];
  if (!other?.event || !(deed.echo || other.echo)) return false;
  const { timeline } = world.pi.core.referee.mission;
  const timed = timeline.find(other.event);
  return timed !== undefined && timeline.stepOf(timed)?.verdict === "scored";
}

/** Two marshals work through the same list at once, and the daemon dies among them. */
async function playAftermath(world, force) {
  const taken = {
    refused: ({ code }) =>
      ["not-owed", "already-tried", "not-wounded", "not-broken", "not-owned", "dead"].includes(code),
  };
  const twice = (command) => {
    for (const _marshal of [1, 2])
      world.at(world.now + world.dice.below(600), () => world.command({ ...command, force }, taken));
  };
  const round = async (commands) => {
    for (const command of commands) twice(command);
    if (world.dice.chance(0.5))
      world.fault({ kind: "crash", time: world.now + world.dice.below(600), until: world.now + 900 });
    const later = world.now + 1000;
    await world.runUntil(() => world.now > later && world.quiet, "the table");
  };
  const { checks, patients } = world.state().aftermath.table;
  await round(checks.map(({ character, kind, item }) => ({ type: "check", character, kind, item })));
  const able = (skill) => world.characters().filter(({ status, skills }) => status === "up" && skills[skill] > 0);
  const [healer] = able("medical");
  await round(
    patients
      .filter(({ name }) => healer && name !== healer.name)
      .map(({ name }) => ({ type: "heal", healer: healer.name, patient: name })),
  );
  const [repairer] = able("armourRepair");
  const broken = world
    .characters()
    .flatMap(({ name, gear }) =>
      gear
        .filter(({ item, condition }) => condition === "broken" && item in ARMOUR)
        .map(({ item }) => ({ owner: name, item })),
    );
  await round(repairer ? broken.map((piece) => ({ type: "repair", repairer: repairer.name, ...piece })) : []);
  await world.send({ type: "mission.close", force });

  const { archive } = world.pi.core;
  const { draws } = archive.report().game;
  const subjects = draws.map(({ kind, gear, subject }) => `${kind} ${gear ?? subject}`);
  const cards = draws.flatMap((draw) => draw.cards);
  assert.equal(new Set(subjects).size, subjects.length, "something was drawn for twice");
  assert.equal(
    draws.filter(({ kind }) => kind !== "heal" && kind !== "repair").length,
    checks.length,
    "a check was skipped",
  );
  assert.ok(new Set(cards).size === cards.length || cards.length > 52, "a card was drawn twice");
  assert.deepEqual(
    archive.query("aftermath", "decks").flatMap(({ faults }) => faults),
    [],
  );
  world.pi.checkDiskAgrees();
  world.counts.cards += cards.length;
}
