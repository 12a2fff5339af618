import { FULL_DECK } from "../../../src/rules/aftermath/cards.ts";
import { seeded } from "../../../src/simulator/random.ts";

export function randomFrom(seed) {
  const next = seeded(seed);
  const int = (least, most) => least + Math.floor(next() * (most - least + 1));
  const chance = (share) => next() < share;
  const pick = (list) => list[int(0, list.length - 1)];
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  return {
    ...{ int, chance, pick, times },
    maybe: (share, value) => (chance(share) ? value : undefined),
    some: (list, share = 0.5) => list.filter(() => chance(share)),
    /** Twos and aces matter most, so they come up more often than from a deck. */
    cards(count) {
      const hand = new Set();
      while (hand.size < count) hand.add(chance(0.2) ? pick(["2H", "2S", "AH", "AS"]) : pick(FULL_DECK));
      return [...hand];
    },
    /** Takes `{ choice: weight }`. */
    weighted(weights) {
      let left = next() * Object.values(weights).reduce((sum, weight) => sum + weight, 0);
      return Object.keys(weights).find((choice) => {
        left -= weights[choice];
        return left < 0;
      });
    },
  };
}
