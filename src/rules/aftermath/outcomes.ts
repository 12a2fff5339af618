import { atLeast, orHigher, type Rank } from "./cards.ts";
import type { Armour, Weapon } from "./catalogue.ts";
import type { HouseRules } from "./settings.ts";

export interface Health {
  status: "up" | "stable" | "dead";
  hits: number;
  maxHits: number;
}

/** The last three are gone from the character's gear. */
export type Condition = "ok" | "broken" | "destroyed" | "used-up" | "dropped";

export interface Wear {
  condition: Condition;
  packs?: number;
}

/** What a card does, with the rule that it met. */
export interface Outcome<State> {
  after: State;
  rule: string;
  /** A few words for the table and the slip. */
  outcome: string;
  tone: "good" | "plain" | "bad";
}

export const CHECK_KINDS = ["ammo", "armour", "weapon"] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

export const isGone = ({ condition }: Wear): boolean => condition !== "ok" && condition !== "broken";

/** The lowest rank that breaks an item. */
export const failsOn = (item: Armour | Weapon): Rank => (item.kind === "armour" ? item.damagedOn : item.disabledOn);

type AmmoRule = Pick<HouseRules, "aceEmptiesAmmo">;

export function checkRule(kind: CheckKind, failing: Rank, rules: AmmoRule): string {
  if (kind === "ammo") return `a pack is empty on ${rules.aceEmptiesAmmo ? "J or higher" : "J, Q or K"}`;
  return `${kind === "armour" ? "damaged" : "disabled"} on ${orHigher(failing)}`;
}

export function check(kind: CheckKind, failing: Rank, wear: Wear, card: Rank, rules: AmmoRule): Outcome<Wear> {
  const rule = checkRule(kind, failing, rules);
  if (kind === "ammo") {
    const empty = atLeast(card, "J") && (card !== "A" || rules.aceEmptiesAmmo);
    if (!empty) return { after: wear, rule, outcome: "ammunition holds", tone: "good" };
    return {
      after: { ...wear, packs: Math.max(0, (wear.packs ?? 0) - 1) },
      rule,
      outcome: "a pack is empty",
      tone: "bad",
    };
  }
  if (!atLeast(card, failing)) {
    return { after: wear, rule, outcome: "undamaged", tone: "good" };
  }
  return { after: isGone(wear) ? wear : { ...wear, condition: "broken" }, rule, outcome: "broken", tone: "bad" };
}

const GAINS: Partial<Record<Rank, number>> = { J: 1, Q: 2, K: 3 };

/** `damaged` says that the patient lost a body hit in this mission. */
export function heal(
  patient: Health,
  card: Rank,
  damaged: boolean,
  rules: Pick<HouseRules, "aceFillsNewMaximum">,
): Outcome<Health> {
  const healed = (hits: number, maxHits: number, rule: string): Outcome<Health> => ({
    after: { status: "up", hits, maxHits },
    rule,
    outcome: `healed to ${hits} of ${maxHits}`,
    tone: "good",
  });
  if (patient.status === "dead")
    return { after: patient, rule: "the dead cannot be healed", outcome: "no effect", tone: "plain" };
  if (card === "2") {
    return {
      after: { ...patient, status: "dead", hits: 0 },
      rule: "on a 2 the patient dies",
      outcome: "dies",
      tone: "bad",
    };
  }
  if (card === "A") {
    if (!damaged) return healed(patient.maxHits, patient.maxHits, "an ace heals an old wound in full");
    const raised = patient.maxHits + 1;
    return healed(
      rules.aceFillsNewMaximum ? raised : patient.maxHits,
      raised,
      "an ace heals in full and raises the maximum",
    );
  }
  const gain = GAINS[card];
  if (!gain) return { after: patient, rule: "3 to 10 does nothing", outcome: "no change", tone: "plain" };
  return healed(Math.min(patient.maxHits, patient.hits + gain), patient.maxHits, `${card} heals ${gain}`);
}

export function repair(wear: Wear, card: Rank): Outcome<Wear> {
  if (wear.condition !== "broken")
    return { after: wear, rule: "only what is broken is repaired", outcome: "no effect", tone: "plain" };
  if (atLeast(card, "8"))
    return { after: { ...wear, condition: "ok" }, rule: "mended on 8 or higher", outcome: "mended", tone: "good" };
  return {
    after: { ...wear, condition: "destroyed" },
    rule: "destroyed on 7 or lower",
    outcome: "destroyed",
    tone: "bad",
  };
}
