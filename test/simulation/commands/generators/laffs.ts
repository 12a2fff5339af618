import { CONDITIONS } from "../../../../src/rules/laffs/checks.ts";
import { ATTRIBUTES } from "../../../../src/rules/laffs/tables.ts";

const trying = (c) => ({
  character: c.laffs(),
  attribute: c.pick(ATTRIBUTES),
  modifier: c.maybe(0.3, c.int(-3, 3)),
  skill: c.maybe(0.1, true),
});
const thrown = (c, most) => ({ rolls: c.dice(most), secret: c.maybe(0.15, true) });
const instead = (c) => (c.chance(0.25) ? { text: "A pie intervenes." } : { rolls: c.dice(2) });

export const LAFFS = {
  "laffs.create": (c) => ({ name: c.name(), five: c.maybe(0.3, "moves"), skill: c.maybe(0.5, "juggling") }),
  "laffs.die": () => ({}),
  "laffs.foe": (c) => ({ name: c.name(), hitPoints: c.maybe(0.7, c.int(1, 8)) }),
  "laffs.edit": (c) => ({
    character: c.laffs(),
    ...c.pick([{ name: c.name() }, { moves: c.int(1, 10) }, { hitPoints: c.int(0, 6) }, { equipment: ["pie"] }]),
  }),
  "laffs.retire": (c) => ({ character: c.laffs(), farewell: "Off to the circus." }),
  "laffs.comeback": (c) => ({ character: c.laffs("farewell IS NOT NULL") }),
  "laffs.dismiss": (c) => ({ character: c.laffs("foe") }),
  "laffs.roll": (c) => thrown(c, 3),
  "laffs.check": (c) => ({ ...trying(c), against: c.maybe(0.4, trying(c)), ...thrown(c, 2) }),
  "laffs.compare": (c) => ({ ...trying(c), against: trying(c) }),
  "laffs.attack": (c) => ({ character: c.laffs(), target: c.laffs(), wounding: c.maybe(0.3, true), ...thrown(c, 2) }),
  "laffs.stumble": (c) => ({ character: c.laffs(), ...thrown(c, 1) }),
  "laffs.misfire": (c) => ({ waive: c.maybe(0.2, true), character: c.laffs(), times: c.int(1, 2), ...thrown(c, 2) }),
  "laffs.overrule": (c) => ({ roll: c.row("laffs_rolls", c.pick(["1", "blow IS NOT NULL"])), ...instead(c) }),
  "laffs.overrule-stumble": (c) => ({ event: c.event(({ entry }) => entry.detail?.die), ...instead(c) }),
  "laffs.award": (c) => ({ character: c.laffs(), points: c.int(1, 3) }),
  "laffs.spend": (c) => ({
    character: c.laffs("happy_points > 0"),
    on: c.pick(["re-roll", "temporary-raise", "permanent-raise", "favour"]),
    attribute: c.pick(ATTRIBUTES),
    roll: c.row("laffs_rolls"),
  }),
  "laffs.condition": (c) => ({
    character: c.chance(0.5) ? c.laffs() : c.participant(),
    status: c.pick(CONDITIONS),
    ...c.pick([{}, { turns: c.int(1, 3) }, { seconds: c.int(1, 40) }]),
    at: c.maybe(0.3, c.time()),
  }),
  "laffs.scene": (c) => ({
    characters: c.maybe(
      0.5,
      c.times(c.int(0, 3), () => c.laffs()),
    ),
    keep: c.maybe(0.3, true),
  }),
  "laffs.turn": (c) => ({ back: c.maybe(0.3, true) }),
  "laffs.tables": (c) => (c.chance(0.4) ? { reset: true } : { stumbles: c.times(10, () => `bumps into ${c.name()}`) }),
};
