import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { COMMANDS } from "../../src/referee/commands/commands.ts";
import { RIGHTS } from "../../src/referee/rights.ts";
import { COMMAND_TRAITS } from "../../src/rules/command-traits.ts";
import { codesIn, textIn } from "../print/pdf.ts";
import { startDaemon } from "../support/daemon.ts";
import { check, close, create, end, heal, hit } from "../support/script.ts";
import { award, CLUB, FIRED, opening, START } from "../support/season.ts";

function holding(daemon, secret) {
  const request = (path, options = {}) =>
    daemon.request(path, { ...options, headers: { authorization: `Bearer ${secret}` }, redirect: "manual" });
  async function api(path, body?) {
    const response = await request(path, { body });
    const answer = await response.json();
    return response.ok ? answer : `${response.status} ${answer.error.code}`;
  }
  return { request, api, send: (command) => api("/api/commands", command) };
}

const secretIn = (link) => new URL(link).hash.slice(1);
const pageOf = async (daemon, player) =>
  holding(daemon, secretIn((await daemon.api("/api/page-codes", { player })).link));
const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());
const printed = async (daemon, query) => codesIn(await bytesOf(await daemon.request(`/api/print/${query}`)));

async function club() {
  const daemon = await startDaemon();
  await daemon.send(...CLUB);
  return daemon;
}

/** The first second of a stream, or all of any other answer. */
async function textOf(response: Response) {
  const type = response.headers.get("content-type") ?? "";
  if (type.includes("pdf")) return textIn(await bytesOf(response));
  if (!type.includes("event-stream")) return response.text();
  let text = "";
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.split("\n\n").length > 2) break;
  }
  return text;
}

const PARAMETERS = {
  role: ["marshal"],
  what: ["slips", "roster"],
  format: ["csv"],
  id: ["1"],
  name: ["x.db"],
  upload: ["x"],
};
const QUERIES = [
  "",
  "?character=Mara",
  "?character=Ike",
  "?character=Mara&mission=1",
  "?character=Ike&mission=1",
  "?name=Ike",
];

/** By route, all that is given to somebody who tries every route and command. The refusals are under "". */
async function walk(asker) {
  const given = { "": "" };
  async function ask(route, path, options) {
    const response = await asker.request(path, options);
    const key = response.ok ? route : "";
    given[key] = (given[key] ?? "") + (await textOf(response));
  }
  for (const route of Object.keys(RIGHTS.route).filter((one) => !/assets|socket|api\/pair/.test(one))) {
    const [method, pattern] = route.split(" ");
    const paths = pattern.includes(":game")
      ? Object.keys(RIGHTS.query).map((query) => `/api/games/${query}`)
      : [0, -1].map((at) => pattern.replace(/:(\w+)/g, (_, name) => PARAMETERS[name].at(at)));
    for (const path of new Set(paths)) {
      for (const query of pattern.startsWith("/api/mine/") ? QUERIES : QUERIES.slice(0, 1))
        await ask(route, path + query, { method, body: method === "POST" ? {} : undefined });
    }
  }
  return given;
}

const PRIVATE = /555|inhaler|Bertram|Cyprian|Delphine|Was a vet/;
const PUBLIC = ["", "GET /healthz", "GET /pair", "GET /me", "GET /api/me"];

