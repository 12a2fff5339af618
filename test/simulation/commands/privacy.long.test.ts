import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { RIGHTS } from "../../../src/referee/rights.ts";
import { textIn } from "../../print/pdf.ts";
import { databaseOf, newData } from "../../support/site.ts";
import { piWithStick } from "../../support/stick.ts";
import { watch } from "../../support/stream.ts";
import { openClub } from "./club.ts";
import { Coverage } from "./coverage.ts";
import { Markers, markersIn } from "./markers.ts";
import { randomFrom } from "./random.ts";
import { playRandomCampaign } from "./random-campaign.ts";

const SEEDS = [1, 3];

/** The daemon, on what a random campaign with markers has left. */
async function afterCampaign(seed) {
  const random = randomFrom(seed);
  const clubs = [];
  await playRandomCampaign(seed, random, (settings) => {
    const club = openClub(seed, settings, []);
    clubs.push(Object.assign(club, { coverage: new Coverage(), markers: new Markers(club, random) }));
    return club;
  });
  const [club] = clubs;
  onTestFinished(() => club.store.close());
  const data = newData();
  mkdirSync(data);
  writeFileSync(databaseOf(data), club.store.db.serialize());
  return { club, daemon: await piWithStick({ data }) };
}

async function textOf(response) {
  const [type, bytes] = [response.headers.get("content-type"), new Uint8Array(await response.arrayBuffer())];
  if (type?.includes("pdf")) return textIn(bytes);
  return (type?.includes("zip") ? Object.values(unzipSync(bytes)) : [bytes]).map((one) => strFromU8(one)).join();
}

/** By path, the markers in each answer and in the live events. */
async function readAs(daemon, secret, paths) {
  const headers = { authorization: `Bearer ${secret}` };
  const found = {};
  for (const path of paths) {
    const response = await daemon.request(path, { headers, redirect: "manual" });
    expect(response.status, path).not.toBe(429);
    found[path] = markersIn(await textOf(response));
  }
  const stream = await watch(daemon.url, headers);
  if (stream.response.statusCode === 200) await expect.poll(() => stream.events.length).toBeGreaterThan(1);
  return { ...found, live: markersIn(JSON.stringify(stream.events)) };
}

/** Every route that reads, with the values that this campaign gives it. */
function pathsIn(club) {
  const missions = club.rows("SELECT mission AS id FROM reports").map(({ id }) => id);
  const names = club.rows("SELECT name FROM characters").map(({ name }) => name);
  const printouts = ["report", "slips", "sheets", "certificates", "log"];
  const filled = {
    "/api/missions/:id": missions.map((id) => `/api/missions/${id}`),
    "/api/missions/:id/board": missions.map((id) => `/api/missions/${id}/board`),
    "/api/story": missions.flatMap((id) => names.map((name) => `/api/story?name=${name}&mission=${id}`)),
    "/api/games/:game/:query": Object.keys(RIGHTS.query).map((query) => `/api/games/${query}?name=${names[0]}`),
    "/api/export/:what.:format": ["roster.csv", "roster.json", "hits.csv", "draws.csv"].map(
      (one) => `/api/export/${one}`,
    ),
    "/api/print/:what.pdf": printouts.map((what) => `/api/print/${what}.pdf`),
    "/api/cards/:role.pdf": ["/api/cards/field.pdf"],
    "/api/mentions": ["/api/mentions?player=Zpadaz"],
  };
  return Object.keys(RIGHTS.route)
    .filter((route) => route.startsWith("GET ") && !/live|socket/.test(route))
    .flatMap((route) => filled[route.slice(4)] ?? route.slice(4));
}

const leaks = (found, mayRead) =>
  Object.entries(found).flatMap(([path, markers]) =>
    markers.filter((one) => !mayRead(one)).map((one) => `${one} at ${path}`),
  );

const kindsIn = (found) =>
  [
    ...new Set(
      Object.values(found)
        .flat()
        .map((marker) => marker[1]),
    ),
  ]
    .sort()
    .join("");

