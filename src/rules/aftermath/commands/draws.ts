import { z } from "zod";
import { field } from "../../fields.ts";
import { refuse } from "../../refusal.ts";
import {
  type AftermathContext,
  type AftermathMission,
  type Character,
  characterCalled,
  type Draw,
  draws,
  type Gear,
  gear,
  healthOf,
  requireItem,
  rulebookOf,
  setHealth,
  wearOf,
} from "../campaign.ts";
import { type Card, highest } from "../cards.ts";
import { type Kit, SKILL_NAMES, SKILLS, type Skill } from "../catalogue.ts";
import { type Check, checksOwed } from "../checks-owed.ts";
import { deal } from "../deck.ts";
import { CHECK_KINDS } from "../outcomes.ts";
import { effectOnGear, effectOnPatient, fateOnTheTable } from "../recompute.ts";
import { type DrawView, drawView } from "../views.ts";
import { aftermathField, command, copiesOf, isInTheField, requireAlive, requireMission } from "./define.ts";

const drawing = { cards: aftermathField.cards.optional(), force: field.force };
const kit = aftermathField.item.optional();

type Made = Omit<Draw, "id" | "struck" | "author" | "date">;
type Parties = Pick<Draw, "drawer" | "drawerId" | "subject" | "subjectId">;

function record(context: AftermathContext, made: Made): DrawView {
  const draw = draws(context.records).add({ ...made, struck: false, author: context.author, date: context.date });
  return drawView(draw, rulebookOf(context).catalogue);
}

function between(drawer: Pick<Character, "id" | "name">, subject = drawer): Parties {
  return { drawer: drawer.name, drawerId: drawer.id, subject: subject.name, subjectId: subject.id };
}

function endedMission(context: AftermathContext): AftermathMission {
  const mission = requireMission(context);
  return mission.timeline.clock.end
    ? mission
    : refuse("wrong-phase", `${mission.name} has not ended, so there is no aftermath yet.`);
}

function requireAble(character: Character, deed: string): Character {
  if (requireAlive(character).retired) refuse("retired", `${character.name} has retired.`);
  return character.hits > 0 ? character : refuse("no-hits", `${character.name} is on 0 hits and cannot ${deed}.`);
}

/** Uses a kit from the character's own gear, and says how many cards it adds. */
function useKit(
  context: AftermathContext,
  user: Character,
  skill: Skill,
  typed?: string,
): Pick<Draw, "kit" | "kitGear"> & { extra: number } {
  if (typed === undefined) return { extra: 0 };
  const item = requireItem(rulebookOf(context).catalogue, typed) as Kit;
  if (item.skill !== skill) refuse("wrong-item", `${item.name} is not a kit for ${SKILL_NAMES[skill]}.`);
  const [piece] = copiesOf(context, user, item);
  if (item.usedUp) gear(context.records).update(piece.id, { condition: "used-up" });
  return { kit: item.id, kitGear: piece.id, extra: item.cards };
}

function drawForGear(context: AftermathContext, piece: Gear, made: Omit<Made, "rule" | "outcome" | "tone">): DrawView {
  const draw = { ...made, item: piece.item, gear: piece.id, before: wearOf(piece) };
  const outcome = effectOnGear(context, draw, draw.before);
  gear(context.records).update(piece.id, outcome.after);
  return record(context, { ...draw, ...outcome });
}

function drawCheck(
  context: AftermathContext,
  { id: mission }: AftermathMission,
  owed: Check,
  cards?: Card[],
): DrawView {
  const parties = between({ id: owed.characterId, name: owed.character });
  const piece = gear(context.records).find({ id: owed.gear }) as Gear;
  return drawForGear(context, piece, { mission, kind: owed.kind, ...parties, ...deal(context, mission, 1, cards) });
}

const check = command({
  type: "check",
  about: "Draws one ammo, armour or weapon check.",
  role: "marshal",
  fields: {
    character: field.name,
    kind: z.enum(CHECK_KINDS),
    item: aftermathField.item,
    gear: aftermathField.gear,
    ...drawing,
  },
  run(context, { kind, ...fields }) {
    const mission = endedMission(context);
    const [{ name }, item] = [
      mission.participant(fields.character),
      requireItem(rulebookOf(context).catalogue, fields.item),
    ];
    const owed = checksOwed(context.records, mission).find(
      (one) =>
        one.character === name && one.kind === kind && one.item === item.id && (fields.gear ?? one.gear) === one.gear,
    );
    if (!owed) {
      const drawn = draws(context.records).find({
        mission: mission.id,
        kind,
        subject: name,
        item: item.id,
        struck: false,
      });
      const why = drawn ? `it was drawn already (${drawn.cards.join(" ")}: ${drawn.outcome})` : "none is owed";
      refuse("not-owed", `There is no ${kind} check to draw for ${name}'s ${item.name}: ${why}.`);
    }
    context.seal(fields.force);
    return { draws: [drawCheck(context, mission, owed, fields.cards)] };
  },
});

