import { ITEMS } from "../generators/choices.ts";

const PLAYERS = ["Mara", "Vex", "Bo", "Sol"];
const BODY_ARMOUR = ["flak-jacket", "hardened-leather"];
const SKILLS = { medical: 1, weaponRepair: 1, armourRepair: 1 };

/**
 * One Aftermath mission as it truly went. Ike takes one hit and no other part. Una and Gus stay at home, and are there
 * to be checked in by mistake.
 */
export function planMission(random) {
  const { int, pick, some, times, chance, maybe, cards } = random;
  const weapons = times(2, (index) => ITEMS.weapons[index * 3 + int(0, 2)]);
  const gear = [...BODY_ARMOUR, "riot-helmet", ...weapons, "first-aid-kit"];
  const sheets = [...PLAYERS, "Ike", "Una", "Gus"].map((name) => ({
    name,
    hits: name === "Ike" ? 3 : int(1, 3),
    skills: SKILLS,
    gear: name === "Ike" ? ["medical-kit"] : name === "Gus" ? ["riot-helmet", weapons[0]] : gear,
  }));
  const outfit = () => [...some([pick(BODY_ARMOUR)], 0.4), ...some(["riot-helmet"], 0.3)];
  const checkIns = PLAYERS.map((character) => ({
    character,
    helmet: character.toLowerCase(),
    team: pick(["Red", "Blue"]),
    wear: outfit(),
    carry: [pick(weapons)],
  }));

  const pair = () => {
    const to = pick(PLAYERS);
    return { to, by: pick(PLAYERS.filter((name) => name !== to)) };
  };
  const events = times(int(6, 14), () => {
    const [type, { to, by }] = [random.weighted({ hit: 7, aid: 3, shot: 1 }), pair()];
    const byHand = type === "aid" || (type === "hit" && chance(0.3));
    return { type, to, by: type === "hit" ? maybe(0.7, by) : by, byHand, after: pick([3, 7, 20, 70, 130]) };
  });

  const treatments = times(6, () => {
    const { to, by } = pair();
    const kit = maybe(0.25, "first-aid-kit");
    return chance(0.6)
      ? { type: "heal", healer: by, patient: to, kit, cards: cards(kit ? 2 : 1) }
      : { type: "repair", repairer: by, owner: to, item: pick(gear.slice(0, -1)), cards: cards(1) };
  });
  const checkCards = new Map();
  return {
    ...{ sheets, weapons, outfit, treatments },
    checkIns: [...checkIns, { character: "Ike", helmet: "ike" }],
    events: [{ type: "hit", to: "Ike", after: 2 }, ...events],
    /** The same check gets the same card, whichever twin draws it and whenever. */
    cardFor({ character, kind, item }) {
      const key = `${character} ${kind} ${item}`;
      if (!checkCards.has(key)) checkCards.set(key, pick([...cards(1), "KD"]));
      return checkCards.get(key);
    },
  };
}
