import { z } from "zod";
import { field } from "../../fields.ts";
import { refuse } from "../../refusal.ts";
import { nameKey } from "../../words.ts";
import { characterCalled } from "../campaign.ts";
import { columnCalled, fillIn, requireFreeHeading } from "../club-columns.ts";
import { isNotes, NOTES } from "../club-words.ts";
import { CELLS, COLUMNS, cells, columns } from "../tables.ts";
import { aftermathField, command } from "./define.ts";

const set = command({
  type: "column.set",
  about: "Adds one of the club's own columns to the roster, or changes it. Only referees see one that is not shared.",
  fields: {
    name: field.label,
    rename: field.label.optional(),
    shared: z.boolean().optional().describe("Marshals see it, and it is printed on character sheets."),
  },
  run(context, fields) {
    const isNew = !columns(context.records).find({ key: nameKey(fields.name) });
    const was = columnCalled(context, fields.name);
    const { rename: name = was.name, shared = was.shared } = fields;
    if (nameKey(name) !== was.key) requireFreeHeading(context, name);
    if (isNotes(was.name) && !isNotes(name)) refuse("private", `${NOTES} are always private, so they keep their name.`);
    if (shared && isNotes(name)) refuse("private", `${NOTES} are always private.`);
    if (name === was.name && shared === was.shared) return isNew ? {} : { unchanged: true };
    context.log.set(COLUMNS, was.id, { name, key: nameKey(name), shared });
    return {};
  },
});

const remove = command({
  type: "column.delete",
  about: "Takes one of the club's own columns out of the roster, with all that it says.",
  fields: { name: field.label },
  run({ records, log }, { name }) {
    const { id } =
      columns(records).find({ key: nameKey(name) }) ?? refuse("unknown-column", `There is no column called ${name}.`);
    for (const cell of cells(records).all({ heading: id })) log.add(CELLS, cell.id, { type: "deleted" });
    log.add(COLUMNS, id, { type: "deleted" });
  },
});

const fill = command({
  type: "columns.fill",
  about: "Says what the club's own columns hold for a character. Empty text clears one, and a new name adds a column.",
  fields: { character: field.name, columns: aftermathField.columns },
  run: (context, fields) =>
    fillIn(context, characterCalled(context, fields.character).id, fields.columns) ? {} : { unchanged: true },
});

export const columnCommands = [set, remove, fill] as const;