test("on every route and live event, a player and a display find nothing that is not theirs", async () => {
  const daemon = await club();
  const secrets = { player: ["--player", "annabel"], display: [] };
  const walkAs = async (role) => {
    const secret = (await daemon.cli("token", "--role", role, ...secrets[role])).stdout.trim();
    return { secret, given: await walk(holding(daemon, secret)) };
  };
  await daemon.send(...opening("Raid"), START, hit("Voss", undefined, { points: 2, shooter: "Mara" }));
  await daemon.send(hit("Mara", undefined, { shooter: "Ike" }), hit("Ike"), award("Find the key", "Raiders"));
  await daemon.send({ type: "skill.draw", character: "Doc", skill: "medical" }, { type: "laffs.roll", secret: true });

  const [player, display] = [await walkAs("player"), await walkAs("display")];
  const own = ["GET /api/mine", "GET /api/mine/rulebook", "GET /api/mine/record"];
  expect(Object.keys(player.given).sort()).toEqual([...PUBLIC, ...own].sort());
  const told = Object.values(player.given).join();
  expect(told).toMatch(/old waterworks.*Settlers/);
  expect(told).not.toMatch(PRIVATE);
  expect(told).not.toMatch(/Voss|Ike|Doc\b|Raiders/);
  expect(JSON.parse(player.given["GET /api/mine"]).characters).toEqual([await daemon.character("Mara")]);

  const shown = ["GET /camp", "GET /api/camp", "GET /api/live", "GET /metrics", "GET /api/openapi.json"];
  expect(Object.keys(display.given).sort()).toEqual([...PUBLIC, ...shown].sort());
  const { "GET /api/openapi.json": _description, ...live } = display.given;
  expect(live["GET /api/live"].match(/^event: \w+/gm)).toEqual(["event: camp", "event: camp"]);
  expect(live["GET /api/live"]).toContain("Voss");
  expect(Object.values(live).join()).not.toMatch(/Annabel|Mara|Ike|Doc\b|Raiders|Settlers|draws/);
  expect(Object.values(live).join()).not.toMatch(/555 0|inhaler|Bertram|Cyprian|Delphine/);
  const refusedSocket = await holding(daemon, player.secret).request("/api/socket");
  expect(refusedSocket.status).toBe(403);

  await daemon.send(end(), FIRED, { type: "checks.draw" });
  const { hashes } = (await daemon.state()).aftermath.table;
  const [later, laterDisplay] = [await walkAs("player"), await walkAs("display")];
  expect(Object.keys(later.given).sort()).toEqual(
    [...PUBLIC, ...own, "GET /api/mine/story", "GET /api/mine/slip.pdf"].sort(),
  );
  expect(later.given["GET /api/mine/story"]).toContain("Ike");
  expect(later.given["GET /api/mine/slip.pdf"]).toMatch(/Provisional.*Mara/);
  for (const { given } of [later, laterDisplay]) {
    expect(Object.values(given).join()).not.toMatch(/555 0|inhaler|Bertram|Cyprian|Delphine|Was a vet|Medical draw/);
    expect(Object.values(given).join()).not.toContain(hashes[0]);
  }
});

test("a player may send four commands, and those only for their own", async () => {
  const daemon = await club();
  const allowed = [...COMMANDS.keys()].filter((type) => COMMAND_TRAITS[type].who.includes("player"));
  expect(allowed.sort()).toEqual(["biography.propose", "character.propose", "proposal.withdraw", "weapon.answer"]);
  const [ann, del] = [await pageOf(daemon, "Annabel"), await pageOf(daemon, "Delphine")];
  const fired = (character, item, more = {}) => ({ type: "weapon.answer", character, item, fired: true, ...more });
  await daemon.send(...opening("Raid"), START);
  expect(await ann.send(fired("Mara", "revolver"))).toBe("409 wrong-phase");
  expect(await ann.send({ type: "mission.pause" })).toBe("403 forbidden");
  await daemon.send(end());

  for (const command of [
    fired("Ike", "machine-pistol"),
    fired("Nobody", "revolver"),
    ...[{ id: "a" }, { reason: "Print this" }, { agoMs: 9 }, { mission: 1 }].map((more) =>
      fired("Mara", "revolver", more),
    ),
    { type: "biography.propose", character: "Ike", biography: "A coward." },
  ])
    expect(await ann.send(command)).toBe("403 forbidden");

  const open = async (page) =>
    (await page.api("/api/mine")).weapons.flatMap(({ carried }) => carried.map(({ item }) => item));
  expect(await open(ann)).toEqual(["revolver", "sniper-rifle"]);
  for (const answer of [false, true]) expect(await ann.send(fired("Mara", "revolver", { fired: answer }))).toEqual({});
  const { table } = (await daemon.state()).aftermath;
  expect(table.weapons[0].carried[0]).toMatchObject({ fired: true, answer: { author: "Annabel (player)" } });

  await daemon.send(check("Mara", "ammo", "revolver", "KS"), fired("Ike", "machine-pistol"));
  expect([await open(ann), await open(del)]).toEqual([["sniper-rifle"], []]);
  expect(await ann.send(fired("Mara", "revolver", { fired: false }))).toBe("409 answered-since");
  expect(await del.send(fired("Ike", "machine-pistol", { fired: false }))).toBe("409 answered-since");
});

