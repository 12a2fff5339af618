import { expect, test } from "vitest";
import { campaign } from "../support/campaign.ts";
import { importInto } from "../support/roster.ts";

const bring = (text, config = {}, game = campaign(config)) => importInto(game, text);

const HEADER = "Name,Player,Hits,Medical,Weapon Repair,Armour Repair,Gear";
const CLEAN = `${HEADER}\nMara,Ann,4,2,0,1,"flak-jacket,light-machine-gun"\nZoë,,,,,,\n`;

test("a clean roster gives each character their hits, skills and gear, and empty cells the defaults", async () => {
  expect(await bring(CLEAN)).toMatchObject({
    added: [
      {
        ...{ name: "Mara", player: "Ann", status: "up", hits: 4, maxHits: 4 },
        skills: { medical: 2, weaponRepair: 0, armourRepair: 1 },
        gear: [{ item: "flak-jacket" }, { item: "light-machine-gun", condition: "ok", packs: 1 }],
      },
      { name: "Zoë", player: undefined, hits: 3, skills: { medical: 0 }, gear: [] },
    ],
    already: [],
    warnings: [],
  });
});

test.each(
  Object.entries({
    "semicolons, a byte-order mark and CRLF": `\uFEFF${HEADER.replaceAll(",", ";")}\r\nMara;Ann;4,00;2;0;1;Flak jacket, LMG\r\nZoë;;;;;;\r\n`,
    "tabs and old Mac line ends": `${HEADER.replaceAll(",", "\t")}\rMara\tAnn\t4\t2\t\t1\tflak jacket;lmg\rZoë`,
    "a title, and empty rows and columns": `sep=,\n"Club roster, 2031",,\n\n,${HEADER},,\n,,,\n,Mara,Ann,4,2,0,1,"flak-jacket; LMG",,\n\n,Zoë\n,,,,\n`,
    "other headings in another order": `GEAR,armor_repair,Medical skill (0-3), character name ,HP,player\nFLAK JACKET;Light Machine-Gun,1,2,Mara,4,Ann\n,,,Zoë`,
    "levels in words": `${HEADER}\nMara,Ann,4,Nurse,novice,1 (Trainee),flak-jacket;LMG\nZoë,,-,none,Level 0,n/a,none\n`,
    "gear typed without quotes": `${HEADER}\nMara, Ann, 4, 2, 0, 1, flak jacket, LMG\nZoe\u0308\n`,
    "gear in columns of its own": `Name,Player,Hits,Medical,Armour Repair,Armour,Weapon 1,Weapon 2\nMara,Ann,4,2,1,Flak jacket,LMG,\nZoë\n`,
    "gear on lines of one cell": `${HEADER}\nMara,Ann,４,2.0,0,1E+00,"Flak jacket\nLMG"\nZoë\n`,
    "two sheets pasted together": `${HEADER}\nMara,Ann,4,2,0,1,flak-jacket;LMG\n${HEADER}\nZoë\n`,
    "a code fence around it": `\`\`\`csv\n${CLEAN}\`\`\`\n`,
    "a row of totals": `${CLEAN}Total,,4,2,0,1,\n`,
    "a row that was pasted twice": `${CLEAN}zoë\n`,
  }),
)("a roster with %s gives the same characters as a clean one", async (_way, text) => {
  expect((await bring(text)).added).toEqual((await bring(CLEAN)).added);
});

test("gear may be counted and worn, and a character may come wounded", async () => {
  const {
    added: [mara],
  } = await bring('Name,Hits,Gear\nMara,2/5,"2 x first aid kits, Revolver (broken, no packs), medical kit x2"');
  expect(mara).toMatchObject({ status: "up", hits: 2, maxHits: 5 });
  expect(mara.gear.map(({ item, condition, packs }) => [item, condition, packs])).toEqual([
    ...Array(2).fill(["first-aid-kit", "ok", undefined]),
    ["revolver", "broken", 0],
    ...Array(2).fill(["medical-kit", "ok", undefined]),
  ]);
});

test("a phone's curled apostrophe does not make a second character of one who is there already", async () => {
  const game = campaign();
  game.send({ type: "character.create", name: "O’Neil" });
  expect(await bring("Name\nO'Neil", {}, game)).toMatchObject({ added: [], already: ["O’Neil"] });
});

