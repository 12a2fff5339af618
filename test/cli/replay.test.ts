import { existsSync } from "node:fs";
import { join as joinPath } from "node:path";
import { describe, expect, test } from "vitest";
import { aftermath, scratchFile } from "../support/daemon.ts";
import { query } from "../support/database.ts";
import { scratchFolder } from "../support/program.ts";
import { cast, check, close, create, end, hit, hits } from "../support/script.ts";

const skirmish = [
  ...cast({ Mara: { hits: 1 }, Voss: { gear: ["revolver"] } }),
  hit("Mara", 65, { shooter: "Voss" }),
  end(600),
];
const stateOf = async (...args) => JSON.parse((await aftermath(...args, "--json")).stdout);

describe("a mission script", () => {
  test("is told in words: who fell, when and to whom, and each card with its rule", async () => {
    const { stdout } = await aftermath(
      "replay",
      scratchFile("a.jsonl", [...skirmish, check("Voss", "weapon", "revolver", "KH")]),
      "--draw",
    );
    expect(stdout).toContain("1:05  Mara is bleeding: shot by Voss");
    expect(stdout).toContain("10:00  Mara is dead: still bleeding when the mission ended");
    expect(stdout).toContain("K♥   Voss's Revolver, weapon check: broken (disabled on K or higher)");
    expect(stdout).toMatch(/ammo check: .* \(a pack is empty on J or higher\)/);
  });

  test("reads the same with a byte-order mark, Windows line ends and blank lines", async () => {
    const typed = `\uFEFF${skirmish.map((line) => ` ${JSON.stringify(line)} \r\n\r\n`).join("")}`;
    const [plain, saved] = [
      await aftermath("replay", scratchFile("a.jsonl", skirmish)),
      await aftermath("replay", scratchFile("A.JSONL", typed)),
    ];
    expect([saved.stdout, saved.status, plain.status]).toEqual([plain.stdout, 0, 0]);
  });

  test.each([
    [
      "a refused command",
      `${JSON.stringify(create("Ike"))}\n\n{"type":"hit","target":"Ike"}\n{`,
      /line 3: Ike is not checked in/,
    ],
    ["broken JSON", '{"type":"note","text":"ok"}\n{"type":', /line 2: this is not one command in JSON/],
    [
      "another encoding",
      Buffer.from('\n{"type":"character.create","name":"Zoë"}', "latin1"),
      /not UTF-8 text \(line 2\)/,
    ],
    ["nothing in it", "\n", /is empty/],
    ["an endless line", "x".repeat(100_000), /line 1: a command is at most 64 kB/],
  ])("with %s stores nothing, of it or of the files before it", async (_, content, message) => {
    const data = scratchFolder();
    const result = await aftermath(
      "replay",
      scratchFile("good.jsonl", skirmish),
      scratchFile("bad.jsonl", content),
      "--data",
      data,
    );
    expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
    expect(await stateOf("status", "--data", data)).toMatchObject({ mission: null, characters: [] });
  });

  test("is stored only with --data, and the next script goes on from where it stopped", async () => {
    const data = joinPath(scratchFolder(), "new", "folder");
    const first = scratchFile("a.jsonl", [...cast({ Mara: {} }), ...hits("Mara", 30)]);
    await aftermath("replay", first, "--config", scratchFile("config.yaml", { data }));
    expect(existsSync(data)).toBe(false);
    const replayed = await stateOf("replay", first, "--data", data);
    expect(await stateOf("status", "--data", data)).toEqual(replayed);
    await aftermath("replay", scratchFile("b.jsonl", [hit("Mara"), end(40), close]), "--data", data);
    expect(query(data, "SELECT at, effect FROM hits")).toEqual([
      [30, "wounded, 2 hits left"],
      [30, "wounded, 1 hit left"],
    ]);
  });

  test("cannot send an escape sequence to the terminal in a name", async () => {
    const { stdout } = await aftermath("replay", scratchFile("a.jsonl", [create("Mara\u001b[2J")]));
    expect(stdout).toContain("Mara\uFFFD[2J");
  });
});

