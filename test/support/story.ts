/** Leaves Mara wounded with a broken jacket and no ammunition, Ike dead, Zoë stable on 0, and Old Tom retired. */
export const CAST = [
  {
    type: "character.create",
    name: "Mara",
    player: "Ann",
    hits: 4,
    biography: 'Born in the "Silo", twice.\nTrusts nobody; owes everybody.',
    gear: ["hardened-leather", "sniper-rifle"],
  },
  { type: "character.create", name: "Ike", player: "Bo", hits: 1, gear: [{ item: "revolver", packs: 3 }] },
  { type: "character.create", name: "Zoë", player: "Ann", hits: 1 },
  {
    type: "character.create",
    name: "Voss",
    player: "Dee",
    skills: { medical: 1, armourRepair: 2 },
    gear: ["medical-kit", "armour-repair-kit"],
  },
  { type: "character.create", name: "Old Tom", skills: { medical: 3 } },
  { type: "character.retire", character: "Old Tom" },
];

export const FIGHT = [
  { type: "mission.create", name: "Water Tower" },
  ...["Mara", "Ike", "Zoë", "Voss"].map((character) => ({ type: "mission.join", character })),
  { type: "mission.start" },
  { type: "hit", target: "Mara", shooter: "Ike", at: 10 },
  { type: "hit", target: "Mara", shooter: "Ike", at: 20 },
  { type: "hit", target: "Mara", at: 25.5 },
  { type: "hit", target: "Ike", shooter: "Mara", at: 30 },
  { type: "hit", target: "Zoë", at: 40 },
  { type: "aid.start", medic: "Voss", patient: "Zoë", at: 50 },
  { type: "mission.end", at: 300 },
];

export const CHECKS = [
  { type: "check", character: "Mara", kind: "ammo", item: "sniper-rifle", cards: ["QH"] },
  { type: "check", character: "Mara", kind: "armour", item: "hardened-leather", cards: ["KS"] },
  { type: "check", character: "Mara", kind: "weapon", item: "sniper-rifle", cards: ["3D"] },
  { type: "check", character: "Ike", kind: "ammo", item: "revolver", cards: ["4D"] },
  { type: "check", character: "Ike", kind: "weapon", item: "revolver", cards: ["5D"] },
];

export const STORY = [
  ...CAST,
  ...FIGHT,
  ...CHECKS,
  { type: "mission.close" },
  { type: "character.edit", character: "Ike", epitaph: "He shot first." },
];