test("a column that means nothing here is named as one of the club's own", async () => {
  expect((await bring("Name,Email,Year\nMara,a@b.example,2031")).warnings).toEqual([
    "New columns of the club's own, which only referees see: Email and Year.",
  ]);
});

test("every bad row is named at once, with its remedy", async () => {
  const rows = [
    "Mara,Ann,3,1,0,0,Flack jacket",
    "",
    "Ike,Bo,many,4,0,0,",
    ",Cy,3,,,,",
    "Voss,Dee,3,0,doctor,0,Bazooka",
    "Fine,,,,,,",
    "fine,Eve,,,,,",
    "Rich,,3,3,3,3,regenerative-shield",
    "Kit,,,,,,Medical kit (broken)",
  ];
  await expect(bring([HEADER, ...rows].join("\n"), { rules: { pointBudget: 100 } })).rejects.toThrow(
    expect.objectContaining({
      reasons: [
        expect.stringMatching(/row 2 .*"Flack jacket". If it is Flak jacket, correct the spelling/),
        expect.stringMatching(/row 4 .*Hits is "many". Write a whole number from 1 to 1000/),
        expect.stringMatching(/row 4 .*Medical is "4". Write a level from 0 to 3/),
        expect.stringMatching(/row 5: it has no name/),
        expect.stringMatching(/row 6 .*Weapon Repair is "doctor"/),
        expect.stringMatching(/row 6 .*"Bazooka". Check the spelling, or add it under Settings/),
        expect.stringMatching(/row 8 .*row 7 has the same name/),
        expect.stringMatching(/row 9 .*200 points, and the budget is 100/),
        expect.stringMatching(/row 10 .*kits do not break/),
      ],
    }),
  );
});

test.each([
  ["no headings", "Mara,Ann,3\n", /no column headed Name/],
  ["nothing in it", "", /no column headed Name/],
  ["a misspelt heading", "Name,Medicl\nMara,2", /row 1: is the heading "Medicl" meant to be Medical/],
  ["one column twice", "Name,Hits,HP\nMara,2,3", /"Hits" and "HP" each mean Hits/],
  ["a comma in a name without quotes", "Name,Player\nVoss, the Elder,Dee", /row 2 .*more cells than headings/],
  ["an open quote", 'Name,Player\nMara,Ann\n"Ike,Bo\nVoss,Dee\n', /row 3: a quotation mark is never closed/],
  ["a quote that swallows a row", 'Name,Player\n"Ike,Bo\nVoss",Dee\n', /row 2: a name runs on into the next row/],
  ["a number that could be a thousand", "Name;Hits\nMara;1.000", /Hits is "1.000"/],
  ["more hits than the maximum", "Name,Hits,Max Hits\nMara,4,3", /cannot have 4 hits with a maximum of 3/],
  ["a status that is none", "Name,Status\nMara,constructor", /Write up, stable, dead or retired/],
  ["too long a name", `Name\n${"x".repeat(300)}`, /row 2 .*name must have at most 256 characters/],
  ["too many characters", `Name\n${Array.from({ length: 10_001 }, (_, n) => `C${n}`).join("\n")}`, /more than 10000/],
  ["too many items", `Name,Gear${"\nMara,99 x revolver".repeat(506)}`, /more than 50000 items/],
  ["too many rows", `Name\nMara${"\n".repeat(200_000)}`, /more than 25000 rows/],
  ["too long a list of gear", `Name,Gear\nMara,${"lmg;".repeat(201)}`, /row 2 .*may own 200 items at most/],
  ["too much gear", `Name,Gear\nMara,${"99 x revolver;".repeat(3)}`, /row 2 .*gear must have at most 200 items/],
])("a roster with %s is refused", async (_fault, text, message) => {
  await expect(bring(text)).rejects.toThrow(message);
});

test("a fault in the last row of a long roster leaves none of it added", async () => {
  const [game, rows] = [campaign(), Array.from({ length: 400 }, (_, n) => `C${n},revolver`)];
  await expect(bring(["Name,Gear", ...rows, "Last,ray gun"].join("\n"), {}, game)).rejects.toThrow("row 402");
  expect(game.state().characters).toEqual([]);
});