test.each(SEEDS)(
  "in campaign %i, no audience finds a marker that it may not have",
  async (seed) => {
    const { club, daemon } = await afterCampaign(seed);
    const paths = pathsIn(club);

    const { "/api/site.zip": site, ...referees } = await readAs(daemon, daemon.token, [
      "/api/site.zip",
      "/api/export/roster.csv",
    ]);
    expect(kindsIn(referees)).toMatch(/c.*p/);
    const published = markersIn(JSON.stringify(club.rows("SELECT biography FROM characters")));
    expect(leaks({ site }, (marker) => published.includes(marker))).toEqual([]);

    for (const secret of ["stranger", await daemon.tokenOf("display")])
      expect(leaks(await readAs(daemon, secret, paths), () => false)).toEqual([]);

    for (const role of ["marshal", "field"]) {
      const found = await readAs(daemon, await daemon.tokenOf(role), paths);
      expect(kindsIn(found)).toMatch(/a.*p.*r/);
      expect(leaks(found, (marker) => !marker.startsWith("Zc"))).toEqual([]);
    }

    const players = [];
    for (const { id, name } of club.rows("SELECT id, name FROM players")) {
      const { link } = await daemon.api("/api/page-codes", { player: name });
      const own = club.rows("SELECT name FROM characters WHERE player = ?", id).map((one) => one.name);
      const played = club.rows(
        "SELECT characters.name, mission FROM participants JOIN characters ON characters.id = character WHERE player = ?",
        id,
      );
      const inMission = (what, some) =>
        some.map((one) => `/api/mine/${what}?character=${one.name}&mission=${one.mission}`);
      const found = await readAs(daemon, new URL(link).hash.slice(1), [
        ...paths.filter((path) => !path.includes("?")),
        ...own.map((character) => `/api/mine/record?character=${character}`),
        ...inMission("story", played.slice(0, 4)),
        ...inMission("slip.pdf", played.slice(0, 2)),
      ]);
      const { markers } = club.markers.allowedTo(id);
      expect(leaks(found, (marker) => markers.includes(marker))).toEqual([]);
      players.push(...Object.values(found));
    }
    expect(kindsIn(players)).toMatch(/p.*r/);
  },
  300_000,
);

function markersOnDisk(...folders) {
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true }).filter((one) => one.isFile()),
  );
  const bytes = files.map((one) => readFileSync(join(one.parentPath, one.name), "latin1")).join();
  // A name is kept in small letters too, as its key.
  return new Set(bytes.match(/Z[cb]\d+z|[Zz]p[a-y]{1,4}z/g).map((marker) => marker.replace(/^z/, "Z")));
}

test.each(SEEDS)(
  "in campaign %i, a forgotten player's markers are in no byte of the Pi or the stick",
  async (seed) => {
    const { club, daemon } = await afterCampaign(seed);
    await daemon.api("/api/pack-up", {});
    const onDisk = () => markersOnDisk(daemon.data, daemon.stick.disk);
    const results = async () => {
      const missions = await daemon.api("/api/missions");
      const reports = await Promise.all(missions.map(({ id }) => daemon.api(`/api/missions/${id}`)));
      const { characters } = await daemon.state();
      return [...reports.flatMap(({ participants }) => participants), ...characters].map(
        ({ name, status, hits, hitsTaken, gear }) => ({ name, status, hits, hitsTaken, gear }),
      );
    };
    const before = await results();
    const published = markersIn(JSON.stringify(club.rows("SELECT text FROM texts WHERE field = 'biography'")));

    for (const { id, name: player } of club.rows("SELECT id, name FROM players LIMIT 3")) {
      const taken = club.rows("SELECT name FROM players WHERE id <> ?", id).map(({ name }) => name);
      const others = club
        .rows("SELECT id FROM players WHERE id <> ?", id)
        .flatMap((one) => club.markers.allowedTo(one.id).names);
      const theirs = [
        ...club.markers.allowedTo(id).names.filter((name) => name === player || !others.includes(name)),
        ...[...club.markers.owners]
          .filter(([marker, owner]) => owner === id && !published.includes(marker))
          .map(([one]) => one),
      ].filter((marker) => !others.includes(marker));
      const was = onDisk();
      expect(was).toContain(player);

      const { mentions } = await daemon.api(`/api/mentions?player=${player}`);
      await daemon.send({ type: "player.forget", player, blank: mentions.map(({ text }) => text) });
      expect(await daemon.api("/api/backups/forget", {})).toMatchObject({ problems: [] });
      await daemon.copied();
      const now = onDisk();
      expect(theirs.filter((marker) => now.has(marker))).toEqual([]);
      expect(taken.filter((name) => was.has(name) && !now.has(name))).toEqual([]);
    }
    expect(await results()).toEqual(before);
  },
  300_000,
);
