import { expect, test } from "vitest";
import { expectAccessible, openBrowser } from "../../support/browser.ts";
import { startDaemon } from "../../support/daemon.ts";
import { PARTY } from "../../support/laffs-table.ts";
import { thumb } from "./screens.ts";

test("the BOSS is told of a taken name, owed rolls, what words undo and what was not saved", async () => {
  const daemon = await startDaemon();
  const page = await (await openBrowser(daemon)).pair();
  const { tap, type, see, closed } = thumb(page);
  await daemon.send(
    ...PARTY,
    { type: "character.create", name: "Mara" },
    { type: "laffs.foe", name: "Ogre", hitPoints: 8 },
    { type: "laffs.scene" },
    { type: "laffs.attack", character: "Pip", target: "Ogre", rolls: [10] },
    { type: "laffs.attack", character: "Ogre", target: "Pip", rolls: [1] },
    { type: "laffs.attack", character: "Max", target: "Ogre", rolls: [2] },
  );
  await page.goto("/boss");
  await see("Roll 2 misfires");
  await expectAccessible(page);

  await page.getByLabel("We roll real dice").check();
  await page.getByRole("button", { name: /Max rolls 2/ }).click();
  await tap("Roll again", "3");
  await closed();
  await page.getByRole("button", { name: /Max rolls 3/ }).click();
  await see("Your words take back what this blow did to Ogre.");
  await type("Or say what happens instead", "Custard everywhere.");
  await tap("Use my words");
  await see("Ogre is up, with 8 hit points left.");
  await tap("Let Pip off");
  await see("Pip is let off 2 misfires.");

  await tap("More for Ogre", "Weaken", "Save");
  await see("Nothing has changed");
  await tap("More for Ogre", "Weaken");
  await type("Hit points", "");
  await tap("Save");
  await see("Ogre's sheet is saved");
  expect((await daemon.state()).laffs.characters.at(-1).hitPoints).toBeUndefined();

  await tap("New character");
  await type("Character's name", "mara");
  await tap("Next");
  await see("Aftermath already has a character called mara.");
  await type("Character's name", "Ann");
  await tap("Next");
  await see("Tap what a real die shows");
});
