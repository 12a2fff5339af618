import { counted } from "../words.ts";
import { type AftermathContext, playedUnder } from "./campaign.ts";
import { itemName } from "./catalogue.ts";
import { checksOwed } from "./checks-owed.ts";
import type { Condition } from "./outcomes.ts";
import type { Character, Gear } from "./rows.ts";
import { characters, type Draw, gear } from "./tables.ts";

/** All that changing one draw can touch. */
interface Sheet {
  subject: Character;
  piece?: Gear;
  kitSpent: boolean;
  owed: number;
}

export function sheetOf({ records, mission }: AftermathContext, draw: Draw): Sheet {
  const pieceCalled = (id?: number): Gear | undefined => (id === undefined ? undefined : gear(records).find({ id }));
  return {
    subject: characters(records).find({ id: draw.subjectId }) as Character,
    piece: pieceCalled(draw.gear),
    kitSpent: pieceCalled(draw.kitGear)?.condition === "used-up",
    owed: checksOwed(records, mission).length,
  };
}

function healthChange(was: Character, { name, status, hits, maxHits }: Character): string | false {
  const counts = `on ${hits} of ${counted(maxHits, "hit")}`;
  if (status === "dead") return was.status !== "dead" && `${name} dies`;
  if (was.status === "dead") return `${name} lives: ${status}, ${counts}`;
  return (was.hits !== hits || was.maxHits !== maxHits) && `${name} is ${counts}`;
}

const CONDITIONS: Partial<Record<Condition, string>> = { ok: "in working order", destroyed: "destroyed for good" };

/** What a corrected or withdrawn draw has changed, in words. */
export function changesSince(context: AftermathContext, draw: Draw, was: Sheet): string[] {
  const { catalogue } = playedUnder(context);
  const { subject, piece, kitSpent, owed } = sheetOf(context, draw);
  const owner = piece && characters(context.records).find({ id: piece.owner });
  const item = `${owner?.name}'s ${itemName(catalogue, piece?.item ?? "")}`;
  return [
    healthChange(was.subject, subject),
    piece && piece.condition !== was.piece?.condition && `${item} is ${CONDITIONS[piece.condition] ?? piece.condition}`,
    piece?.packs !== was.piece?.packs && `${item} has ${counted(piece?.packs ?? 0, "pack")}`,
    was.kitSpent && !kitSpent && `${draw.drawer} gets the ${itemName(catalogue, draw.kit ?? "")} back`,
    owed > was.owed && `${counted(owed - was.owed, "check")} must be drawn again`,
  ].filter((change) => typeof change === "string");
}
