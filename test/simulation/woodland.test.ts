import { expect, test } from "vitest";
import { seeded } from "../../src/simulator/random.ts";
import { openStore } from "../../src/store/open.ts";
import { BadRadio } from "../support/bad-radio.ts";
import { field } from "../support/field.ts";
import { scratchFolder } from "../support/program.ts";
import { create, end, join, mission } from "../support/script.ts";
import { VirtualSquad } from "../support/virtual-squad.ts";

const STEP_MS = 20;

test.each([
  [1, 90_000],
  [2, 30_000],
  [3, 0],
])(
  "60 drifting helmets behind a bad radio (seed %i) with a two-minute blackout from %i ms: every hit counts once, within a second",
  async (seed, dark) => {
    const store = openStore(scratchFolder());
    store.db.pragma("synchronous = OFF");
    const [day, random] = [field({}, store), seeded(seed)];
    const radio = new BadRadio({ seed, loss: 0.3, duplicates: 0.2, delayMs: 10, jitterMs: 600 });
    let now = 0;
    const squad = new VirtualSquad(radio, () => now);
    squad.connect(day.core.port);
    const helmets = Array.from({ length: 60 }, (_, place) =>
      squad.add(`h${place}`, { random, drift: place % 2 ? 0.01 : -0.01 }),
    );
    const step = () => {
      now += STEP_MS;
      day.wait(STEP_MS / 1000);
      squad.tick();
      day.core.queue.flush();
    };

    while (day.core.referee.helmets.present.ids.length < 60) step();
    await day.send(
      helmets.map(({ id }) => create(id, { hits: 1000 })),
      mission(...helmets.map(({ id }) => join(id, { helmet: id }))),
    );
    const start = now;
    radio.blackout(start + dark, start + dark + 120_000);
    const truth = new Map();
    const lastHit = new Map();
    while (now < start + 300_000) {
      step();
      const helmet = helmets[Math.floor(random() * 60)];
      const inPlay = now > start + 1000 && now < start + 299_000;
      if (!inPlay || random() > 0.2 || now - (lastHit.get(helmet) ?? 0) < 80) continue;
      lastHit.set(helmet, now);
      truth.set(helmet.hit(now), (now - start) / 1000);
    }
    await day.send(end());
    while (squad.pending > 0) step();

    const hits = day.core.archive.hits();
    expect(truth.size).toBeGreaterThan(2500);
    expect(hits.map(({ event, verdict }) => `${event} ${verdict}`).sort()).toEqual(
      [...truth.keys()].map((event) => `${event} scored`).sort(),
    );
    expect(Math.max(...hits.map(({ event, at }) => Math.abs(at - truth.get(event))))).toBeLessThan(1);
    store.close();
  },
);
