import { importRoster } from "../../src/imports/roster.ts";
import { readRoster } from "../../src/imports/roster-file.ts";
import { aftermath } from "../../src/rules/aftermath/game.ts";

/** Imports a CSV file's text into a `campaign`. */
export async function importInto({ referee, store }, text) {
  const roster = readRoster(
    { name: "club.csv", bytes: Buffer.from(text) },
    aftermath.rulebook(referee.settings, store),
  );
  const transaction = async (work) => store.atomically(work);
  return importRoster({ referee, actor: { name: "Test", role: "marshal" }, transaction }, roster, false);
}