describe("a Laserforce log", () => {
  const LINES = [
    ";1/mission|type|desc|start",
    "1|5|Night Raid|20310517203000",
    ";2/team|index|desc",
    "2|0|Red",
    "2|1|Blue",
    "4|0000500|0100|* Mission Start *",
    ";3/entity-start|time|id|type|level|desc|team",
    "3|0000501|#a|player|0|Zoë☺|0",
    "",
    "3|0000501|#b|player|0|Rook|1",
    "3|0000501|#c|player|0|Rook|1",
    "3|0000502|@9|standard-target|0|Red Base|0",
    "4|0001500|0201|#c| misses",
    "4|0002500|0203|#b| zaps |@9",
    "4|0003500|0205|#b| zaps |#a",
    "4|0003510|0206|#b| zaps |#a",
    "4|0004000|0500|#b| resupplies |#c",
    "3|0005000|#a|player|0|Zoë☺|0",
    "4|0006500|0306|#b| missiles |#a",
    "4|0007500|0308|#c| missiles |#b",
    "4|0060500|0101|* Mission End *",
  ];
  const log = (lines = LINES, lineEnd = "\r\n") =>
    scratchFile("game.TDF", Buffer.from(`\uFEFF${lines.join(lineEnd).replaceAll("|", "\t")}`, "utf16le"));

  test.each(["\r\n", "\n", "\r"])(
    "becomes a mission that has ended with no card drawn (lines end %j)",
    async (lineEnd) => {
      const { mission, characters } = await stateOf("replay", log(LINES, lineEnd));
      expect(mission).toMatchObject({
        name: "Night Raid",
        date: "2031-05-17T20:30",
        phase: "aftermath",
        clock: 60,
        checksOwed: 4,
      });
      expect(mission.participants.map(({ team }) => team)).toEqual(["Red", "Blue", "Blue"]);
      expect(characters.map(({ name, status, hitsTaken, gear }) => [name, status, hitsTaken, gear[0].item])).toEqual([
        ["Zoë☺", "dead", 3, "autoloader-rifle"],
        ["Rook", "up", 1, "autoloader-rifle"],
        ["Rook (2)", "up", 0, "autoloader-rifle"],
      ]);
    },
  );

  test("kills a campaign character only with --yes, and is never stored twice", async () => {
    const data = scratchFolder();
    await aftermath(
      "replay",
      scratchFile("a.jsonl", [create("zoë☺", { hits: 1, gear: ["riot-helmet", "military-helmet"] })]),
      "--data",
      data,
    );
    expect(await aftermath("replay", log(), "--data", data)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/would kill zoë☺.*--yes/),
    });
    expect(query(data, "SELECT name, status FROM characters")).toEqual([["zoë☺", "up"]]);
    await aftermath("replay", log(), "--data", data, "--yes", "--draw");
    expect(query(data, "SELECT status, (SELECT count(*) FROM draws) FROM characters LIMIT 1")).toEqual([["dead", 5]]);
    const again = await aftermath("replay", scratchFile("b.jsonl", [close]), log(), "--data", data, "--yes");
    expect(again.stderr).toMatch(/in the campaign already/);
  });

  test.each([
    ["cut short", () => log(LINES.slice(0, -1)), /cut short/],
    ["saved as UTF-8", () => scratchFile("game.tdf", LINES.join("\n")), /original file/],
    [
      "missing a player",
      () => log(LINES.filter((line) => !line.includes("#b|player"))),
      /line 19: this hit is on "#b"/,
    ],
  ])("that is %s is refused", async (_, file, message) => {
    expect(await aftermath("replay", file())).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  });
});

test("wrong usage exits with 2, refused input with 1, and neither prints a result", async () => {
  for (const args of [[], ["dance"], ["replay"], ["serve", "--http-port", "high"], ["status", "--jason"]]) {
    expect(await aftermath(...args)).toMatchObject({ status: 2, stdout: "" });
  }
  expect(await aftermath("replay", "missing.jsonl")).toEqual({
    status: 1,
    stdout: "",
    stderr: "There is no file missing.jsonl.\n",
  });
  expect((await aftermath("token", "--data", scratchFolder())).stdout).toMatch(/^[0-9a-f]{64}\n$/);
});
