import { expect, test } from "vitest";
import { accountOf } from "../../src/cli/account.ts";
import { dayText } from "../../src/rules/dates.ts";
import { CAKE_RAID, ITS_AFTERMATH, played, WATER_TOWER } from "./missions.ts";
import { misplacedIn, pagesIn, pdfOf, textIn } from "./pdf.ts";

const AMENDING = { mission: 1, reason: "Seen on film" };

test("a reprint says when the mission was amended, and who joined late or was withdrawn", async () => {
  const longAgo = WATER_TOWER.map((one) =>
    one.type === "mission.create" ? { ...one, date: "2019-05-17T14:00" } : one,
  );
  const club = played([{ type: "character.create", name: "Pip" }, ...longAgo, ...ITS_AFTERMATH]);
  expect(textIn(await pdfOf(club, { what: "mission" }))).not.toMatch(/amend/i);
  club.send([
    { type: "mission.join", character: "Pip", team: "Settlers", at: 240, ...AMENDING },
    { type: "mission.leave", character: "Pip", at: 700, ...AMENDING },
    { type: "mission.leave", character: "Иван Грозный", at: 1000, ...AMENDING },
  ]);
  const today = dayText(club.archive.date());
  const amended = `Amended. The mission was amended on ${today}.`;

  const pdf = await pdfOf(club, { what: "report" });
  expect(textIn(pdf)).toContain(amended);
  expect(textIn(pdf)).toContain("Pip · Settlers · joined at 4:00, withdrawn at 11:40");
  expect(textIn(pdf)).toMatch(/Amendments since the close .* Pip is withdrawn By .* Reason: Seen on film/);
  expect(textIn(pdf)).toMatch(/Ike .*dead/);
  const slip = textIn(await pdfOf(club, { what: "slips", character: "Pip" }));
  expect(slip).toContain(amended);
  expect(slip).toContain("Joined at 4:00, withdrawn at 11:40");
  for (const what of ["slips", "certificates"]) {
    for (const character of ["Rook", "Ike"]) {
      const certificate = pagesIn(await pdfOf(club, { what, character })).at(-1);
      expect(certificate).toContain(`The Water Tower was amended on ${today}`);
      expect(certificate).toContain("died on 17 May 2019");
    }
  }
  expect(misplacedIn(await pdfOf(club, { what: "mission" }), 5)).toEqual([]);

  const account = accountOf(club.archive.report(1)).join("\n");
  expect(account).toContain("Pip: joined at 4:00, withdrawn at 11:40");
  expect(account).toContain(`${today}  Pip is withdrawn`);
});

test("so does a reprint of a L.A.F.F.S. mission", async () => {
  const club = played([...CAKE_RAID, { type: "mission.leave", character: "Max Power", at: 100, ...AMENDING }]);
  const pages = pagesIn(await pdfOf(club, { what: "mission" }));
  for (const page of pages) expect(page).toMatch(/Amended \d+ \w+ \d{4} · /);
  expect(pages[0]).toContain("Max Power · Bakers · withdrawn at 1:40");
  expect(pages.find((page) => page.includes("Souvenir slip"))).toMatch(/Withdrawn at 1:40 Amended\./);
});