test("a proposal changes nothing until a marshal approves the very words that they read", async () => {
  const daemon = await startDaemon({ config: { rules: { pointBudget: 200 } } });
  await daemon.send(...CLUB);
  const [ann, del] = [await pageOf(daemon, "Annabel"), await pageOf(daemon, "Delphine")];
  const waiting = async () => (await daemon.state()).aftermath.proposals;
  const propose = (name, more = {}) => ({ type: "character.propose", name, ...more });
  expect(await ann.send(propose("ike"))).toBe("409 name-taken");
  expect(await ann.send(propose("Rook", { gear: Array(3).fill("regenerative-shield") }))).toBe("409 over-budget");
  expect(await ann.send(propose("Rook", { hits: 50 }))).toBe("400 bad-command");

  await ann.send(propose("Rook"));
  const [{ id: read }] = await waiting();
  await ann.send(propose("Rook", { biography: "Changed since.", gear: ["Revolver"] }));
  await del.send(propose("Rook"));
  await expect(daemon.send({ type: "proposal.approve", proposal: read })).rejects.toThrow("the player has changed it");
  const [anns, dels] = await waiting();
  await del.send({ type: "proposal.withdraw", proposal: anns.id });
  expect(await daemon.character("Rook")).toBeUndefined();
  await daemon.send({ type: "proposal.approve", proposal: anns.id });
  expect(await daemon.character("Rook")).toMatchObject({ player: "Annabel", hits: 3, gear: [{ item: "revolver" }] });
  await expect(daemon.send({ type: "proposal.approve", proposal: anns.id })).rejects.toThrow("no longer waiting");
  await expect(daemon.send({ type: "proposal.approve", proposal: dels.id })).rejects.toThrow("name-taken");
  await daemon.send({ type: "proposal.decline", proposal: dels.id, reason: "Choose another name" });
  expect([await waiting(), (await del.api("/api/mine")).proposals]).toMatchObject([
    [],
    [{ declined: "Choose another name" }],
  ]);

  await ann.send({ type: "biography.propose", character: "Mara", biography: "Taller now." });
  await ann.send({ type: "biography.propose", character: "Rook", biography: "Not hers for long." });
  await daemon.send({ type: "character.edit", character: "Rook", player: "Bertram" });
  expect(await waiting()).toMatchObject([{ name: "Mara", player: "Annabel" }]);
  await daemon.send({ type: "proposal.approve", proposal: (await waiting())[0].id });
  expect((await ann.api("/api/mine/record?character=mara")).biography).toBe("Taller now.");
  expect(await ann.api("/api/mine/record?character=Rook")).toBe("403 forbidden");

  const answers = [];
  for (let count = 0; count < 61; count++) answers.push(await del.send(propose(`Spam ${count}`)));
  expect([answers.includes("429 too-many"), (await waiting()).length]).toEqual([true, 1]);
});

