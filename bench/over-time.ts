import { seeded } from "../src/simulator/random.ts";
import { openStore } from "../src/store/open.ts";
import { campaign } from "../test/support/campaign.ts";
import { field } from "../test/support/field.ts";
import { close, create, end, hit, join, mission } from "../test/support/script.ts";
import { helmetIds } from "./load.ts";
import { percentile, scratch, serve } from "./processes.ts";

/** A running mission in this process and in virtual time, with a screen watching. Syncs would only hide the rest. */
export async function virtualMission(count: number, folder = scratch()) {
  const store = openStore(folder);
  store.db.pragma("synchronous = OFF");
  const [day, ids] = [field({}, store), helmetIds(count)];
  const helmets = ids.map((id) => day.helmet(id));
  const tough = { veteran: { status: "up", hits: 10_000, maxHits: 10_000 }, gear: ["flak-jacket", "revolver"] };
  await day.send(
    ids.map((id) => create(id, tough)),
    mission(...ids.map((id) => join(id, { helmet: id }))),
  );
  day.core.live.watch({ send() {}, wantsCharactersAtOnce: () => false });
  for (const helmet of helmets) helmet.beat();
  return { day, helmets };
}

/** Microseconds of processor time per hit over a whole mission. One hit in ten is late by up to `lateness` seconds. */
async function costOf(hits: number, lateness: (elapsed: number, length: number) => number): Promise<number> {
  const [{ day, helmets }, random] = [await virtualMission(40), seeded(1)];
  const due = new Map<number, (() => unknown)[]>();
  const before = process.cpuUsage();
  for (let count = 0; count < hits; count++) {
    day.wait(0.05);
    const helmet = helmets[count % 40];
    const event = helmet.hit(`h${(count + 7) % 40}`);
    const arrives = Math.min(
      hits - 1,
      count + (random() < 0.1 ? Math.floor(random() * lateness(count / 20, hits / 20) * 20) : 0),
    );
    if (!due.has(arrives)) due.set(arrives, []);
    due.get(arrives).push(() => helmet.send(event));
    for (const send of due.get(count) ?? []) send();
    due.delete(count);
  }
  const { user, system } = process.cpuUsage(before);
  const scored = day.state().characters.reduce((sum, { hitsTaken }) => sum + hitsTaken, 0);
  if (scored !== hits) throw new Error(`${scored} of ${hits} hits were scored`);
  day.store.close();
  return (user + system) / hits;
}

export async function costPerHit(): Promise<string[]> {
  const lines = ["Cost per hit: 40 helmets, 20 hits/s, one in ten late (the middle of 3 rounds)"];
  const kinds = {
    "by up to two minutes": () => 120,
    "by up to the rest of the mission": (elapsed: number, length: number) => length - elapsed,
  };
  await costOf(20_000, () => 120);
  for (const [name, lateness] of Object.entries(kinds)) {
    const costs = { short: [], long: [] };
    for (let round = 0; round < 3; round++) {
      costs.short.push(await costOf(10_000, lateness));
      costs.long.push(await costOf(100_000, lateness));
    }
    const [short, long] = [percentile(costs.short, 0.5), percentile(costs.long, 0.5)];
    lines.push(
      `late ${name}: ${short.toFixed(0)} µs over 10,000 hits, ${long.toFixed(0)} µs over 100,000: ${(long / short).toFixed(2)} times`,
    );
  }
  return lines;
}

export async function startUp(): Promise<string[]> {
  const names = helmetIds(30);
  const folders = [0, 500].map((missions) => {
    const folder = scratch();
    const game = campaign({}, { folder });
    game.store.db.pragma("synchronous = OFF");
    game.send(
      names.map((name) =>
        create(name, { veteran: { status: "up", hits: 10_000, maxHits: 10_000 }, gear: ["flak-jacket", "revolver"] }),
      ),
    );
    const refit = names.flatMap((character) =>
      [{ item: "flak-jacket" }, { item: "revolver", packs: 1 }].map((item) => ({
        type: "gear.adjust",
        character,
        condition: "ok",
        reason: "refit",
        ...item,
      })),
    );
    const hits = Array.from({ length: 300 }, (_, at) => hit(names[at % 30], at, { shooter: names[(at + 7) % 30] }));
    for (let played = 0; played < missions; played++)
      game.store.atomically(() => game.send(refit, mission(...names), hits, end(), { type: "checks.draw" }, close));
    game.store.close();
    return folder;
  });
  const times = folders.map((): number[] => []);
  for (let round = 0; round < 9; round++) {
    for (const [place, folder] of folders.entries()) {
      const began = performance.now();
      const daemon = await serve(folder);
      if (!(await fetch(`${daemon.url}/healthz`)).ok) throw new Error("It does not take hits");
      times[place].push(performance.now() - began);
      await daemon.stop();
    }
  }
  const [none, many] = times.map((all) => percentile(all, 0.5));
  return [
    "Start-up, to /healthz (the middle of 9; each mission has 30 players, 300 hits and 90 cards)",
    `${none.toFixed(0)} ms with no mission, ${many.toFixed(0)} ms with 500 closed: ${(many / none).toFixed(2)} times`,
  ];
}

export async function memoryOverADay(): Promise<string[]> {
  const { day, helmets } = await virtualMission(60);
  const heaps: string[] = [];
  for (let hour = 1; hour <= 8; hour++) {
    for (let round = 0; round < 720; round++) {
      day.wait(5);
      for (const helmet of helmets) helmet.beat({ battery: 100 - 10 * hour });
    }
    globalThis.gc();
    heaps.push((process.memoryUsage().heapUsed / 2 ** 20).toFixed(1));
  }
  return ["A simulated 8-hour day of 60 helmets' heartbeats", `heap after each hour, in MB: ${heaps.join(", ")}`];
}
