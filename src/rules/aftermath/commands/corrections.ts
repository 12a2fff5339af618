import { field } from "../../fields.ts";
import { refuse } from "../../refusal.ts";
import { changesSince, sheetOf } from "../amendments.ts";
import {
  type AftermathContext,
  type Character,
  characters,
  type Draw,
  draws,
  gear,
  remember,
  rulebookOf,
} from "../campaign.ts";
import { requireCards } from "../deck.ts";
import { drawTitle, invalidDrawWarnings, recomputeGear, recomputeHealth } from "../recompute.ts";
import { type DrawView, drawView } from "../views.ts";
import { aftermathField, command, requireOffDuty } from "./define.ts";
import { skillOutcome } from "./draws.ts";

/** A mission's draw is open until the mission closes, and one between missions until its item is used again. */
function openDraw(context: AftermathContext, id: number): Draw {
  const draw = draws(context.records).find({ id }) ?? refuse("unknown-draw", `There is no draw ${id}.`);
  if (draw.struck) refuse("struck", `Draw ${id} has been taken back already.`);
  const open =
    draw.mission === undefined
      ? draw.gear === undefined || draws(context.records).find({ gear: draw.gear })?.id === id
      : draw.mission === context.mission?.id && context.mission.phase !== "closed";
  if (!open) refuse("closed", `Draw ${id} can no longer be changed. The referee can adjust the character instead.`);
  if (draw.kind === "repair") requireOffDuty(context, subjectOf(context, draw));
  return draw;
}

function subjectOf({ records }: AftermathContext, draw: Draw): Character {
  return characters(records).find({ id: draw.subjectId }) as Character;
}

function amend(
  context: AftermathContext,
  was: Draw,
  amendment: Partial<Draw>,
  deed: string,
  reason?: string,
): { draws: DrawView[]; changes: string[]; warnings: string[] } {
  const { records, mission, author, date } = context;
  const { catalogue } = rulebookOf(context);
  const sheet = sheetOf(context, was);
  if (amendment.struck && was.kitGear !== undefined && sheet.kitSpent)
    gear(records).update(was.kitGear, { condition: "ok" });
  const corrections = [...(was.corrections ?? []), { was: was.cards, author, date, reason }];
  draws(records).update(was.id, { ...amendment, corrections });
  remember(context, was.subjectId, `${drawTitle(was, catalogue)}: ${deed}.`, reason, was.mission);

  if (was.gear !== undefined) recomputeGear(context, { ...was, ...amendment });
  const warnings = mission && was.kind === "heal" ? recomputeHealth(context, mission, subjectOf(context, was)) : [];
  if (mission?.phase === "aftermath") warnings.push(...invalidDrawWarnings(context, mission));
  return {
    draws: [drawView(draws(records).find({ id: was.id }) as Draw, catalogue)],
    changes: changesSince(context, was, sheet),
    warnings,
  };
}

const correct = command({
  type: "draw.correct",
  about: "Replaces mistyped real cards, on the record.",
  role: "marshal",
  hasPreview: true,
  fields: { draw: field.row, cards: aftermathField.cards },
  run(context, fields) {
    const draw = openDraw(context, fields.draw);
    if (draw.deck !== undefined) refuse("dealt", "The program dealt those cards, so they cannot have been mistyped.");
    const cards = requireCards(fields.cards, draw.cards.length);
    const outcome = draw.kind === "skill" ? { outcome: skillOutcome(cards).outcome } : {};
    return amend(
      context,
      draw,
      { cards, ...outcome },
      `${draw.cards.join(" ")} corrected to ${cards.join(" ")}`,
      fields.reason,
    );
  },
});

const strike = command({
  type: "draw.strike",
  about: "Takes back a draw that should not have been made, with its effect and its kit. The cards stay on the record.",
  role: "referee",
  hasPreview: true,
  fields: { draw: field.row, reason: field.line.min(1) },
  run(context, fields) {
    const draw = openDraw(context, fields.draw);
    return amend(
      context,
      draw,
      { struck: true, outcome: "taken back", tone: "plain" },
      `${draw.cards.join(" ")} taken back`,
      fields.reason,
    );
  },
});

export const correctionCommands = [correct, strike] as const;