test("a slip and a sheet have one code, which outlasts a renaming and not a revocation or a restore", async () => {
  const daemon = await club();
  await daemon.send(
    create("Stray"),
    ...opening("Raid", ["Mara", "Stray"]),
    START,
    end(),
    FIRED,
    { type: "checks.draw" },
    close,
  );
  const [link, ...more] = await printed(daemon, "slips.pdf");
  expect([link, more]).toEqual([expect.stringMatching(`^${daemon.url}/me#\\w{32}$`), []]);
  expect(await printed(daemon, "sheets.pdf?character=Mara&paper=roll")).toEqual([link]);
  const ann = holding(daemon, secretIn(link));
  await daemon.send({ type: "player.rename", player: "Annabel", name: "Ann" }, create("Other", { player: "Annabel" }));
  expect(await ann.api("/api/mine")).toMatchObject({ player: "Ann", characters: [{ name: "Mara" }] });
  expect((await daemon.api("/api/passes")).map(({ name }) => name)).toEqual(["API token"]);
  expect(await printed(daemon, "slips.pdf"), "the old slip is not the new Annabel's").toEqual([link]);

  await daemon.send(...opening("Quarry", ["Mara"]), START, end());
  const story = (mission) => ann.api(`/api/mine/story?character=Mara&mission=${mission}`);
  expect((await story(1)).map(({ type }) => type)).toEqual(expect.arrayContaining(["start", "end"]));
  const { event } = (await daemon.state()).mission.feed.find(({ type }) => type === "end");
  await daemon.send({ type: "void", event });
  expect([await story(2), await ann.api("/api/mine/slip.pdf?character=Mara&mission=2")]).toEqual(
    Array(2).fill("409 wrong-phase"),
  );

  const bertram = await pageOf(daemon, "Bertram");
  const backup = (await daemon.cli("backup")).stdout.trim();
  await daemon.request("/api/page-codes?player=ann", { method: "DELETE" });
  expect(await ann.api("/api/mine")).toBe("401 not-signed-in");
  expect(await printed(daemon, "sheets.pdf?character=Mara")).toEqual([expect.not.stringContaining(link)]);
  await daemon.send(create("Late", { player: "Zed" }));
  const zed = await pageOf(daemon, "Zed");
  await daemon.stop();
  await daemon.cli("restore", backup);
  await daemon.start();
  await daemon.send(create("Later", { player: "Yan" }));
  expect([await ann.api("/api/mine"), await zed.api("/api/mine")]).toEqual(Array(2).fill("401 not-signed-in"));
  expect(await bertram.api("/api/mine")).toMatchObject({ player: "Bertram" });

  await daemon.send({ type: "player.rename", player: "Bertram", name: "Ann", merge: true });
  expect(await bertram.api("/api/mine")).toMatch(/unknown-player/);
  expect((await daemon.cli("token", "--role", "player")).status).toBe(2);
  expect(await daemon.cli("token", "--role", "player", "--player", "Nobody")).toMatchObject({ status: 1, stdout: "" });
});

test("a code never passes to another person, and reasons about others stay with the referees", async () => {
  const daemon = await club();
  await daemon.send(create("Solo", { player: "Sam" }), create("Typo", { player: "Tom" }));
  const [sam, tom, del] = [await pageOf(daemon, "Sam"), await pageOf(daemon, "Tom"), await pageOf(daemon, "Delphine")];
  await daemon.send(...opening("Raid"), START, { type: "mission.pause", reason: "Bertram is ill" }, end());
  await daemon.send({ type: "character.adjust", character: "Doc", status: "dead", reason: "Bertram is ill" }, close);
  await daemon.send(
    { type: "character.edit", character: "Solo", player: "Delphine" },
    { type: "player.rename", player: "Delphine", name: "Sam" },
  );
  await daemon.send({ type: "character.delete", character: "Typo" }, create("Next", { player: "Tom" }));
  for (const page of [sam, tom]) expect(await page.api("/api/mine")).toMatch(/unknown-player/);
  expect(await del.api("/api/mine")).toMatchObject({ player: "Sam", characters: [{ name: "Ike" }, { name: "Solo" }] });

  await daemon.send({ type: "character.edit", character: "Mara", player: "Sam" });
  expect(await printed(daemon, "slips.pdf?character=Mara"), "Annabel's old slip").toEqual([]);
  const site = Object.values(unzipSync(await bytesOf(await daemon.request("/api/site.zip")))).map((one) =>
    strFromU8(one),
  );
  const shown = JSON.stringify([
    site,
    await daemon.api("/api/camp"),
    await del.api("/api/mine/story?character=Ike&mission=1"),
  ]);
  expect([shown.includes("By the referee's ruling."), shown.includes("Bertram")]).toEqual([true, false]);
  await expect(daemon.send({ type: "column.set", name: "Notes", rename: "Remarks" })).rejects.toThrow("always private");
});

