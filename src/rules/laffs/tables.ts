export const ATTRIBUTES = ["moves", "brains", "personality"] as const;
export type Attribute = (typeof ATTRIBUTES)[number];
export type Attributes = Record<Attribute, number>;

export const ATTRIBUTE_NAMES: Record<Attribute, string> = {
  moves: "Moves",
  brains: "Brains",
  personality: "Personality",
};

export const DIE = 10;

/** Each table has one row for each face of the die, so that the BOSS can change any face. */
export interface Tables {
  /** The attribute that gets 7, or `even` for two at 6 and one at 5. */
  attributes: (Attribute | "even")[];
  foibleCounts: number[];
  foibles: string[];
  stumbles: string[];
  misfires: string[];
}

const twice = <Row>(rows: Row[]): Row[] => rows.flatMap((row) => [row, row]);

export const STOCK_TABLES: Tables = {
  attributes: ["even", "even", "moves", "moves", "moves", "brains", "brains", "brains", "personality", "personality"],
  foibleCounts: twice([1, 1, 2, 2, 3]),
  foibles: [
    "catchphrase",
    "too jolly",
    "complainer",
    "lisp",
    "spitter",
    "forgetful",
    "paranoid",
    "gas",
    "bad breath",
    "body odour",
  ],
  stumbles: twice(["spins on the spot", "stumbles forward", "stumbles backward", "stumbles right", "stumbles left"]),
  misfires: [
    "the enemy laughs at you",
    "everyone laughs at you",
    "you stand baffled for a turn",
    "the weapon flies from your hand",
    "you trip and stumble",
    "you hit some object",
    "you hit an important object",
    "you hit a friend",
    "the weapon falls to pieces",
    "you hit yourself",
  ],
};

export function rowFor<Row>(table: readonly Row[], die: number): Row {
  return table[die - 1] as Row;
}

/** A misfire whose text speaks of a stumble rolls one, in the BOSS's own tables too. */
export function callsForStumble(misfire: string): boolean {
  return /stumbl/i.test(misfire);
}

/** Likewise, one that speaks of lasting a turn costs that turn. */
export function costsATurn(misfire: string): boolean {
  return /\b(a|one|1|next) turn\b/i.test(misfire);
}
