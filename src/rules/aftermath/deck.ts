import type { Chance } from "../chance.ts";
import type { Records } from "../records.ts";
import { refuse } from "../refusal.ts";
import { counted } from "../words.ts";
import { type AftermathContext, type Deck, type Draw, decks, draws } from "./campaign.ts";
import { type Card, FULL_DECK } from "./cards.ts";

/** The text whose SHA-256 is shown while the order is secret. */
function sealedText({ salt, cards }: Pick<Deck, "salt" | "cards">): string {
  return `${salt} ${cards.join(" ")}`;
}

/** A shell command that prints the hash. People paste it, so nothing in a doctored deck may break out of its quotes. */
export function proofCommand(order: Pick<Deck, "salt" | "cards">): string {
  return `printf %s '${sealedText(order).replace(/[^\w ]/g, "?")}' | sha256sum`;
}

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
  const onTable = deckOnTable(context.records);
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
export function verifyDecks(records: Records, digest: Chance["digest"]): Verified[] {
  const missions = records.table<{ id: number; phase: string }>("missions");
  const kept = decks(records)
    .all()
    .map((deck): Verified => {
      const { id, mission, hash, dealt, salt, cards } = deck;
      const faults: string[] = [];
      if (!deck.revealed) {
        const open = mission !== undefined && missions.find({ id: mission })?.phase === "aftermath";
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
