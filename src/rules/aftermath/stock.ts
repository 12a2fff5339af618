import type { Rank } from "./cards.ts";
import type { Armour, Grade, Kit, Skill, Weapon } from "./catalogue.ts";

type Stock<Ware> = Record<string, Omit<Ware, "id" | "kind">>;

const SENSOR_HELMET = "a sensor helmet";

/** The rulebook's own catalogue. A club's own is laid over it. */
export const ARMOUR: Stock<Armour> = {
  "regenerative-shield": {
    name: "Regenerative shield",
    slot: "field",
    absorbs: 2,
    damagedOn: "A",
    points: 100,
    regenerates: true,
    notWith: ["head"],
    needs: "a SmartSensor",
  },
  "police-shield": {
    name: "Plastic police shield",
    slot: "arm",
    absorbs: 1,
    damagedOn: "J",
    points: 10,
    needs: "a prop that looks like a shield",
  },
  "military-helmet": {
    name: "Military helmet",
    slot: "head",
    absorbs: 2,
    damagedOn: "A",
    points: 20,
    needs: SENSOR_HELMET,
  },
  "riot-helmet": {
    name: "Police riot helmet",
    slot: "head",
    absorbs: 1,
    damagedOn: "Q",
    points: 5,
    needs: SENSOR_HELMET,
  },
  "motorcycle-helmet": {
    name: "Motorcycle helmet",
    slot: "head",
    absorbs: 1,
    damagedOn: "J",
    points: 5,
    needs: SENSOR_HELMET,
  },
  "flak-jacket": {
    name: "Flak jacket",
    slot: "body",
    absorbs: 3,
    damagedOn: "K",
    points: 50,
    needs: "a real jacket, thick and hot",
  },
  "hardened-leather": {
    name: "Hardened leather",
    slot: "body",
    absorbs: 1,
    damagedOn: "Q",
    points: 10,
    needs: "a real leather jacket",
  },
};

export const DISABLED_ON: Record<Grade, Rank> = { poor: "J", average: "K", excellent: "A" };

export const WEAPONS: Record<string, Pick<Weapon, "name" | "grade" | "aliases">> = {
  "sub-machine-gun": { name: "Sub-machine gun", grade: "poor", aliases: ["SMG"] },
  "machine-pistol": { name: "Machine pistol", grade: "poor" },
  "home-made-gun": { name: "Home-made gun", grade: "poor" },
  revolver: { name: "Revolver", grade: "average", aliases: ["Single Action Revolver"] },
  "autoloader-rifle": { name: "Autoloader rifle", grade: "average" },
  "single-shot-rifle": { name: "Single-shot rifle", grade: "average" },
  "bolt-action-rifle": { name: "Bolt-action rifle", grade: "average" },
  "light-machine-gun": { name: "Light machine gun", grade: "average", aliases: ["LMG"] },
  "double-barrel-shotgun": { name: "Double-barrel shotgun", grade: "average" },
  "pump-action-shotgun": { name: "Pump-action shotgun", grade: "average" },
  "combat-shotgun": { name: "Combat shotgun", grade: "average" },
  "mini-gun": { name: "Mini-gun", grade: "average" },
  "pulse-rifle": { name: "Pulse rifle", grade: "excellent", aliases: ["Assault Pulse Rifle"] },
  "heavy-machine-gun": { name: "Heavy machine gun", grade: "excellent", aliases: ["HMG"] },
  "sniper-rifle": { name: "Sniper rifle", grade: "excellent" },
};

export const KITS: Stock<Kit> = {
  "first-aid-kit": { name: "First aid kit", skill: "medical", cards: 1, usedUp: true, points: 0 },
  "medical-kit": { name: "Medical kit", skill: "medical", cards: 2, usedUp: true, points: 0 },
  "gun-repair-kit": { name: "Gun repair kit", skill: "weaponRepair", cards: 1, usedUp: false, points: 0 },
  "armour-repair-kit": { name: "Armour repair kit", skill: "armourRepair", cards: 1, usedUp: true, points: 0 },
};

export const SKILL_PRICES: Record<Skill, [number, number, number]> = {
  medical: [10, 25, 50],
  weaponRepair: [5, 15, 30],
  armourRepair: [3, 10, 20],
};
