// Apart from the tables, so that the screens can use them without bundling those.
import { nameKey } from "../words.ts";
import type { Goods } from "./goods.ts";

export const goodsText = ({ name, count }: Goods): string => `${count} × ${name}`;

/** This column is never shared. */
export const NOTES = "Notes";

export const isNotes = (name: string): boolean => nameKey(name) === nameKey(NOTES);
