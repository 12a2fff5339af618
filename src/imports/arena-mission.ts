import type { CommandInput } from "../referee/commands/commands.ts";
import { type Armour, itemById } from "../rules/aftermath/catalogue.ts";
import type { AftermathCharacter, AftermathView } from "../rules/aftermath/views.ts";
import { bestArmour } from "../rules/aftermath/wearing.ts";
import { nameKey } from "../rules/words.ts";
import type { ArenaGame } from "./laserforce.ts";
import type { Step } from "./script.ts";

const ARENA_WEAPON = "autoloader-rifle";

/** Converts an arena game to mission commands. `id` identifies the game, so that a second import is detected. */
export function* arenaSteps(
  game: ArenaGame,
  id: string,
  campaign: AftermathView,
): Generator<Step & { command: CommandInput }> {
  const known = new Map(campaign.characters.map((character) => [nameKey(character.name), character]));
  const wearable = ({ gear }: AftermathCharacter): string[] => {
    const items = gear
      .filter(({ condition }) => condition === "ok")
      .map(({ item }) => itemById(campaign.aftermath.catalogue, item));
    return bestArmour(items.filter((item): item is Armour => item?.kind === "armour")).map((armour) => armour.id);
  };
  yield { line: 1, command: { type: "mission.create", id, name: game.name, date: game.date } };
  for (const { line, name, team } of game.players) {
    const character = known.get(nameKey(name));
    if (!character) yield { line, command: { type: "character.create", name, gear: [ARENA_WEAPON] } };
    yield { line, command: { type: "mission.join", character: name, team, wear: character && wearable(character) } };
  }
  yield { line: 1, command: { type: "mission.start" } };
  for (const { line, at, shooter, target } of game.shots) {
    yield {
      line,
      command: target ? { type: "hit", target, shooter, at } : { type: "shot", character: shooter ?? "", at },
    };
  }
  yield { line: game.end.line, command: { type: "mission.end", at: game.end.at } };
}
