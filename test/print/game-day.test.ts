import { expect, test } from "vitest";
import { campaign } from "../support/campaign.ts";
import { check, close, create, end, heal, hit, join, repair } from "../support/script.ts";
import { misplacedIn, pagesIn, pdfOf } from "./pdf.ts";

const WEAPONS = ["revolver", "mini-gun", "sniper-rifle", "pulse-rifle", "machine-pistol", "combat-shotgun"];
const RESULT = "Settlers win: Settlers 30, Raiders 9";
const award = (objective, team, at) => ({ type: "objective.award", objective, team, at });

function waterTower() {
  const club = campaign();
  const objectives = [
    { name: "Rescue the prisoner", points: 10 },
    { name: "The tower", points: 2, helmet: "p1" },
    { name: "Find the key", points: 5 },
  ];
  club.send(
    create("Mara", { gear: ["flak-jacket", "riot-helmet", "police-shield", ...WEAPONS], skills: { armourRepair: 1 } }),
    create("Voss", { hits: 1, gear: ["heavy-machine-gun"] }),
    create("Doc", { skills: { medical: 2 }, gear: ["first-aid-kit"] }),
    { type: "mission.create", name: "The Water Tower", briefing: "Take the tower.", objectives },
    ...["Mara", "Doc"].map((name) => join(name, { team: "Settlers" })),
    join("Voss", { team: "Raiders" }),
    { type: "mission.start" },
    award("The tower", "Raiders", 30),
    award("The tower", "Settlers", 300),
    hit("Voss", 310, { points: 2, shooter: "Mara" }),
    { type: "weapon.take", character: "Mara", from: "Voss", item: "heavy-machine-gun", at: 320 },
    hit("Mara", 400, { points: 6 }),
    award("Rescue the prisoner", "Settlers", 500),
    end(900),
    { type: "weapons.others-fired" },
    check("Mara", "armour", "riot-helmet", "AS"),
    { type: "checks.draw" },
    heal("Doc", "Mara", undefined, "first-aid-kit"),
    repair("Mara", "Mara", "riot-helmet", ["3H"]),
    close,
  );
  return club;
}

test("the result heads the report, which tells how each objective went", async () => {
  const [first] = pagesIn(await pdfOf(waterTower(), { what: "report" }));
  expect(first.indexOf(RESULT)).toBeGreaterThan(0);
  expect(first.indexOf(RESULT)).toBeLessThan(first.indexOf("Time played"));
  expect(first).toContain("Raiders held it for 4:30 (9 points) and Settlers held it for 10:00 (20 points)");
  expect(first).toContain("Find the key 5 points Not achieved");
});

test("a slip of nineteen draws fits its page, and each says what became of gear", async () => {
  const pdf = await pdfOf(waterTower(), { what: "slips" });
  const [mara, voss, _certificate, doc, ...more] = pagesIn(pdf);
  expect(more).toEqual([]);
  expect(misplacedIn(pdf, 18)).toEqual([]);
  for (const slip of [mara, voss, doc]) expect(slip).toContain(RESULT);
  expect(mara).toContain("Police riot helmet (worn) intact destroyed");
  expect(mara).toContain("Heavy machine gun (looted from Voss) not owned");
  expect(voss).toContain("Heavy machine gun (carried) intact, 1 pack looted by Mara");
  expect(doc).toContain("First aid kit intact used up");
});

test("everybody at a practice gets a slip, and nobody a death certificate", async () => {
  const club = campaign();
  club.send(
    create("Doc"),
    { type: "mission.create", name: "Sam's birthday", practice: true, crew: [{ name: "Guest", count: 2 }] },
    join("Doc"),
    { type: "mission.start" },
    hit("Doc", 80, { points: 4, shooter: "Guest 1" }),
    end(200),
    close,
  );
  const slips = pagesIn(await pdfOf(club, { what: "slips" }));
  expect(slips.map((slip) => /Practice slip (.+?) Sam's/.exec(slip)[1])).toEqual(["Guest 1", "Guest 2", "Doc"]);
  expect(slips[2]).toContain("Nothing in it counts in the campaign.");
});
