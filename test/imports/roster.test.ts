import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exportOf } from "../../src/exports/export.ts";
import { campaign } from "../support/campaign.ts";
import { aftermath, scratchFile, startDaemon } from "../support/daemon.ts";
import { scratchFolder } from "../support/program.ts";
import { importInto } from "../support/roster.ts";
import { play, stateIn } from "../support/site.ts";
import { CAST, FIGHT, STORY } from "../support/story.ts";

const ROSTER = "Name,Player,Medical,Gear\nMara,Ann,1,Flak jacket\nIke,Bo,,revolver\n";

/** The program, on a data folder of its own in which `script` has been played. */
async function club(script = []) {
  const data = scratchFolder();
  const run = (...args) => aftermath(...args, "--data", data);
  if (script.length > 0) await play(data, script);
  return { data, run, characters: async () => (await stateIn(data)).characters };
}

const upload = (daemon, query, body, token = daemon.token) =>
  fetch(`${daemon.url}/api/roster?${query}`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "text/csv" },
    body,
  });
const rowsOf = (csv) => parse(csv, { bom: true, columns: true });

describe("roster import", () => {
  test("a running daemon shows the roster, and a second import leaves everyone as they have become", async () => {
    const daemon = await startDaemon();
    const first = await daemon.cli("roster", "import", scratchFile("club.csv", ROSTER));
    expect(first).toEqual({ status: 0, stdout: "Added 2 characters: Mara and Ike.\n", stderr: "" });
    await daemon.send({ type: "skill.train", character: "Mara", skill: "medical" });

    const second = await daemon.cli("roster", "import", scratchFile("club.csv", `${ROSTER.toUpperCase()}Voss\n`));
    expect(second.stdout).toBe("Added 1 character: Voss.\nAlready in the campaign, and left alone: Mara and Ike.\n");
    const { characters } = await daemon.state();
    expect(characters.map(({ name, skills }) => `${name} ${skills.medical}`)).toEqual(["Mara 2", "Ike 0", "Voss 0"]);
  });

  test("a bad row, another encoding or a preview adds nobody", async () => {
    const { run, characters } = await club();
    const bring = (content, ...more) => run("roster", "import", scratchFile("club.csv", content), ...more);
    expect(await bring(`${ROSTER}Voss,,,Bazooka\n`)).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/Nothing was added.*\n {2}In row 4 \("Voss"\): there is no item "Bazooka"/),
    });
    expect(await bring(Buffer.from(`${ROSTER}Zoë\n`, "latin1"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('is not UTF-8 text (row 4). Save it again as "CSV UTF-8".'),
    });
    expect((await bring(ROSTER, "--preview")).stdout).toBe("Would add 2 characters: Mara and Ike.\n");
    expect(await characters()).toEqual([]);
  });

  test("an upload is previewed, refused or kept whole, and disturbs no running mission", async () => {
    const daemon = await startDaemon();
    await daemon.send(
      { type: "character.create", name: "Ike" },
      { type: "mission.create", name: "Water Tower" },
      { type: "mission.join", character: "Ike" },
      { type: "mission.start" },
      { type: "hit", target: "Ike" },
    );
    const names = async () => (await daemon.state()).characters.map(({ name, hits }) => `${name} ${hits}`);
    const outcome = { added: [{ name: "Mara", gear: [{ item: "flak-jacket" }] }], already: ["Ike"] };

    expect(await (await upload(daemon, "preview=true", ROSTER)).json()).toMatchObject(outcome);
    const refused = await upload(daemon, "file=club.csv", `${ROSTER}Voss,,9\n`);
    expect([refused.status, (await refused.json()).error.reasons]).toEqual([409, [expect.stringContaining("row 4")]]);
    expect((await upload(daemon, "preveiw=true", ROSTER)).status).toBe(400);
    expect((await upload(daemon, "", ROSTER, "nobody")).status).toBe(401);
    expect(await names()).toEqual(["Ike 2"]);

    expect(await (await upload(daemon, "", ROSTER)).json()).toMatchObject(outcome);
    expect(await names()).toEqual(["Ike 2", "Mara 3"]);
  });
});

