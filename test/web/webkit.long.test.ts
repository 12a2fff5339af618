import { expect, test } from "vitest";
import { startDaemon } from "../support/daemon.ts";
import { openWebKit } from "../support/webkit.ts";
import { allHaveReported } from "./steps.ts";

test("a referee plays a short game day in WebKit, and opens every screen", async () => {
  const daemon = await startDaemon();
  const phone = await openWebKit(daemon.httpPort);
  const { code } = await daemon.api("/api/invitations", { role: "referee" });
  await phone.goto(`/pair#${code}`);
  expect(await phone.run("return isSecureContext")).toBe(false);
  await phone.type("Your name", "Ruth");
  await phone.tap("Pair");
  await phone.sees("This Pi has no campaign yet.");
  await phone.watchForFaults();
  await phone.tap("Check-in");
  await phone.sees("New mission");

  await phone.tap("Open check-in", "New character");
  await phone.type("Character's name", "Mara");
  await phone.back();
  await expect.poll(() => phone.run("return document.querySelector('dialog')")).toBeNull();
  await phone.tap("New character", "Create", "Check in, no helmet", "Start mission", "Start now");

  await phone.tap("Mara", "Hit now");
  await phone.sees("Hit on Mara");
  await phone.tap("Pause", "Resume");
  await phone.sees("Running");
  await phone.tap("End", "End the mission");
  await allHaveReported(daemon);
  await phone.tap("Close the mission", "Close it");
  await phone.sees("Mission 1 is closed");
  expect(await daemon.character("Mara")).toMatchObject({ hits: 2 });

  await phone.tap("All printouts");
  await phone.sees("Report and slips");
  const screens = await phone.run(
    "return [...document.querySelectorAll('nav .other')].map((a) => [a.text, a.pathname])",
  );
  for (const [title, path] of screens) {
    await phone.tap("More", title);
    await expect.poll(() => phone.run("return location.pathname")).toBe(path);
  }
  await phone.sees("Make the backup");
  expect(await phone.run("return faults")).toEqual([]);
}, 300_000);
