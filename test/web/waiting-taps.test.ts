import { expect, test } from "vitest";
import { AGREE_MS } from "../../src/referee/time/runs.ts";
import { expectAccessible, openBrowser } from "../support/browser.ts";
import { textOf } from "../support/club.ts";
import { startDaemon } from "../support/daemon.ts";
import { relayTo } from "../support/relay.ts";
import { close, create, end } from "../support/script.ts";
import { outlast } from "../support/time.ts";
import {
  confirm,
  dialog,
  goTo,
  hitByHand,
  isLost,
  nothingWaits,
  section,
  sees,
  somethingElse,
  tap,
  tile,
  underWay,
} from "./steps.ts";
import { refereeOnWeakWifi } from "./weak-wifi.ts";

test("out of range, hits fell somebody on the phone, and first aid is offered", async () => {
  const { wifi, page, mission, walkAway } = await refereeOnWeakWifi({ Doc: { medical: 1 } });
  await walkAway();
  for (let hits = 0; hits < 3; hits++) await hitByHand(page, "Mara");
  await sees(tile(page, "Mara"), /bleeding.*3 hits pending/s);
  await sees(section(page, "Needs you"), "Mara");
  await tile(page, "Mara").click();
  await expectAccessible(page);
  await tap(dialog(page), "First aid by Doc");
  await sees(section(page, "Needs you"), "Doc is with them");

  await tile(page, "Ike").click();
  await somethingElse(page, "Earlier hit");
  await dialog(page).getByRole("radio", { name: "10 s ago" }).check();
  await confirm(page, "Add the hit");
  const lastSent = page.waitForRequest((one) => one.url().endsWith("/commands") && one.postDataJSON().target === "Ike");
  wifi.mend();
  const request = await lastSent;
  expect([request.postDataJSON().at, request.headers()["x-steady-clock"]]).toEqual([
    { before: 10 },
    expect.stringMatching(/^\S+ \d+$/),
  ]);
  await nothingWaits(page);
  expect((await mission()).participants[0]).toMatchObject({ name: "Mara", status: "bleeding", tendedBy: "Doc" });
  await textOf(tile(page, "Mara")).toMatch(/^(?!.*pending).*Bleeding/s);
});

test("out of range, a check-in and crew are shown at once, and the desk goes on to the next", async () => {
  const { daemon, wifi, page, mission, walkAway } = await refereeOnWeakWifi();
  await daemon.send(create("Juno"));
  await goTo(page, "Check-in");
  await sees(section(page, "Still to come"), "Juno");
  await walkAway();
  await tap(section(page, "Still to come"), /^Juno/);
  await confirm(page, "Check in, no helmet");
  await sees(section(page, "Checked in"), /Juno\s*1 tap pending/);
  await textOf(section(page, "Still to come")).not.toContain("Juno");
  await tap(page, "Add crew");
  await confirm(page, "Add 1");
  await sees(section(page, "Checked in"), "Raider 1");
  await expectAccessible(page);

  wifi.mend();
  await nothingWaits(page);
  expect((await mission()).participants.map(({ name }) => name)).toEqual(["Mara", "Ike", "Juno", "Raider 1"]);
  await textOf(section(page, "Checked in")).not.toContain("pending");
});

test("a marshal's note that waited past the close is held for a referee, since a marshal cannot amend", async () => {
  const daemon = await startDaemon();
  await underWay(daemon, { Mara: {} });
  const wifi = await relayTo(daemon.httpPort);
  const page = await (await openBrowser(daemon)).pair("marshal", "Max", { port: wifi.port });
  await tap(page, "Add a note");
  wifi.loseAll();
  wifi.hangUp();
  await isLost(page);
  await dialog(page).getByLabel("What happened?").fill("Gate left open");
  await confirm(page, "Save");
  // A tap's time is known only to within its journey, which must not be able to reach the close.
  await daemon.send(end());
  await outlast(AGREE_MS);
  await daemon.send(close, { type: "mission.create", name: "Bridge" });
  wifi.mend();
  await tap(page, "Pass it to a referee");
  await sees(page, "Held: Note for the record");
  const { held, amendments } = await daemon.api("/api/missions/1");
  expect({ held, amendments }).toMatchObject({ held: [{ text: "Gate left open", author: "Max" }], amendments: [] });
});
