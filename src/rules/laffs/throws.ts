import { counted } from "../words.ts";
import { type Blow, marginOf, marginText, misfiresFor, type Shape } from "./checks.ts";
import { ATTRIBUTE_NAMES, type Attribute, callsForStumble, costsATurn, rowFor, type Tables } from "./tables.ts";

/** One character's side of a check. */
export interface Side {
  name: string;
  attribute: Attribute;
  score: number;
  modifier: number;
}

/** A question put to the dice. A `note` records something that the log should show and cannot be rolled again. */
export type Throw =
  | { kind: "die"; count: number; purpose?: string }
  | { kind: "check"; side: Side; purpose?: string }
  | { kind: "opposed"; side: Side; other: Side; purpose?: string }
  | { kind: "attack"; side: Side; attackerId?: number; victim: string; victimId: number; wounding?: boolean }
  | { kind: "stumble"; name: string; character?: number }
  | { kind: "misfire"; name: string; character?: number; times: number }
  | { kind: "note"; text: string };

interface Roller {
  roll(purpose: string): number;
}

export interface Result {
  text: string;
  margin?: number;
  /** Set when an attack lands. */
  lands?: Blow;
  /** What a misfire costs. */
  turnsLost?: number;
}

function check(
  { name, attribute, score, modifier }: Side,
  dice: Roller,
): { text: string; margin: number; die: number } {
  const die = dice.roll(`${name}'s check`);
  const margin = marginOf(score + modifier, die);
  const modified = modifier === 0 ? "" : ` ${modifier > 0 ? "+" : "−"} ${Math.abs(modifier)}`;
  return {
    die,
    margin,
    text: `${name} rolls ${die} against ${ATTRIBUTE_NAMES[attribute]} ${score}${modified} and ${marginText(margin)}.`,
  };
}

function misfire(tables: Tables, dice: Roller): string {
  const mishap = rowFor(tables.misfires, dice.roll("the misfire"));
  return callsForStumble(mishap) ? `${mishap} (${rowFor(tables.stumbles, dice.roll("the stumble"))})` : mishap;
}

export function resolve(asked: Throw, tables: Tables, dice: Roller): Result {
  const about = "purpose" in asked && asked.purpose ? `${asked.purpose}: ` : "";
  switch (asked.kind) {
    case "die":
      return {
        text: `${about}${asked.count === 1 ? "The die shows" : "The dice show"} ${Array.from({ length: asked.count }, () => dice.roll("the die")).join(", ")}.`,
      };
    case "check": {
      const { text, margin } = check(asked.side, dice);
      return { text: about + text, margin };
    }
    case "opposed": {
      const [one, other] = [check(asked.side, dice), check(asked.other, dice)];
      const margin = one.margin - other.margin;
      const winner =
        margin === 0 ? "It is a tie." : `${(margin > 0 ? asked.side : asked.other).name} wins by ${Math.abs(margin)}.`;
      return { text: `${about}${one.text} ${other.text} ${winner}`, margin };
    }
    case "attack": {
      const { text, margin, die } = check(asked.side, dice);
      const attack = `Attack on ${asked.victim}: ${text}`;
      if (margin >= 0)
        return { text: attack, margin, lands: { moves: asked.side.score, die, margin, wounding: asked.wounding } };
      return { text: `${attack} It lands elsewhere, and is worth ${counted(misfiresFor(margin), "misfire")}.`, margin };
    }
    case "stumble":
      return { text: `${asked.name} ${rowFor(tables.stumbles, dice.roll("the stumble"))}.` };
    case "misfire": {
      const mishaps = Array.from({ length: asked.times }, () => misfire(tables, dice));
      return {
        text: `${asked.name} misfires: ${mishaps.join("; then ")}.`,
        turnsLost: mishaps.filter(costsATurn).length,
      };
    }
    case "note":
      return { text: asked.text };
  }
}

/** What the next die is for, after these. Nothing once they are enough. */
export function nextDie(asked: Throw, tables: Tables, rolls: readonly number[]): string | undefined {
  const purposes: string[] = [];
  resolve(asked, tables, { roll: (purpose) => rolls[purposes.push(purpose) - 1] ?? 1 });
  return purposes[rolls.length];
}

export function shapeText(name: string, { status, turns, hitPoints }: Shape): string {
  if (status === "out") return `${name} is out cold.`;
  const left = hitPoints === undefined ? "" : `, with ${counted(hitPoints, "hit point")} left`;
  if (status === "up") return `${name} is up${left}.`;
  return `${name} is ${status} ${lastingText(turns)}${left}.`;
}

export function lastingText(turns: number | undefined): string {
  if (turns === undefined) return "until the BOSS says";
  return turns === 0 ? "until their next turn" : `for ${counted(turns, "turn")}`;
}
