import type { Deck } from "./tables.ts";

/** The text whose SHA-256 is shown while the order is secret. */
export function sealedText({ salt, cards }: Pick<Deck, "salt" | "cards">): string {
  return `${salt} ${cards.join(" ")}`;
}

/** A shell command that prints the hash. People paste it, so nothing in a doctored deck may break out of its quotes. */
export function proofCommand(order: Pick<Deck, "salt" | "cards">): string {
  return `printf %s '${sealedText(order).replace(/[^\w ]/g, "?")}' | sha256sum`;
}
