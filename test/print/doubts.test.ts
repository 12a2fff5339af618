import { expect, test } from "vitest";
import { accountOf } from "../../src/cli/account.ts";
import { end } from "../support/script.ts";
import { underWay } from "../support/three-helmets.ts";
import { misplacedIn, pdfOf, textIn } from "./pdf.ts";

const RICOCHET = "A hit from your own gun is a ricochet, and does nothing unless a referee counts it.";

test("the report, the slip and the terminal tell of ricochets, and say once why reports are held", async () => {
  const { day, h1, play, volley } = await underWay();
  const ricochets = volley(h1, 3, "h1");
  h1.send(...ricochets);
  await day.send({ type: "held.accept", event: "h1:1:3" });
  for (let count = 0; count < 6; count++) {
    play(5);
    day.deliver({ type: "hit", helmet: "h1", kind: "tasmota", waitedMs: 5000 });
  }
  await day.send(end());

  const pdfs = [await pdfOf(day.core, { what: "report" }), await pdfOf(day.core, { what: "slips", character: "Mara" })];
  const [report, slip] = pdfs.map(textIn);
  const account = accountOf(day.core.archive.report()).join("\n");
  for (const told of [report, slip, account]) {
    expect(told).toContain("Counted: Mara is hit by their own gun at 0:33");
    expect(told).toMatch(/from their own gun, at 0:31 and 0:32/);
    expect(told.match(/Held: the helmet cannot say when it happened/g)).toHaveLength(1);
  }
  for (const told of [report, slip]) expect(told).toMatch(/Held and not counted \S+ Mara: 6 hits from 0:\d\d to/);
  expect(report).toContain(RICOCHET);
  expect(pdfs.flatMap((pdf) => misplacedIn(pdf, 10))).toEqual([]);
});

test.each([
  ["aftermath", false, RICOCHET],
  ["aftermath", true, "A hit from your own gun counts like any other."],
  ["laffs", false, RICOCHET],
])("the %s forms say what one's own gun does when ricochetsCount is %s", async (game, ricochetsCount, rule) => {
  const { day } = await underWay({ rules: { ricochetsCount } });
  expect(textIn(await pdfOf(day.core, { what: "forms", game }))).toContain(rule);
});
