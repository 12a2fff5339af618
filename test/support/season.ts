// A small club's campaign, for the tests of what players, displays and the public may see.
import { aid, check, close, create, end, heal, hit, join, repair } from "./script.ts";

const notes = (faction, contact) => [
  { name: "Faction", text: faction },
  { name: "Contact", text: contact },
  { name: "Notes", text: "Carries an inhaler" },
];

export const CLUB = [
  create("Mara", {
    player: "Annabel",
    biography: "Came up from the coast with a revolver and a map of the old waterworks.\n\nTrusts nobody who is clean.",
    gear: ["flak-jacket", "revolver", "sniper-rifle"],
    goods: [{ name: "Caps", count: 120 }],
    skills: { armourRepair: 1 },
    columns: notes("Settlers", "555 0100"),
  }),
  create("Doc", {
    player: "Bertram",
    biography: "Was a vet, before.",
    skills: { medical: 2 },
    gear: ["first-aid-kit"],
  }),
  create("Voss", { player: "Cyprian", hits: 1, gear: ["revolver"], columns: notes("Raiders", "555 0199") }),
  create("Ike", { player: "Delphine", gear: ["riot-helmet", "machine-pistol"] }),
  { type: "column.set", name: "Faction", shared: true },
];

const TEAMS = { Mara: "Settlers", Doc: "Settlers", Voss: "Raiders", Ike: "Raiders" };
export const START = { type: "mission.start", force: true };
export const FIRED = { type: "weapons.others-fired" };

export const opening = (name, players = Object.keys(TEAMS), more = {}) => [
  {
    type: "mission.create",
    name,
    briefing: "The raiders hold the only clean water for twenty miles.\nTake it back before dark.",
    objectives: [
      { name: "Open the valve", points: 10 },
      { name: "Find the key", points: 5 },
    ],
    ...more,
  },
  ...players.map((player) => join(player, { team: TEAMS[player] })),
];
export const award = (objective, team, at?) => ({ type: "objective.award", objective, team, at });

/** For `replay`. Voss dies in the first, and Ike on the table after the second. */
export const THREE_MISSIONS = [
  ...CLUB,
  ...opening("The Water Tower", undefined, { date: "2031-05-17", crew: [{ count: 2, team: "Raiders" }] }),
  START,
  hit("Raider 1", 95, { points: 3, shooter: "Doc" }),
  hit("Mara", 200, { points: 4, shooter: "Ike" }),
  hit("Voss", 410, { shooter: "Mara" }),
  award("Find the key", "Raiders", 500),
  award("Open the valve", "Settlers", 900),
  end(1250),
  FIRED,
  check("Mara", "armour", "flak-jacket", "AS"),
  { type: "checks.draw" },
  repair("Mara", "Mara", "flak-jacket", ["9H"]),
  heal("Doc", "Mara", ["KD", "4C"]),
  close,
  { type: "character.edit", character: "Voss", epitaph: "He shot first." },
  ...opening("The Old Mill", ["Mara", "Doc", "Ike"], { date: "2031-09-06" }),
  START,
  hit("Ike", 300, { points: 4, shooter: "Mara" }),
  aid("Doc", "Ike", 320),
  end(840),
  FIRED,
  { type: "checks.draw" },
  heal("Doc", "Ike", ["2D", "2C"]),
  close,
  ...opening("The Long Road", ["Mara", "Doc"], { date: "2032-04-10" }),
  START,
  end(600),
  FIRED,
  { type: "checks.draw" },
  close,
];
