import { expect } from "vitest";

/** Taps and reads within the topmost dialog, or the page if none is open. */
export function thumb(page) {
  const top = async () => ((await page.getByRole("dialog").count()) > 0 ? page.getByRole("dialog").last() : page);
  const hand = {
    async tap(...names) {
      for (const name of names) await page.getByRole("button", { name, exact: true }).last().click();
    },
    type: async (label, text) => (await top()).getByLabel(label, { exact: true }).fill(text),
    tick: (label) => page.getByRole("dialog").last().getByLabel(label).check(),
    see: (text) => page.getByText(text).first().waitFor(),
    closed: () => expect.poll(() => page.getByRole("dialog").count(), { timeout: 30_000 }).toBe(0),
  };
  return hand;
}
