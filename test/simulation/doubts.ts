import assert from "node:assert/strict";

const HOUR_MS = 3_600_000;

/** Ways in which one message's uptimes can be wrong. */
const WILD = {
  "sent an hour late": (stamp) => ({ ...stamp, now: stamp.now + HOUR_MS }),
  "sent a minute late": (stamp) => ({ ...stamp, now: stamp.now + 60_000 }),
  "sent at power-up": (stamp) => ({ ...stamp, now: 0 }),
  "all an hour late": (stamp) => ({ ...stamp, now: stamp.now + HOUR_MS, t: stamp.t && stamp.t + HOUR_MS }),
};

/** What will make hits doubtful in one mission, in true milliseconds from its start. Each helmet gets one kind at most. */
export function planDoubts({ below, chance, pick }, names, { end, faults }) {
  const [wild, twins, revocations, helmetReboots] = [[], [], [], []];
  const reboots = faults.filter(({ kind }) => kind === "reboot");
  for (const name of names) {
    const [reboot, roll] = [pick(reboots), below(100)];
    if (roll < 10) {
      // Half are the first thing that the Pi hears from it after a reboot.
      const time = reboot && chance(0.5) ? reboot.until : below(end);
      wild.push({ name, time, change: WILD[pick(Object.keys(WILD))] });
    } else if (roll < 15) {
      const from = below(end);
      const shots = Array.from({ length: 3 }, () => from + below(60_000));
      twins.push({ name, from, until: from + 60_000 + below(end), shots });
    } else if (roll < 20) {
      const from = below(end);
      revocations.push({ name, from, until: from + 5000 + below(60_000) });
    } else if (reboot && roll < 40) {
      const time = reboot.time - 5000 + below(reboot.until - reboot.time + 10_000);
      helmetReboots.push({ name, time, keep: chance(0.7) });
    } else if (roll >= 92) helmetReboots.push({ name, time: below(end), keep: chance(0.7) });
  }
  return { wild, twins, revocations, helmetReboots };
}

/** Puts a plan's doubts on the agenda. Gives the set that will hold the events of the twins. */
export function injectDoubts(world, cast, plan, started) {
  const [strangers, { counts }] = [new Set(), world];
  const schedule = (name, time, deed) => cast[name].helmet && world.at(started + time, () => deed(cast[name].helmet));
  // No helmet restarts in the moment between a hit and its echo.
  for (const { name, time, keep } of plan.helmetReboots)
    schedule(name, plan.deeds.some((deed) => Math.abs(deed.time - time) <= 10) ? time + 300 : time, (helmet) => {
      helmet.reboot(world.now, { keep });
      counts.helmetReboots++;
    });
  for (const { name, time, change } of plan.wild)
    schedule(name, time, ({ id }) => {
      world.pi.garbled.set(id, change);
      counts.wild++;
    });
  for (const { name, from, until, shots } of plan.twins) {
    schedule(name, from, ({ id }) => {
      world.neighbours.add(id, { random: world.random });
      counts.twins++;
    });
    for (const time of shots)
      schedule(name, time, ({ id }) => strangers.add(world.neighbours.helmets.get(id).hit(world.now)));
    schedule(name, until, ({ id }) => world.neighbours.helmets.delete(id));
  }
  for (const { name, from, until } of plan.revocations) {
    schedule(name, from, ({ id }) =>
      world.whenUp(() => {
        world.pi.revoke(id);
        world.at(started + until, () => world.whenUp(() => world.pi.enrol(id)));
        counts.revoked++;
      }),
    );
  }
  return strangers;
}

/** Before the referee decides anything: each hit in play counts or is held in sight, and no twin's hit counts. */
export function checkNothingIsQuiet(world, plan, strangers) {
  const { timeline } = world.pi.core.referee.mission;
  const inSight = new Set(world.state().mission.held.map(({ event }) => event));
  const isScored = ({ ruling, period }) => ruling === "stands" && period === "play";
  for (const { type, event, counts, at } of plan.deeds) {
    if (type !== "hit" || !counts || !world.pi.acknowledged.has(event)) continue;
    const hit = timeline.find(event);
    const shown = inSight.has(event) || inSight.has(hit?.entry.concerns);
    assert.ok(hit && (isScored(hit) || shown), `the hit ${event} at ${at} ms neither counts nor is held`);
  }
  for (const event of strangers) {
    const hit = timeline.find(event);
    assert.ok(!hit || !isScored(hit), `the hit ${event} on a twin counts`);
  }
}
