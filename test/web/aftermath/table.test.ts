import { expect, test } from "vitest";
import { expectAccessible } from "../../support/browser.ts";
import { button, clubAfter, dialogOf, finish, section, tapIn, textOf } from "../../support/club.ts";
import { CAST, CHECKS, FIGHT } from "../../support/story.ts";
import { goTo, sees, toTable } from "../steps.ts";

const drawsOf = async (daemon) => (await daemon.state()).aftermath.table.draws;

test("two marshals at one check see one card, and neither they nor a double tap draw twice", async () => {
  const { daemon, phone } = await clubAfter([...CAST, ...FIGHT]);
  const [one, other] = [await phone("/aftermath", "marshal", "Mo"), await phone("/aftermath", "marshal", "Nell")];
  await one.getByText("The Pi's deck: 52 cards left").click();
  await sees(one, (await daemon.state()).aftermath.table.hashes[0]);
  await expectAccessible(one);

  for (const page of [one, other]) {
    await toTable(page, "Mara");
    await button(page, "Draw: Sniper rifle, ammo check").click();
  }
  await expectAccessible(one);
  await button(one, "Draw 1 card").evaluate((draw) => [draw.click(), draw.click()]);
  await textOf(dialogOf(other)).toMatch(/Sniper rifle, ammo check Dealt by the Pi for Mo .* is empty on J or higher/);
  const [first, ...more] = await drawsOf(daemon);
  expect(more).toEqual([]);
  await textOf(dialogOf(other).getByRole("img")).toContain(first.cards[0].slice(0, -1));
  await expectAccessible(other);

  for (const page of [one, other]) await button(page, "Next check").click();
  // Nell's tap is slow on the air, and arrives after Mo's.
  const held = new Promise<() => Promise<void>>((resolve) =>
    other.route("/api/commands", (route) => resolve(() => route.continue()), { times: 1 }),
  );
  await button(other, "Draw 1 card").click();
  const letThrough = await held;
  await button(one, "Draw 1 card").click();
  await button(one, "Next check").waitFor();
  await letThrough();
  await textOf(dialogOf(other)).toContain("it was drawn already");
  expect((await drawsOf(daemon)).map(({ kind, author }) => `${kind} ${author}`)).toEqual(["ammo Mo", "armour Mo"]);

  await finish(one, "Done");
  await goTo(one, "Aftermath");
  await button(one, "Draw all").click();
  await button(one, "Draw them all").click();
  await one.getByRole("dialog", { name: "3 checks drawn" }).waitFor();
  await expectAccessible(one);
  await finish(one, "Done");
  await expect.poll(() => button(one, "Draw all").isDisabled()).toBe(true);
  await sees(one, "The Pi's deck: 47 cards left");
});

test("the odds are exact for each healer and kit, and a mistyped fatal card is corrected on the record", async () => {
  const { daemon, phone } = await clubAfter([...CAST, ...FIGHT]);
  const page = await phone("/aftermath", "marshal", "Mo");
  const odds = () => textOf(dialogOf(page).getByRole("table"));
  await toTable(page, "Mara");
  await button(page, "Heal Mara").click();
  await page.getByRole("radio", { name: /^Voss, trainee 1 card/, checked: true }).waitFor();
  await page.getByRole("radio", { name: /with Medical kit/ }).check();
  // Three 2s are 4 of the 22,100 hands of three, and 48 * 47 * 46 / 6 = 17,296 of them hold no ace.
  await odds().toMatch(/A Healed to 5 of 5 22% .* 2 Dies under 1%/);
  await textOf(dialogOf(page)).toContain("The Medical kit is used up");
  expect(await dialogOf(page).getByRole("radio").count()).toBe(2);
  await page.getByRole("radio", { name: /^Voss, trainee 1 card/ }).check();
  await textOf(dialogOf(page)).toContain("The chance that Mara dies for good: 8%.");
  await odds().toMatch(/Q, K Healed to 4 of 4 15% J Healed to 3 of 4 8% 3 to 10 No change 62%/);
  await expectAccessible(page);

  await page.getByLabel("Use real cards").last().check();
  await daemon.send({ ...CHECKS[0], cards: ["2S"] });
  await odds().toMatch(/from the 51 not yet seen .* Dies 6%/);
  await button(page, "Enter 1 card (death: 6%)").click();
  await tapIn(page, ["2", "hearts"]);
  await textOf(dialogOf(page)).toContain("This means: Dies");
  await expectAccessible(page);
  await button(page, "Confirm 1 card").click();
  await textOf(dialogOf(page)).toContain("Mara dies Rule: on a 2 the patient dies");
  await expectAccessible(page);
  await finish(page, "Done");

  await page.getByRole("button", { name: /Voss treats Mara/ }).click();
  expect(await button(page, "Take this draw back").count()).toBe(0);
  await button(page, "Correct a mistyped card").click();
  await tapIn(page, ["Q", "hearts"]);
  await textOf(dialogOf(page)).toContain("Mara lives: up, on 4 of 4 hits");
  expect((await daemon.character("Mara")).status).toBe("dead");
  await page.getByLabel("Why?").fill("Thumb slipped");
  await expectAccessible(page);
  await finish(page, "Correct");
  await expect.poll(() => daemon.character("Mara")).toMatchObject({ status: "up", hits: 4 });
  await page.getByRole("button", { name: /Voss treats Mara/ }).click();
  await textOf(dialogOf(page)).toContain("Corrected from 2♥ by Mo: Thumb slipped");
  await expectAccessible(page);
});