/** All that a page says of one character and their first mission, with their slip and sheet as the club prints them. */
async function readBy(daemon, player, character) {
  const page = await pageOf(daemon, player);
  const of = `?character=${character}&mission=1`;
  const own = ["", `/record?character=${character}`, `/story${of}`, `/slip.pdf${of}`];
  const responses = [
    ...own.map((path) => () => page.request(`/api/mine${path}`)),
    () => daemon.request(`/api/print/sheets.pdf?character=${character}`),
  ];
  const texts = [];
  for (const ask of responses) {
    const response = await ask();
    expect(response.status).toBe(200);
    texts.push(await textOf(response));
  }
  return texts.join(" ");
}
const markersIn = (text) => [...new Set(text.match(/MARK[A-Z]+/g))].sort();

test("a player reads the reasons for their own character alone, and nothing of its former player", async () => {
  const daemon = await club();
  const voiding = async (command, reason) => {
    const { event } = await daemon.api("/api/commands", command);
    await daemon.send({ type: "void", event, reason });
  };
  await daemon.send({ type: "skill.train", character: "Ike", skill: "medical", reason: "MARKTRAINED" });
  await daemon.send(...opening("Raid"), START, hit("Ike", undefined, { points: 2 }));
  await voiding(hit("Ike", undefined, { shooter: "Mara", reason: "MARKENTERED" }), "MARKVOIDED");
  await voiding({ type: "mission.pause", reason: "MARKPAUSED" }, "MARKUNPAUSED");
  await daemon.send({ type: "note", text: "MARKNOTE" }, end(), FIRED, { type: "checks.draw" });
  const [draw] = (await daemon.api("/api/commands", heal("Doc", "Ike", ["5S", "6S"]))).draws;
  await daemon.send({ type: "draw.correct", draw: draw.id, cards: ["7S", "6S"], reason: "MARKCARD" }, close);

  const own = ["MARKCARD", "MARKENTERED", "MARKTRAINED", "MARKVOIDED"];
  expect(markersIn(await readBy(daemon, "Delphine", "Ike"))).toEqual(own);
  expect(markersIn(await readBy(daemon, "Annabel", "Mara"))).toEqual([]);
  expect(markersIn(await readBy(daemon, "Bertram", "Doc"))).toEqual([]);
  const slipOf = async (name) => textOf(await daemon.request(`/api/print/slips.pdf?character=${name}`));
  expect(markersIn((await slipOf("Mara")) + (await slipOf("Doc")))).toEqual([]);
  expect(JSON.stringify(await daemon.api("/api/story?name=Mara"))).toContain("MARKVOIDED");

  await daemon.send(
    { type: "player.rename", player: "Delphine", name: "Delphine Roux" },
    { type: "character.edit", character: "Ike", player: "Edmund", reason: "MARKMOVED" },
    { type: "skill.train", character: "Ike", skill: "medical", reason: "MARKSINCE" },
  );
  const told = await readBy(daemon, "Edmund", "Ike");
  expect(told).toContain("Trained Medical to level 1");
  expect(told).not.toContain("Delphine");
  expect(markersIn(told)).toEqual(["MARKSINCE"]);
  expect(JSON.stringify(await daemon.api("/api/games/aftermath/character?name=Ike"))).toMatch(/Delphine.*MARKMOVED/);
});

test("a marshal fills in only the columns that are shared", async () => {
  const daemon = await club();
  const marshal = holding(daemon, await daemon.tokenOf("marshal"));
  const making = (name, text = "Changed") => marshal.send(create("Juno", { columns: [{ name, text }] }));
  for (const column of ["Contact", "Notes", "Allergies"]) expect(await making(column)).toBe("403 forbidden");
  await making("Faction", "Raiders");
  expect((await daemon.api("/api/games/aftermath/character?name=Juno")).columns).toEqual([
    { name: "Faction", text: "Raiders" },
  ]);
});
