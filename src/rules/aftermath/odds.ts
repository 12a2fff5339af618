import { atLeast, type Card, FULL_DECK, RANKS, type Rank, rankOf } from "./cards.ts";
import type { Outcome } from "./outcomes.ts";

export interface Odds {
  outcome: string;
  tone: Outcome<unknown>["tone"];
  /** The highest cards that lead to it. */
  ranks: Rank[];
  /** It happens in exactly `ways` of the `of` equally likely draws. */
  ways: number;
  of: number;
}

function choose(n: number, k: number): number {
  let ways = 1;
  for (let taken = 0; taken < k; taken++) ways = (ways * (n - taken)) / (taken + 1);
  return Math.max(0, ways);
}

/** The exact odds of each outcome when `count` cards are drawn from those not yet seen, the best card first. */
export function oddsOf(unseen: readonly Card[], count: number, outcomeOf: (highest: Rank) => Outcome<unknown>): Odds[] {
  const deck = unseen.length < count ? FULL_DECK : unseen;
  const drawsUpTo = (rank: Rank | undefined): number =>
    rank ? choose(deck.filter((card) => atLeast(rank, rankOf(card))).length, count) : 0;
  const odds = new Map<string, Odds>();
  for (const [place, rank] of [...RANKS.entries()].reverse()) {
    const { outcome, tone } = outcomeOf(rank);
    const row = odds.get(outcome) ?? { outcome, tone, ranks: [], ways: 0, of: choose(deck.length, count) };
    row.ranks.push(rank);
    row.ways += drawsUpTo(rank) - drawsUpTo(RANKS[place - 1]);
    odds.set(outcome, row);
  }
  return [...odds.values()];
}

interface RealDraw {
  id: number;
  cards: readonly Card[];
  struck?: boolean;
  shuffled?: boolean;
}

/** A draw that was taken back used its cards, but they may be entered again for the right player. */
export const isOut = (card: Card, since: readonly RealDraw[]): boolean =>
  since.some(({ cards, struck }) => !struck && cards.includes(card));

/** A real deck's draws, parted at each shuffle. For a draw that does not say, a card that comes up again means one. */
function betweenShuffles<Draw extends RealDraw>(draws: readonly Draw[]): Draw[][] {
  const runs: Draw[][] = [[]];
  for (const draw of draws) {
    const run = runs.at(-1) ?? [];
    if (draw.shuffled ?? (!draw.struck && draw.cards.some((card) => isOut(card, run)))) runs.push([draw]);
    else run.push(draw);
  }
  return runs;
}

export const sinceShuffle = <Draw extends RealDraw>(draws: readonly Draw[]): Draw[] =>
  betweenShuffles(draws).at(-1) ?? [];

/** What is left of a real deck after these draws. */
export function unseenAfter(draws: readonly RealDraw[]): Card[] {
  const seen = new Set(sinceShuffle(draws).flatMap(({ cards }) => cards));
  return FULL_DECK.filter((card) => !seen.has(card));
}

/** The cards of one draw that another has too, with no shuffle in between. */
export function repeatsOf(draws: readonly RealDraw[], id: number): { card: Card; draw: number }[] {
  const run = betweenShuffles(draws).find((some) => some.some((one) => one.id === id)) ?? [];
  const own = run.find((one) => one.id === id);
  return run.flatMap((other) =>
    other === own ? [] : (own?.cards ?? []).flatMap((card) => (isOut(card, [other]) ? { card, draw: other.id } : [])),
  );
}
