import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/load.ts";
import { readYaml } from "../../src/config/yaml.ts";
import { configSchema } from "../../src/settings.ts";
import { aftermath, scratchFile } from "../support/daemon.ts";
import { scratchFolder } from "../support/program.ts";
import { create } from "../support/script.ts";

const EXAMPLE = readFileSync(new URL("../../config/aftermath.example.yaml", import.meta.url), "utf8");
const parse = (text, options?) => parseConfig(configSchema, readYaml(text, "config.yaml"), "config.yaml", options);

test("the example as it stands is the defaults; uncommented it is valid, and shows the house rules' defaults", () => {
  expect(parse(EXAMPLE)).toEqual(parse(""));
  const { given: _given, ...uncommented } = parse(EXAMPLE.replace(/^( *)# (?= *(- |[a-z][\w-]*:( |$)))/gm, "$1"));
  expect(uncommented.rules).toEqual(parse("").rules);
  expect(uncommented.catalogue.items.find(({ id }) => id === "scrap-plate")).toMatchObject({
    kind: "armour",
    damagedOn: "10",
  });
  for (const setting of [...Object.keys(uncommented), ...Object.keys(uncommented.rules)])
    expect(EXAMPLE).toContain(`${setting}:`);
});

test("a bad config lists all its errors, each with its path", async () => {
  const text =
    "http: {port: 99999}\nrules: {startingHits: 0, ecoMs: 5}\ncatalogue:\n  armour:\n    plate: {name: Plate, slot: leg, absorbs: 1, damagedOn: Z}\n";
  const { status, stderr } = await aftermath(
    "status",
    "--data",
    scratchFolder(),
    "--config",
    scratchFile("config.yaml", text),
  );
  const paths = [...stderr.matchAll(/^ {2}(\S+):/gm)].map((match) => match[1]);
  expect([status, paths]).toEqual([
    1,
    [
      "http.port",
      "rules.startingHits",
      "rules.ecoMs",
      "catalogue.armour.plate.slot",
      "catalogue.armour.plate.damagedOn",
    ],
  ]);
});

test.each([
  ["rules:\n\tstartingHits: 4", /not valid YAML.*line 2/s],
  ["rules: {echoMs: 1}\nrules: {echoMs: 2}", /must be unique/],
  ["just words", /must be a set of named values/],
  ["catalogue: {weapons: {lmg: {name: Other, grade: poor}}}", /lmg and light-machine-gun share/],
  [
    `a: &a [x,x,x,x,x,x,x,x,x]\n${"bcdefgh"
      .split("")
      .map((name, place) => `${name}: &${name} [${Array(9).fill(`*${"abcdefg"[place]}`)}]`)
      .join("\n")}`,
    /alias/,
  ],
  [`${"[".repeat(20_000)}${"]".repeat(20_000)}`, /config.yaml/],
])("config %# is refused with its cause", (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test("the command line wins over the file, setting by setting", () => {
  expect(parse("mqtt: {port: 1, clientId: mine}", { mqtt: { port: 2, broker: undefined } }).mqtt).toMatchObject({
    port: 2,
    clientId: "mine",
  });
});

test("removing an item that somebody owns is refused by name", async () => {
  const data = scratchFolder();
  await aftermath("replay", scratchFile("a.jsonl", [create("Mara", { gear: ["mini-gun"] })]), "--data", data);
  const config = scratchFile("config.yaml", "catalogue: {weapons: {mini-gun: false, revolver: false}}");
  const served = await aftermath(
    "serve",
    "--host",
    "127.0.0.1",
    "--http-port",
    "0",
    "--mqtt-port",
    "0",
    "--data",
    data,
    "--config",
    config,
  );
  expect(served).toMatchObject({ status: 1, stderr: expect.stringMatching(/mini-gun is owned by Mara\.\n$/) });
});
