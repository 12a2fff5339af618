import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join as joinPath } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { seeded } from "../../src/simulator/random.ts";
import { FIRST_TABLES } from "../../src/store/migrations/1-first-tables.ts";
import { MIGRATIONS } from "../../src/store/migrations/migrations.ts";
import { aftermath, BIN, startDaemon } from "../support/daemon.ts";
import { query } from "../support/database.ts";
import { scratchFolder } from "../support/program.ts";
import { close, create, end, heal, hit, join, mission } from "../support/script.ts";

const KILLS_IN_PLAY = 170;
const KILLS_IN_MIGRATION = 30;
const KILLS_IN_EACH_PHASE = 6;
const GEAR = ["police-shield", "riot-helmet", "flak-jacket", "revolver"];

test(`killed ${KILLS_IN_PLAY} times at random, in missions and aftermaths, it loses nothing and repeats nothing`, {
  timeout: 1_800_000,
}, async () => {
  const daemon = await startDaemon({ config: { rules: { echoMs: 0 } } });
  const helmets = [await daemon.helmet("h1", { beatMs: 100 }), await daemon.helmet("h2", { beatMs: 100 })];
  const random = seeded(5);
  const [answers, reported, killedIn] = [new Map(), [], { setup: 0, running: 0, aftermath: 0 }];
  let [phase, killing, byHand, taps] = ["setup", true, 0, 0];

  /** As a phone does: the same id until an answer comes. */
  async function insist(command) {
    const id = `tap-${++taps}`;
    for (;;) {
      const response = await daemon.request("/api/commands", { body: { ...command, id } }).catch(() => undefined);
      const answer = await response?.json().catch(() => undefined);
      if (answer && response.ok) return answers.set(id, answer);
      if (answer && answer.error.code !== "needs-force") throw new Error(answer.error.message);
      // A report that waited out a restart is held beside the hits entered by hand, and here they are all distinct.
      const state = answer && (await daemon.state().catch(() => undefined));
      for (const { event } of state?.mission.held.slice(0, 1) ?? []) await insist({ type: "held.accept", event });
      await sleep(20);
    }
  }

  /** Its pauses keep the helmets' hits clear of the start and the end, and give the kills an aftermath to fall in. */
  async function play(number) {
    const names = [`Mara ${number}`, `Ike ${number}`];
    phase = "setup";
    for (const name of names) await insist(create(name, { hits: 100, skills: { medical: 3 }, gear: GEAR }));
    for (const command of mission(...names.map((name, place) => join(name, { helmet: helmets[place].id }))))
      await insist(command);
    phase = "running";
    await sleep(200);
    for (let round = 0; round < 25; round++) {
      reported.push(helmets[0].hit("h2"), helmets[1].hit("h1"));
      await insist(hit(names[round % 2], undefined, { shooter: names[1 - (round % 2)] }));
      byHand++;
    }
    await sleep(200);
    await insist(end());
    phase = "aftermath";
    for (const character of names) {
      const checks = [
        ...GEAR.slice(0, 3).map((item) => ["armour", item]),
        ["ammo", "revolver"],
        ["weapon", "revolver"],
      ];
      for (const [kind, item] of checks) await insist({ type: "check", character, kind, item }).then(() => sleep(20));
    }
    await insist(heal(...names));
    await insist(close);
  }

  let missions = 0;
  const playing = (async () => {
    while (killing) await play(++missions);
  })();
  const killer = (async () => {
    for (
      let kill = 0;
      kill < KILLS_IN_PLAY || Math.min(killedIn.running, killedIn.aftermath) < KILLS_IN_EACH_PHASE;
      kill++
    ) {
      await sleep(random() * 500);
      killedIn[phase]++;
      await daemon.kill();
      await daemon.start();
    }
    killing = false;
  })();
  await Promise.all([playing, killer]);
  await daemon.stop();

  const ask = (sql) => query(daemon.data, sql);
  expect(ask("PRAGMA integrity_check")).toEqual([["ok"]]);
  expect(ask("SELECT event FROM journal WHERE device IS NOT NULL").flat().sort()).toEqual(reported.sort());
  expect(new Map(ask("SELECT key, answer FROM commands").map(([id, answer]) => [id, JSON.parse(answer)]))).toEqual(
    answers,
  );
  expect(ask("SELECT sum(hits_taken) FROM participants")).toEqual([[reported.length + byHand]]);
  const drawn = [...answers.values()].flatMap(({ draws = [] }) => draws.map(({ cards }) => JSON.stringify(cards)));
  expect([ask("SELECT cards FROM draws ORDER BY id").flat(), drawn.length]).toEqual([drawn, 11 * missions]);
  expect((await daemon.cli("verify")).status).toBe(0);
});

/** A folder with one character in the first schema, and the command that runs a program on it under `strace`. */
function oldCampaign() {
  const data = scratchFolder();
  const old = new Database(joinPath(data, "aftermath.db"));
  old.pragma("journal_mode = WAL");
  old.exec(`${FIRST_TABLES}; PRAGMA user_version = 1;
    INSERT INTO characters (name, key, status, hits, max_hits, medical, weapon_repair, armour_repair, retired, created)
    VALUES ('Mara', 'mara', 'up', 2, 3, 0, 0, 0, 0, '2031-05-17T14:00')`);
  old.close();
  return { data, trace: ["-f", "-P", joinPath(data, "aftermath.db-wal"), "-e", "trace=pwrite64"] };
}

function writesOfAMigration() {
  const { data, trace } = oldCampaign();
  const { stderr } = spawnSync("strace", [...trace, process.execPath, BIN, "status", "--data", data]);
  return String(stderr).split("pwrite64(").length - 1;
}

test(`killed ${KILLS_IN_MIGRATION} times at random writes of a migration, it comes back with the campaign whole`, {
  timeout: 600_000,
}, async () => {
  const [random, writes, versions] = [seeded(9), writesOfAMigration(), new Set()];
  for (let kill = 0; kill < KILLS_IN_MIGRATION; kill++) {
    const { data, trace } = oldCampaign();
    // The first is at the daemon's first write after the migration.
    const inject = `inject=pwrite64:signal=KILL:when=${1 + (kill === 0 ? writes : Math.floor(random() * writes))}`;
    const serve = [BIN, "serve", "--data", data, "--host", "127.0.0.1", "--http-port", "0", "--mqtt-port", "0"];
    const traced = spawn("strace", [...trace, "-e", inject, process.execPath, ...serve], { stdio: "ignore" });
    expect((await once(traced, "close"))[1]).toBe("SIGKILL");
    versions.add(query(data, "PRAGMA user_version")[0][0]);
    const { stdout } = await aftermath("status", "--json", "--data", data);
    expect(JSON.parse(stdout)).toMatchObject({ characters: [{ name: "Mara", hits: 2 }], laffs: { characters: [] } });
  }
  expect([...versions].sort()).toEqual([1, MIGRATIONS.length]);
});
