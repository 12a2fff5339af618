import fc from "fast-check";
import { expect, test } from "vitest";
import { campaign } from "../../support/campaign.ts";
import { field } from "../../support/field.ts";
import { IS_LONG } from "../../support/long.ts";
import { outcomesIn, playPlainly } from "../../support/oracle.ts";
import { aid, cast, create, end, hit, join, MEDIC, mission, shot } from "../../support/script.ts";

const SHEETS = {
  Mara: { hits: 1 },
  Ike: { hits: 1, gear: ["riot-helmet"] },
  Doc: { ...MEDIC, hits: 3 },
  Nadia: { ...MEDIC, hits: 2 },
};
const PLAIN = {
  Mara: { hits: 1, armour: 0, medical: 0 },
  Ike: { hits: 1, armour: 1, medical: 0 },
  Doc: { hits: 3, armour: 0, medical: 1 },
  Nadia: { hits: 2, armour: 0, medical: 1 },
};
const NAMES = Object.keys(SHEETS);
const END = 600;

const anyone = fc.constantFrom(...NAMES);
const medic = fc.constantFrom("Doc", "Nadia");
const deed = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({ type: fc.constant("hit"), to: anyone, by: fc.option(anyone, { nil: undefined, freq: 2 }) }),
  },
  {
    weight: 5,
    arbitrary: fc.record({ type: fc.constant("aid"), to: anyone, by: medic }).filter(({ to, by }) => to !== by),
  },
  { weight: 1, arbitrary: fc.record({ type: fc.constantFrom("shot", "stop"), by: medic }) },
);
// Times on a grid that divides 120 s, so that things often happen at the very instant that aid completes.
const events = fc.array(fc.tuple(deed, fc.integer({ min: 0, max: 29 }), fc.boolean(), fc.boolean()), {
  minLength: 4,
  maxLength: 20,
});

function commandFor({ type, to, by, at }, id) {
  const commands = {
    hit: hit(to, at, { shooter: by }),
    aid: aid(by, to, at),
    shot: shot(by, at),
    stop: { type: "aid.stop", medic: by, at },
  };
  return { ...commands[type], id };
}

test("however late, often or voided the entries, the outcome is that of playing them plainly in time", () => {
  const seen = new Set();
  fc.assert(
    fc.property(events, fc.nat(20), (list, endAfter) => {
      const entered = list.map(([one, slot, twice, voided], place) => ({
        ...one,
        at: slot * 20,
        twice,
        voided: voided && place % 3 === 0,
        id: `e${place}`,
      }));
      const commands = entered.map((one) => commandFor(one, one.id));
      const game = campaign();
      game.send(cast(SHEETS), commands.toSpliced(endAfter, 0, end(END)));
      game.send(commands.filter((_, place) => entered[place].twice));
      game.send(entered.filter(({ voided }) => voided).map(({ id }) => ({ type: "void", event: id })));

      const standing = entered.filter(({ voided }) => !voided).map((one) => ({ ...one, at: one.at * 1000 }));
      const expected = playPlainly(PLAIN, standing, END * 1000);
      expect(outcomesIn(game.state())).toEqual(expected);
      expect(game.state().characters).toMatchObject(Object.values(expected));
      for (const { status } of Object.values(expected)) seen.add(status);
      game.store.close();
    }),
    { seed: 7, numRuns: IS_LONG ? 400 : 60 },
  );
  expect(seen).toEqual(new Set(["up", "stable", "dead"]));
});

test("no order of arrival and no repetition of helmets' reports changes the outcome", async () => {
  const volley = fc.record({
    target: fc.nat(2),
    by: fc.constantFrom("h0", "h1", undefined),
    after: fc.constantFrom(0, 0.01, 0.049, 0.05, 0.08, 3),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(volley, { minLength: 1, maxLength: 25 }),
      fc.array(fc.nat(), { maxLength: 60 }),
      async (volleys, picks) => {
        async function play(arrange) {
          const day = field();
          const helmets = ["h0", "h1", "h2"].map((id) => day.helmet(id));
          const names = ["Mara", "Ike", "Voss"];
          await day.send(
            names.map((name) => create(name, { hits: 4 })),
            mission(...names.map((name, place) => join(name, { helmet: `h${place}` }))),
          );
          for (const helmet of helmets) helmet.beat();
          day.wait(1);
          const reports = volleys.map(({ target, by, after }) => {
            day.wait(after);
            return [helmets[target], helmets[target].hit(by)];
          });
          for (const [helmet, report] of arrange(reports)) expect(helmet.send(report)).toBe(true);
          const verdicts = Object.fromEntries(day.core.archive.hits().map(({ event, verdict }) => [event, verdict]));
          const outcome = [outcomesIn(day.state()), verdicts];
          day.crash();
          expect(outcomesIn(day.state())).toEqual(outcome[0]);
          day.store.close();
          return outcome;
        }
        const jumbled = await play((reports) => [
          ...picks.map((pick) => reports[pick % reports.length]),
          ...reports.toReversed(),
        ]);
        expect(jumbled).toEqual(await play((reports) => reports));
      },
    ),
    { seed: 11, numRuns: IS_LONG ? 150 : 25 },
  );
});
