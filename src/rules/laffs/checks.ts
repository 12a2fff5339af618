import type { Signal } from "../signal.ts";
import type { Attribute, Attributes } from "./tables.ts";

/** An attribute with its temporary raises. */
export function scoreOf(character: Attributes & { raises: Partial<Attributes> }, attribute: Attribute): number {
  return Math.min(10, character[attribute] + (character.raises[attribute] ?? 0));
}

/** 1 for each 10 points by which an average person's chance differs from 50%. */
export function modifierFor(chance: number): number {
  return Math.trunc((chance - 50) / 10) || 0;
}

/** A check succeeds when its margin is 0 or more. */
export function marginOf(needs: number, die: number): number {
  return needs - die;
}

export function marginText(margin: number): string {
  if (margin === 0) return "just succeeds";
  return margin > 0 ? `succeeds by ${margin}` : `fails by ${-margin}`;
}

export const CONDITIONS = ["up", "dazed", "slumped", "wounded", "out"] as const;

/** How a character is doing at the table. */
export interface Shape {
  status: (typeof CONDITIONS)[number];
  /** Turns still to miss. On 0 they come round at their next. Without it, a condition lasts until the BOSS lifts it. */
  turns?: number;
  hitPoints?: number;
}

export const SIGNALS: Record<Shape["status"], Signal> = {
  up: "play",
  dazed: "down",
  slumped: "safe",
  wounded: "safe",
  out: "out",
};

export const TURN_SECONDS = 5;
export const DAZE_TURNS = 1;
export const SLUMP_TURNS = 3;

export interface Blow {
  moves: number;
  die: number;
  margin: number;
  wounding?: boolean;
}

export function woundTurns(margin: number): number {
  return 1 + Math.floor(margin / 2);
}

/** What a successful attack does. The lengths are suggestions, which the BOSS can change. */
export function strike(victim: Shape, { moves, die, margin, wounding }: Blow): Shape {
  if (victim.hitPoints !== undefined) {
    const hitPoints = Math.max(0, victim.hitPoints - Math.max(0, moves - die));
    return hitPoints === 0 ? { status: "out", turns: undefined, hitPoints } : { ...victim, hitPoints };
  }
  if (victim.status === "out") return victim;
  if (wounding) {
    // A scratch never gets somebody up sooner than they would have been.
    const down = victim.status === "up" ? (victim.turns ?? 0) : victim.turns;
    return { status: "wounded", turns: down === undefined ? undefined : Math.max(down, woundTurns(margin)) };
  }
  if (victim.status === "up") return { status: "dazed", turns: Math.max(DAZE_TURNS, victim.turns ?? 0) };
  return victim.status === "dazed" ? { status: "slumped", turns: SLUMP_TURNS } : victim;
}

/** How often to roll the misfire table after a failed attack. */
export function misfiresFor(margin: number): number {
  return margin <= -4 ? 2 : 1;
}

/** A misfire that leaves somebody standing there costs turns, but is no daze. */
export function baffle(shape: Shape, turnsLost: number): Shape {
  return turnsLost > 0 && shape.status === "up" ? { ...shape, turns: (shape.turns ?? 0) + turnsLost } : shape;
}

/** What the BOSS's ruling by hand does. */
export function setCondition(shape: Shape, { status, turns }: Shape): Shape {
  const lasting = status === "up" || status === "out" ? undefined : turns;
  const slump = status === "wounded" && shape.status === "slumped" ? shape.turns : 0;
  return {
    status,
    // A wound never ends a slump early.
    turns: lasting === undefined || slump === undefined ? undefined : Math.max(lasting, slump),
    // Whoever is brought round has a hit point to lose.
    hitPoints: shape.hitPoints === 0 && status !== "out" ? 1 : shape.hitPoints,
  };
}

/** Whether somebody acts when their turn comes. */
export const canAct = ({ status, turns }: Shape): boolean => turns === 0 || (status === "up" && turns === undefined);

/** A condition lasts through the last turn that it costs, so a blow before their next finds them still dazed. */
export function turnComes(shape: Shape): Shape {
  const { status, turns } = shape;
  if (turns === undefined) return shape;
  const over = turns === 0 || (turns === 1 && status === "up");
  return over ? { ...shape, status: "up", turns: undefined } : { ...shape, turns: turns - 1 };
}

/** Between scenes everyone recovers, except a foe who is out cold. */
export function shapeAfterScene(shape: Shape): Shape {
  return shape.hitPoints === 0 ? shape : { ...shape, status: "up", turns: undefined };
}