const drawAll = command({
  type: "checks.draw",
  about: "Draws every check still owed: ammo, then armour, then weapon.",
  role: "marshal",
  fields: { force: field.force },
  run(context, { force }) {
    const mission = endedMission(context);
    const owed = checksOwed(context.records, mission);
    if (owed.length > 0) context.seal(force);
    return { draws: owed.map((one) => drawCheck(context, mission, one)) };
  },
});

const heal = command({
  type: "heal",
  about: "One attempt to heal a wounded character, during an aftermath.",
  role: "marshal",
  fields: { healer: field.name, patient: field.name, kit, ...drawing },
  run(context, fields) {
    const mission = endedMission(context);
    if (mission.phase === "closed")
      refuse("wrong-phase", `${mission.name} is closed. Wounds wait for the next aftermath.`);
    const healer = requireAble(characterCalled(context, fields.healer), "heal");
    const patient = requireAlive(characterCalled(context, fields.patient));
    if (healer.id === patient.id) refuse("own-patient", `${healer.name} cannot heal themselves.`);
    if (patient.hits >= patient.maxHits) refuse("not-wounded", `${patient.name} is not wounded.`);
    const byWhom = mission.rulebook.rules.healingAttempts === "per-healer" ? { drawerId: healer.id } : {};
    const tried = draws(context.records).find({
      mission: mission.id,
      kind: "heal",
      subjectId: patient.id,
      struck: false,
      ...byWhom,
    });
    if (tried)
      refuse("already-tried", `${patient.name} has had their attempt in this aftermath, from ${tried.drawer}.`);

    const { extra, ...used } = useKit(context, healer, "medical", fields.kit);
    if (healer.medical + extra === 0)
      refuse("no-skill", `${healer.name} has no Medical skill, so needs a kit to have a card to draw.`);
    context.seal(fields.force);
    const dealt = deal(context, mission.id, healer.medical + extra, fields.cards);
    const draw = {
      mission: mission.id,
      kind: "heal" as const,
      ...between(healer, patient),
      ...used,
      ...dealt,
      before: healthOf(patient),
    };
    const outcome = effectOnPatient(context, draw, draw.before);
    setHealth(context, patient, outcome.after, fateOnTheTable(mission, draw));
    return { draws: [record(context, { ...draw, ...outcome })] };
  },
});

const repair = command({
  type: "repair",
  about: "The one attempt to repair a broken item, in an aftermath or between missions.",
  role: "marshal",
  fields: {
    repairer: field.name,
    owner: field.name,
    item: aftermathField.item,
    gear: aftermathField.gear,
    kit,
    ...drawing,
  },
  run(context, fields) {
    if (isInTheField(context)) refuse("wrong-phase", "Repairs wait until the mission has ended.");
    const repairer = requireAble(characterCalled(context, fields.repairer), "repair");
    const [owner, item] = [
      characterCalled(context, fields.owner),
      requireItem(rulebookOf(context).catalogue, fields.item),
    ];
    const piece = copiesOf(context, owner, item, fields.gear).find(({ condition }) => condition === "broken");
    if (!piece) refuse("not-broken", `${owner.name}'s ${item.name} is not broken.`);
    const skill = item.kind === "armour" ? "armourRepair" : "weaponRepair";
    if (repairer[skill] === 0)
      refuse("no-skill", `${repairer.name} cannot repair it without the ${SKILL_NAMES[skill]} skill.`);

    const { extra, ...used } = useKit(context, repairer, skill, fields.kit);
    const mission = context.mission?.phase === "aftermath" ? context.mission.id : undefined;
    if (mission !== undefined) context.seal(fields.force);
    const dealt = deal(context, mission, repairer[skill] + extra, fields.cards);
    return {
      draws: [drawForGear(context, piece, { mission, kind: "repair", ...between(repairer, owner), ...used, ...dealt })],
    };
  },
});

export const skillOutcome = (cards: Card[]): Pick<Draw, "rule" | "outcome" | "tone"> => ({
  rule: "the referee judges by the highest card",
  outcome: `highest card ${highest(cards)}`,
  tone: "plain",
});

const skillDraw = command({
  type: "skill.draw",
  about: "A draw that the referee calls for, at any time. It changes nothing by itself.",
  role: "referee",
  fields: { character: field.name, skill: z.enum(SKILLS), cards: drawing.cards },
  run(context, { skill, reason, ...fields }) {
    const character = requireAlive(characterCalled(context, fields.character));
    if (character[skill] === 0)
      refuse("no-skill", `${character.name} is a novice in ${SKILL_NAMES[skill]}, and draws no card.`);
    const mission = isInTheField(context) || context.mission?.phase === "aftermath" ? context.mission?.id : undefined;
    const dealt = deal(context, mission, character[skill], fields.cards);
    const outcome = { ...skillOutcome(dealt.cards), ...(reason ? { rule: reason } : {}) };
    return {
      draws: [record(context, { mission, kind: "skill", item: skill, ...between(character), ...dealt, ...outcome })],
    };
  },
});

export const drawCommands = [check, drawAll, heal, repair, skillDraw] as const;
