import type { Chance } from "../chance.ts";
import type { Records } from "../records.ts";
import { refuse } from "../refusal.ts";
import { counted } from "../words.ts";
import type { AftermathContext } from "./campaign.ts";
import { type Card, FULL_DECK } from "./cards.ts";
import { sealedText } from "./deck-proof.ts";
import { type Deck, type Draw, decks, draws } from "./tables.ts";

export function shuffled(chance: Chance): Card[] {
  const left = [...FULL_DECK];
  return FULL_DECK.flatMap(() => left.splice(chance.below(left.length), 1));
}

/** Only an aftermath's deck is dealt from again. Any other serves one draw, so it has no secret to keep. */
export function shuffle({ records, chance }: AftermathContext, mission: number | undefined, revealed: boolean): Deck {
  const order = { cards: shuffled(chance), salt: chance.salt() };
  return decks(records).add({ ...order, mission, hash: chance.digest(sealedText(order)), dealt: 0, revealed });
}

export function deckOnTable(records: Records): Deck | undefined {
  return decks(records).find({ revealed: false });
}

export function revealDecks(records: Records, mission: number): void {
  for (const { id } of decks(records).all({ revealed: false, mission })) decks(records).update(id, { revealed: true });
}

export function requireCards(entered: Card[], count: number): Card[] {
  if (entered.length !== count) {
    refuse("wrong-cards", `This draw calls for ${counted(count, "card")}, not ${entered.length}.`);
  }
  if (new Set(entered).size < count) refuse("wrong-cards", "The same card is entered twice. A deck has one of each.");
  return entered;
}

/** Takes the cards that were entered, or else deals from the program's deck. */
export function deal(
  context: AftermathContext,
  mission: number | undefined,
  count: number,
  entered?: Card[],
): Pick<Draw, "cards" | "deck"> {
  if (entered) return { cards: requireCards(entered, count) };
  const onTable = decks(context.records).find({ revealed: false, mission });
  const deck = onTable && onTable.dealt + count <= FULL_DECK.length ? onTable : shuffle(context, mission, !onTable);
  decks(context.records).update(deck.id, { dealt: deck.dealt + count });
  return { cards: deck.cards.slice(deck.dealt, deck.dealt + count), deck: deck.id };
}

export interface Verified {
  deck: number;
  mission?: number;
  hash: string;
  dealt: number;
  /** Absent while the order is still secret. */
  order?: { salt: string; cards: Card[] };
  faults: string[];
}

/** Checks each revealed deck against its hash, and every card dealt against the deck. */
export function verifyDecks({ records, chance: { digest }, mission: latest }: AftermathContext): Verified[] {
  const kept = decks(records)
    .all()
    .map((deck): Verified => {
      const { id, mission, hash, dealt, salt, cards } = deck;
      const faults: string[] = [];
      if (!deck.revealed) {
        const open = latest?.phase === "aftermath" && latest.id === mission;
        return {
          deck: id,
          mission,
          hash,
          dealt,
          faults: open ? [] : ["it is kept secret, but no aftermath is using it"],
        };
      }
      if (digest(sealedText(deck)) !== hash) faults.push("its order does not match its hash");
      if (cards.toSorted().join() !== FULL_DECK.toSorted().join()) faults.push("it is not the 52 cards, each once");
      let place = 0;
      for (const draw of draws(records).all({ deck: id })) {
        const due = cards.slice(place, place + draw.cards.length).join(" ");
        if (due !== draw.cards.join(" "))
          faults.push(`draw ${draw.id} shows ${draw.cards.join(" ")}, but the deck had ${due}`);
        place += draw.cards.length;
      }
      if (place !== dealt) faults.push(`${counted(dealt, "card")} left the deck, but the draws show ${place}`);
      return { deck: id, mission, hash, dealt, order: { salt, cards }, faults };
    });
  const known = new Set(kept.map(({ deck }) => deck));
  const lost = draws(records)
    .all()
    .flatMap(({ id, deck, mission, cards }): Verified[] => {
      if (deck === undefined || known.has(deck)) return [];
      known.add(deck);
      return [{ deck, mission, hash: "", dealt: cards.length, faults: [`draw ${id} came from it, but it is gone`] }];
    });
  return [...kept, ...lost];
}