describe("exports", () => {
  const withoutIds = (characters) =>
    characters.map(({ id: _id, hitsTaken: _taken, gear, ...rest }) => ({
      ...rest,
      gear: gear.map(({ id: _piece, ...piece }) => piece),
    }));

  test.each(["csv", "json"])("a roster in %s carries wounds, death and gear into an empty campaign", async (format) => {
    const [old, fresh] = [await club(STORY), await club()];
    const out = join(scratchFolder(), `roster.${format}`);
    await old.run("export", "roster", "--out", out);
    const tight = scratchFile("config.yaml", { rules: { pointBudget: 1 } });
    expect(await fresh.run("roster", "import", out, "--config", tight)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("having a past: Mara (10) and Voss (20)."),
    });

    const characters = await fresh.characters();
    expect(withoutIds(characters)).toEqual(withoutIds(await old.characters()));
    expect(characters).toMatchObject([
      { name: "Mara", hits: 2, maxHits: 4, gear: [{ condition: "broken" }, { packs: 0 }] },
      { status: "dead", fate: expect.stringContaining("Water Tower"), epitaph: "He shot first.", gear: [{ packs: 3 }] },
      { name: "Zoë", status: "stable", hits: 0 },
      { name: "Voss" },
      { name: "Old Tom", retired: true },
    ]);
    const again = await fresh.run("export", "roster", ...(format === "json" ? ["--json"] : []));
    expect(again.stdout).toBe(readFileSync(out, "utf8"));
    expect(again.stdout).toContain("Trusts nobody");
  });

  test("whatever a name holds, no cell is a formula, and the name comes back the same", async () => {
    const config = { catalogue: { weapons: { odd: { name: "=Gun, long (old)", grade: "poor" } } } };
    const name = fc
      .string({ unit: fc.constantFrom(..."=+-@＝'\",;\t|(A1é "), minLength: 1, maxLength: 8 })
      .filter((text) => text.trim() !== "");
    const roundTrip = async (text) => {
      const [old, fresh] = [campaign(config), campaign(config)];
      old.send({ type: "character.create", name: text, player: text, biography: text, gear: ["odd"] });
      const csv = exportOf(old.archive, { what: "roster", format: "csv" });
      expect(Object.values(rowsOf(csv)[0]).filter((cell: string) => /^[=+\-@＝\t]/.test(cell))).toEqual([]);
      await importInto(fresh, csv);
      expect(fresh.state().characters).toEqual(old.state().characters);
    };
    await fc.assert(fc.asyncProperty(name, roundTrip), {
      seed: 4,
      numRuns: 80,
      examples: [["=SUM(A1)"], ["'=x"], ["Total"]],
    });
  });

  test("hits and draws download as the command writes them, for the campaign or one mission", async () => {
    const { data } = await club([...STORY, { type: "skill.draw", character: "Voss", skill: "medical", cards: ["9C"] }]);
    const daemon = await startDaemon({ data });
    const response = await daemon.request("/api/export/hits.csv?mission=1");
    expect(response.headers.get("content-disposition")).toBe('attachment; filename="aftermath-hits-mission-1.csv"');
    const hits = Buffer.from(await response.arrayBuffer()).toString();
    expect(hits).toBe((await daemon.cli("export", "hits")).stdout);
    expect(rowsOf(hits).map((row) => [row["Mission Name"], row.Seconds, row.Target, row.Shooter].join())).toEqual([
      "Water Tower,10,Mara,Ike",
      "Water Tower,20,Mara,Ike",
      "Water Tower,25.5,Mara,",
      "Water Tower,30,Ike,Mara",
      "Water Tower,40,Zoë,",
    ]);

    const draws = rowsOf((await daemon.cli("export", "draws")).stdout);
    expect(draws.map((row) => row.Cards)).toEqual(["QH", "KS", "3D", "4D", "5D", "9C"]);
    expect(draws[1]).toMatchObject({ For: "Mara", Rule: "damaged on Q or higher", Outcome: "broken" });
    expect(await daemon.api("/api/export/draws.json?mission=1")).toHaveLength(5);
    expect((await daemon.request("/api/export/draws.json?mission=7")).status).toBe(404);
    expect((await daemon.cli("export", "passes")).status).toBe(2);
    expect((await daemon.cli("export", "hits", "--out", join(data, "aftermath.db"))).status).toBe(2);
  });
});

describe("verify", () => {
  const DRAWN = [...CAST, ...FIGHT, { type: "checks.draw" }];

  test("the order stays secret until the close, and then sha256sum gives the hash that the table showed", async () => {
    const daemon = await startDaemon({ data: (await club(DRAWN)).data });
    const [hash] = (await daemon.state()).aftermath.table.hashes;
    const secret = await daemon.cli("verify");
    expect(secret).toMatchObject({ status: 0, stdout: expect.stringContaining("secret until the mission closes") });
    expect(secret.stdout + (await daemon.cli("verify", "--json")).stdout).not.toMatch(/\b(10|[JQKA])[SHDC]\b/);

    await daemon.send({ type: "mission.close" });
    const { status, stdout } = await daemon.cli("verify");
    expect([status, stdout]).toEqual([0, expect.stringContaining("Deck 1 (Water Tower): 5 cards dealt, all as")]);
    expect(execFileSync("sh", ["-c", /check: (.*)/.exec(stdout)[1]]).toString()).toBe(`${hash}  -\n`);
  });

  test.each([
    [
      "a card was changed",
      "UPDATE draws SET cards = (SELECT json_array(cards ->> 51) FROM decks) WHERE id = 2",
      /draw 2 shows/,
    ],
    [
      "the deck was stacked",
      "UPDATE decks SET cards = json_set(cards, '$[50]', cards ->> 51, '$[51]', cards ->> 50)",
      /does not match its hash/,
    ],
    ["a draw was deleted", "DELETE FROM draws WHERE id = 5", /5 cards left the deck, but the draws show 4/],
    ["a draw was passed off as real cards", "UPDATE draws SET deck = NULL WHERE id = 5", /the draws show 4/],
    ["the deck was deleted", "PRAGMA foreign_keys = OFF; DELETE FROM decks", /draw 1 came from it, but it is gone/],
    ["the deck was hidden again", "UPDATE decks SET revealed = 0", /no aftermath is using it/],
    ["the salt holds a quote", "UPDATE decks SET salt = 'a''b'", /check: printf %s 'a\?b /],
  ])("a database in which %s fails the check", async (_deed, sql, fault) => {
    const { data, run } = await club([...DRAWN, { type: "mission.close" }]);
    new Database(join(data, "aftermath.db")).exec(sql).close();
    expect(await run("verify")).toEqual({
      status: 1,
      stdout: expect.stringMatching(fault),
      stderr: expect.stringContaining("1 deck failed the check"),
    });
  });
});
