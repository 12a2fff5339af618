import { FIELD, PLAYER, REFEREE, type Role, STAFF } from "./roles.ts";

/** The longest ago that a command can say it was tapped. */
export const MAX_AGO_MS = 30 * 86_400_000;

export interface CommandTraits {
  /** Who may send it, the least of them last. */
  who: readonly Role[];
  /** It may deal a card or roll a die, so it has no preview. */
  luck?: true;
  /** It uses no luck, but like a roll it makes sense only while the players at the table are waiting for it. */
  tableMove?: true;
  /** It takes `mission`, and then acts on that one. As a `correction` of a closed mission, it needs a reason. */
  amends?: "correction" | "draw";
  /** It belongs to the mission in which it was tapped, however late it arrives. Some have a use only `in play`. */
  timed?: "in play" | "in any phase";
  /** Its consequences may be asked for beforehand. */
  preview?: true;
  /** Its fields are one player's affair, so the record of commands leaves them out. */
  personal?: true;
}

const TRAITS = {
  "mission.create": { who: STAFF },
  "plan.save": { who: REFEREE },
  "plan.delete": { who: REFEREE },
  "mission.brief": { who: REFEREE, amends: "correction", timed: "in any phase" },
  "mission.date": { who: REFEREE, amends: "correction", preview: true },
  "objective.award": { who: FIELD, amends: "correction", preview: true, timed: "in play" },
  "team.change": { who: FIELD, amends: "correction", preview: true, timed: "in play" },
  "crew.add": { who: STAFF },
  "mission.cancel": { who: REFEREE },
  "mission.timer": { who: REFEREE },
  "mission.start": { who: REFEREE },
  "mission.pause": { who: STAFF, preview: true },
  "mission.resume": { who: FIELD, timed: "in play" },
  "mission.gap": { who: FIELD },
  "mission.end": { who: REFEREE, preview: true },
  "mission.close": { who: STAFF, preview: true },
  "mission.join": { who: STAFF, amends: "correction", preview: true, timed: "in any phase" },
  "mission.leave": { who: STAFF, amends: "correction", preview: true, timed: "in any phase" },
  "helmet.swap": { who: STAFF, amends: "correction", preview: true, timed: "in any phase" },
  "gun.identify": { who: FIELD, amends: "correction", preview: true, timed: "in any phase" },
  "helmet.give-up": { who: REFEREE },
  "camp.arrive": { who: STAFF, timed: "in any phase" },
  "camp.search": { who: STAFF },
  "camp.found": { who: STAFF },
  "camp.missing": { who: STAFF },
  "camp.score": { who: REFEREE },
  hit: { who: FIELD, amends: "correction", preview: true, timed: "in play" },
  shot: { who: STAFF, amends: "correction", preview: true, timed: "in play" },
  note: { who: STAFF, amends: "correction", timed: "in any phase" },
  void: { who: FIELD, amends: "correction", preview: true, timed: "in any phase" },
  "held.accept": { who: FIELD, amends: "correction", preview: true },
  "held.dismiss": { who: FIELD, amends: "correction", preview: true },
  "rules.set": { who: REFEREE },
  "catalogue.set": { who: REFEREE },
  "player.forget": { who: REFEREE, personal: true },

  "character.create": { who: STAFF },
  "character.edit": { who: STAFF },
  "character.delete": { who: STAFF },
  "character.retire": { who: STAFF },
  "character.adjust": { who: REFEREE },
  "skill.train": { who: STAFF },
  "gear.give": { who: STAFF },
  "gear.trade": { who: STAFF },
  "gear.drop": { who: STAFF },
  "gear.adjust": { who: REFEREE },
  "packs.give": { who: STAFF },
  "packs.trade": { who: STAFF },
  resupply: { who: STAFF },
  "resupply.undo": { who: STAFF, preview: true },
  "goods.give": { who: STAFF },
  "goods.trade": { who: STAFF },
  "player.rename": { who: STAFF },
  "character.propose": { who: PLAYER, personal: true },
  "biography.propose": { who: PLAYER, personal: true },
  "proposal.withdraw": { who: PLAYER },
  "proposal.approve": { who: STAFF },
  "proposal.decline": { who: STAFF, personal: true },
  "column.set": { who: REFEREE },
  "column.delete": { who: REFEREE },
  "columns.fill": { who: REFEREE },
  "hits.restore": { who: FIELD, amends: "correction", preview: true, timed: "in play" },
  "weapon.take": { who: FIELD, amends: "correction", preview: true, timed: "in play" },
  "weapon.lend": { who: FIELD, amends: "correction", preview: true, timed: "in any phase" },
  "crew.hold": { who: FIELD, amends: "correction", preview: true, timed: "in play" },
  "crew.release": { who: FIELD, amends: "correction", preview: true, timed: "in play" },
  "crew.lives": { who: FIELD, amends: "correction", preview: true, timed: "in play" },
  "paper.line": { who: REFEREE, preview: true },
  "table.done": { who: STAFF },
  "deck.set": { who: STAFF, tableMove: true },
  "aid.start": { who: FIELD, amends: "correction", preview: true, timed: "in play" },
  "aid.stop": { who: FIELD, amends: "correction", preview: true, timed: "in play" },
  "weapon.answer": { who: [...STAFF, ...PLAYER], amends: "correction", preview: true },
  "weapons.others-fired": { who: STAFF },
  check: { who: STAFF, luck: true, amends: "draw" },
  "checks.draw": { who: STAFF, luck: true, amends: "draw" },
  heal: { who: STAFF, luck: true },
  repair: { who: STAFF, luck: true },
  "skill.draw": { who: REFEREE, luck: true },
  "draw.correct": { who: STAFF, amends: "correction", preview: true },
  "draw.strike": { who: REFEREE, amends: "correction", preview: true },

  "laffs.create": { who: STAFF, luck: true },
  "laffs.die": { who: STAFF, luck: true },
  "laffs.foe": { who: REFEREE },
  "laffs.edit": { who: REFEREE },
  "laffs.retire": { who: REFEREE },
  "laffs.comeback": { who: REFEREE },
  "laffs.dismiss": { who: REFEREE },
  "laffs.roll": { who: REFEREE, luck: true },
  "laffs.check": { who: REFEREE, luck: true },
  "laffs.compare": { who: REFEREE, tableMove: true },
  "laffs.attack": { who: REFEREE, luck: true },
  "laffs.stumble": { who: REFEREE, luck: true },
  "laffs.misfire": { who: REFEREE, luck: true },
  "laffs.overrule": { who: REFEREE, luck: true },
  "laffs.overrule-stumble": { who: REFEREE, luck: true, amends: "correction" },
  "laffs.award": { who: REFEREE },
  "laffs.spend": { who: REFEREE, luck: true },
  "laffs.condition": { who: REFEREE, luck: true, amends: "correction", timed: "in play" },
  "laffs.scene": { who: REFEREE },
  "laffs.turn": { who: REFEREE, tableMove: true },
  "laffs.tables": { who: REFEREE },

  "skirmish.respawn": { who: STAFF, amends: "correction", preview: true, timed: "in play" },
} satisfies Record<string, CommandTraits>;

export type CommandType = keyof typeof TRAITS;

/** No command can be defined without a row here. The screens import this file, so it must not import zod. */
export const COMMAND_TRAITS: Record<CommandType, CommandTraits> = TRAITS;

/** Whether a command is a ruling on play, which a field referee may make until the mission is closed. */
export const isRuling = (type: CommandType): boolean => COMMAND_TRAITS[type].who === FIELD;
