import { campaign } from "./campaign.ts";

export const FACES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** Max has Moves 7, and Pip has Brains 7 and a skill. The rest is 5. */
export const PARTY = [
  { type: "laffs.create", name: "Max", rolls: [4, 1, 8] },
  { type: "laffs.create", name: "Pip", rolls: [7, 1, 2], skill: "gadgets" },
];

export const CAKE_RAID = [
  { type: "mission.create", name: "Cake Raid", ruleset: "laffs" },
  { type: "mission.join", character: "Max" },
  { type: "mission.join", character: "Pip" },
  { type: "mission.start" },
];

/** A campaign with the party in it. `boss("check", …)` sends `laffs.check`. */
export function table(config = {}, options = {}) {
  const game = campaign(config, options);
  game.send(PARTY);
  return {
    ...game,
    boss: (type, fields = {}) => game.send({ type: `laffs.${type}`, ...fields }),
    log: () => game.archive.query("laffs", "rolls"),
    scene: () => game.state().laffs.scene,
  };
}
