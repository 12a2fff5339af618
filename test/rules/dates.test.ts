import { expect, test } from "vitest";
import { sortableDays } from "../../src/rules/dates.ts";

test.each([
  ["2031-05-17T14:03", "2031-05-17T14:03"],
  ["2019-9-7", "2019-09-07"],
  ["2019", "2019-00-00"],
  ["17 May 2019", "2019-05-17"],
  ["3rd of Sept. 2019", "2019-09-03"],
  ["August 2, 2019", "2019-08-02"],
  ["March 2020", "2020-03-00"],
  ["25/12/2019", "2019-12-25"],
  ["12/25/2019", "2019-12-25"],
  ["05.05.2019", "2019-05-05"],
  ["07/09/2019", undefined],
  ["The second winter", undefined],
  ["", undefined],
])("%s sorts as %s", (text, day) => expect(sortableDays([text])).toEqual([day]));

test("a date that could be either way is read as the others are written, unless they disagree", () => {
  expect(sortableDays(["07/09/2019", "25/12/2019"])[0]).toBe("2019-09-07");
  expect(sortableDays(["07/09/2019", "12/25/2019"])[0]).toBe("2019-07-09");
  expect(sortableDays(["07/09/2019", "12/25/2019", "25/12/2019"])[0]).toBeUndefined();
});