test("a weapon is said to be fired, checked, unsaid, and its misfit taken back; then a repair is tried", async () => {
  const armed = ["revolver", "combat-shotgun"].map((item) => ({ type: "gear.give", character: "Voss", item }));
  const shot = { type: "shot", character: "Voss", at: 5 };
  const { daemon, phone } = await clubAfter([
    ...CAST,
    ...armed,
    ...FIGHT.slice(0, 6),
    shot,
    ...FIGHT.slice(6),
    ...CHECKS,
  ]);
  const page = await phone("/aftermath");
  await toTable(page, "Voss");
  await textOf(section(page, "Weapons fired")).toContain("Ask which weapon was fired by Voss.");
  await button(page, "Yes: Voss fired the Revolver").click();
  await page.getByLabel("Use real cards").check();
  await button(page, "Draw: Revolver, ammo check").click();
  await tapIn(page, ["K", "spades"]);
  await textOf(dialogOf(page)).toMatch(/A pack is empty K♠ came up before/);
  await expectAccessible(page);
  await tapIn(page, ["K", "clubs"]);
  await button(page, "Confirm 1 card").click();
  await finish(page, "Done");
  expect((await daemon.character("Voss")).gear[2]).toMatchObject({ item: "revolver", packs: 0 });

  await button(page, "Yes: Voss fired the Combat shotgun").click();
  await button(page, "No: Voss did not fire the Revolver").click();
  await finish(page, "Not fired");
  await goTo(page, "Aftermath");
  await textOf(section(page, "Draws that were not needed")).toContain("No such check was owed");
  await expectAccessible(page);
  await section(page, "Draws that were not needed").getByRole("button").click();
  await button(page, "Take this draw back").click();
  await textOf(dialogOf(page)).toContain("Voss's Revolver has 1 pack");
  await page.getByLabel("Why?").fill("It was the shotgun");
  await expectAccessible(page);
  await finish(page, "Take it back");
  await section(page, "Draws that were not needed").waitFor({ state: "detached" });

  await toTable(page, "Mara");
  await button(page, "Repair Mara's Hardened leather").click();
  await page.getByRole("radio", { name: /^Voss, practitioner 2 cards/ }).check();
  // Six real cards have been seen. Of the other 46, 21 are below 8: 21 * 20 of 46 * 45.
  await textOf(dialogOf(page)).toContain("The chance that it is destroyed for good: 20%.");
  await expectAccessible(page);
  await page.getByRole("button", { name: /^Enter 2 cards/ }).click();
  await tapIn(page, ["3", "clubs"], ["8", "diamonds"]);
  await button(page, "Confirm 2 cards").click();
  await textOf(dialogOf(page)).toContain("Mended Rule: mended on 8 or higher");
  await expectAccessible(page);
  expect((await daemon.character("Mara")).gear[0].condition).toBe("ok");
});

test("the referee calls for a skill draw from the board while the mission runs", async () => {
  const { daemon, phone } = await clubAfter(CAST);
  await daemon.send(...FIGHT.slice(0, 6));
  const page = await phone("/board");
  await button(page, "Skill draw").click();
  await page.getByLabel("Who draws?").selectOption("Voss");
  await page.getByRole("radio", { name: /Armour Repair/ }).check();
  await page.getByLabel("What for?").fill("weld the gate shut");
  await expectAccessible(page);
  await button(page, "Draw 2 cards").click();
  await textOf(dialogOf(page)).toMatch(/Voss's Armour Repair draw .* Highest card \w+ Weld the gate shut/);
  expect(await drawsOf(daemon)).toMatchObject([{ kind: "skill", mission: 1, cards: { length: 2 } }]);
});

test("where each healer gets a try, one who stayed home tries next, and a very long name breaks no screen", async () => {
  const long = "Wolfeschlegelsteinhausenbergerdorff".repeat(2);
  const script = [
    ...CAST,
    { type: "character.create", name: "Doc", skills: { medical: 3 } },
    ...FIGHT,
    { type: "heal", healer: "Voss", patient: "Mara", cards: ["5C"] },
  ].map((command) => JSON.parse(JSON.stringify(command).replaceAll("Mara", long)));
  const { phone } = await clubAfter(script, { rules: { healingAttempts: "per-healer" } });
  const page = await phone("/aftermath");
  await toTable(page, long);
  await textOf(section(page, "Healing")).toContain("Treated by Voss.");
  await expectAccessible(page);
  await button(page, `Heal ${long}`).click();
  await textOf(dialogOf(page).getByRole("group")).toMatch(/Who tries\? Doc, master 3 cards [^,]*$/);
  await expectAccessible(page);
  await finish(page, "Cancel");

  await toTable(page, "Zoë");
  await button(page, "Heal Zoë").click();
  await textOf(dialogOf(page).getByRole("group")).toMatch(/Who tries\? Voss/);
  await page.getByLabel("List those who were not on the mission").check();
  await textOf(dialogOf(page).getByRole("group")).toMatch(/Who tries\? Doc, master .* Voss/);
  for (const path of ["", "characters/1", "missions/1"]) {
    await page.goto(`/campaign/${path}`);
    await textOf(page.getByRole("main")).toMatch(new RegExp(`^(?!.*Asking the Pi).*${long}`));
    await expectAccessible(page);
  }
});
