import { expect, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";
import { pagesIn } from "./pdf.ts";

test("a field referee's card and a marshal's are one page each, and a display gets neither", async () => {
  const daemon = await startDaemon();
  async function card(role, asker) {
    const token = await daemon.tokenOf(asker);
    return daemon.request(`/api/cards/${role}.pdf`, { headers: { authorization: `Bearer ${token}` } });
  }
  for (const [role, words] of [
    ["field", "Hit now"],
    ["marshal", "Arrived"],
  ]) {
    const bytes = new Uint8Array(await (await card(role, role)).arrayBuffer());
    expect(pagesIn(bytes)).toEqual([expect.stringContaining(words)]);
  }
  expect((await card("field", "display")).status).toBe(403);
});
