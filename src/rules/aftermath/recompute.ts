import type { Participant } from "../timeline/timeline.ts";
import { clockText, counted } from "../words.ts";
import {
  type AftermathContext,
  type AftermathMission,
  type Character,
  characters,
  type Draw,
  draws,
  gear,
  healthOf,
  setHealth,
  wearOf,
  withNewItems,
} from "./campaign.ts";
import { cardText, highest } from "./cards.ts";
import { type Armour, type Catalogue, itemById, itemName, SKILL_NAMES, type Skill, type Weapon } from "./catalogue.ts";
import { checksDue } from "./checks-owed.ts";
import { check, type Health, heal, type Outcome, repair, type Wear } from "./outcomes.ts";
import type { AftermathRulebook } from "./settings.ts";
import type { Loadout } from "./wounds.ts";

// Cards are facts and stand. What they did is worked out again here whenever wounds or a card are corrected.

const same = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

function rulebookFor({ mission, rulebook }: AftermathContext, draw: Pick<Draw, "mission">): AftermathRulebook {
  return mission && draw.mission === mission.id ? withNewItems(mission.rulebook, rulebook.catalogue) : rulebook;
}

function participantFor(mission: AftermathMission | undefined, character: number): Participant<Loadout> | undefined {
  return [...(mission?.timeline.participants.values() ?? [])].find((one) => one.character === character);
}

/** How the mission itself left a participant. */
function woundsOf(mission: AftermathMission, { name, kit }: Participant<Loadout>): Health {
  const { status, hits } = mission.play.standing(name, mission.now);
  return { status: status === "dead" || status === "stable" ? status : "up", hits, maxHits: kit.maxHits };
}

export function wasDamaged(mission: AftermathMission | undefined, character: number): boolean {
  const participant = participantFor(mission, character);
  return !!mission && !!participant && woundsOf(mission, participant).hits < participant.kit.hits;
}

type Cards = Pick<Draw, "mission" | "kind" | "item" | "cards" | "subjectId">;

export function effectOnPatient(context: AftermathContext, draw: Cards, patient: Health): Outcome<Health> {
  return heal(
    patient,
    highest(draw.cards),
    wasDamaged(context.mission, draw.subjectId),
    rulebookFor(context, draw).rules,
  );
}

export function effectOnGear(context: AftermathContext, draw: Cards, wear: Wear): Outcome<Wear> {
  const { catalogue, rules } = rulebookFor(context, draw);
  const { kind, item = "", cards } = draw;
  if (kind !== "ammo" && kind !== "armour" && kind !== "weapon") return repair(wear, highest(cards));
  return check(kind, itemById(catalogue, item) as Armour | Weapon, wear, highest(cards), rules);
}

export function drawTitle(
  draw: Pick<Draw, "kind" | "drawer" | "subject" | "item" | "kit">,
  catalogue: Catalogue,
): string {
  const item = itemName(catalogue, draw.item ?? "");
  const kit = draw.kit ? ` (${itemName(catalogue, draw.kit)})` : "";
  if (draw.kind === "heal") return `${draw.drawer} treats ${draw.subject}${kit}`;
  if (draw.kind === "skill") return `${draw.drawer}'s ${SKILL_NAMES[draw.item as Skill]} draw`;
  if (draw.kind === "repair") return `${draw.drawer} repairs ${draw.subject}'s ${item}${kit}`;
  return `${draw.subject}'s ${item}, ${draw.kind} check`;
}

export function fateOnTheTable(mission: AftermathMission | undefined, draw: Pick<Draw, "drawer" | "cards">): string {
  return `Died under ${draw.drawer}'s care after ${mission?.name}, on ${draw.cards.map(cardText).join(" ")}.`;
}

function fateInTheField(mission: AftermathMission, name: string): string | undefined {
  const turns = mission.play.turns(name, mission.now);
  const [fall, death] = [turns[0], turns.at(-1)];
  if (!fall || death?.status !== "dead") return undefined;
  const fell = `Fell in ${mission.name} at ${clockText(fall.at)}, ${fall.cause}`;
  return death.event ? `${fell}; killed at ${clockText(death.at)}, ${death.cause}.` : `${fell}, and bled to death.`;
}

/**
 * Plays a chain of draws again from a new beginning. Where something else changed the subject between two links,
 * `carry` says how much of the new course survives that change.
 */
function replay<State>(
  context: AftermathContext,
  chain: Draw[],
  ends: { was: State; begins: State; current: State },
  effect: (draw: Draw, state: State) => Outcome<State>,
  carry: (was: State, now: State, found: State) => State,
): State {
  let { was, begins: state } = ends;
  for (const draw of chain) {
    const before = carry(was, state, draw.before as State);
    const outcome = effect(draw, before);
    [was, state] = [draw.after as State, draw.struck ? before : outcome.after];
    const changes = { ...(draw.struck ? {} : outcome), before, after: state } as Partial<Draw>;
    if (!same({ ...draw, ...changes }, draw)) draws(context.records).update(draw.id, changes);
  }
  return carry(was, state, ends.current);
}

/** Gives a word for the referee if an adjustment of theirs keeps the new outcome from showing. */
export function recomputeHealth(context: AftermathContext, mission: AftermathMission, character: Character): string[] {
  const chain = draws(context.records).all({ mission: mission.id, kind: "heal", subjectId: character.id });
  const participant = participantFor(mission, character.id);
  const current = healthOf(character);
  const first = (chain[0]?.before as Health | undefined) ?? current;
  const stored = ({ status = "up", hits, kit }: Participant<Loadout>): Health =>
    healthOf({ status: status as Health["status"], hits: hits ?? kit.hits, maxHits: kit.maxHits });
  const [was, begins] = participant ? [stored(participant), woundsOf(mission, participant)] : [first, first];

  let fate = participant && fateInTheField(mission, participant.name);
  let overruled = false;
  const health = replay(
    context,
    chain,
    { was, begins, current },
    (draw, patient) => {
      const outcome = effectOnPatient(context, draw, patient);
      if (!draw.struck && outcome.tone === "bad") fate = fateOnTheTable(mission, draw);
      return outcome;
    },
    (before, now, found) => {
      const sameWounds = (one: Health, other: Health): boolean =>
        one.status === other.status && one.hits === other.hits;
      overruled ||= !sameWounds(before, found) && !sameWounds(before, now);
      const { status, hits } = sameWounds(before, found) ? now : found;
      const maxHits = Math.max(1, found.maxHits + now.maxHits - before.maxHits);
      return { status, hits: Math.min(hits, maxHits), maxHits };
    },
  );
  if (!same(health, current) || (fate && fate !== character.fate)) setHealth(context, character, health, fate);
  return overruled
    ? [
        `The record now leaves ${character.name} ${begins.status} on ${counted(begins.hits, "hit")}, but they were adjusted by hand, and that stands. Adjust again if it is now wrong.`,
      ]
    : [];
}

export function recomputeGear(context: AftermathContext, draw: Draw): void {
  const item = gear(context.records).find({ id: draw.gear });
  const chain =
    draw.mission === undefined ? [draw] : draws(context.records).all({ mission: draw.mission, gear: draw.gear });
  if (!item) return;
  const begins = chain[0]?.before as Wear;
  const wear = replay(
    context,
    chain,
    { was: begins, begins, current: wearOf(item) },
    (link, state) => effectOnGear(context, link, state),
    (was, now, found) => ({
      condition: was.condition === found.condition ? now.condition : found.condition,
      packs: found.packs === undefined ? undefined : Math.max(0, found.packs + (now.packs ?? 0) - (was.packs ?? 0)),
    }),
  );
  gear(context.records).update(item.id, wear);
}

/** The draws that would not have been made had all that is known now been known then. */
export function invalidDraws(context: AftermathContext, mission: AftermathMission): Map<number, string> {
  const all = draws(context.records).all({ mission: mission.id });
  const due = new Set((all.length > 0 ? checksDue(mission) : []).map(({ kind, gear }) => `${kind} ${gear}`));
  const heals = all.filter(({ kind }) => kind === "heal");
  const couldAct = ({ id, drawerId }: Draw): boolean => {
    const own = heals.filter(({ subjectId }) => subjectId === drawerId);
    const health =
      own.findLast((one) => one.id < id)?.after ?? own[0]?.before ?? characters(context.records).find({ id: drawerId });
    return (health as Health | undefined)?.status === "up";
  };
  const fault = (draw: Draw): string | undefined => {
    if (draw.kind === "skill" || draw.struck) return undefined;
    if (draw.kind !== "heal" && draw.kind !== "repair")
      return due.has(`${draw.kind} ${draw.gear}`) ? undefined : "it was not owed";
    if (!couldAct(draw)) return `${draw.drawer} was not up`;
    if (draw.kind === "repair")
      return (draw.before as Wear).condition === "broken" ? undefined : "the item was not broken";
    const { status, hits, maxHits } = draw.before as Health;
    if (status === "dead") return `${draw.subject} was already dead`;
    return hits < maxHits ? undefined : `${draw.subject} was not wounded`;
  };
  return new Map(all.flatMap((draw) => [fault(draw)].flatMap((why) => (why ? [[draw.id, why] as const] : []))));
}

export function invalidDrawWarnings(context: AftermathContext, mission: AftermathMission): string[] {
  return [...invalidDraws(context, mission)].map(([id, why]) => {
    const draw = draws(context.records).find({ id }) as Draw;
    const title = drawTitle(draw, mission.rulebook.catalogue);
    return `Draw ${id} (${title}: ${draw.cards.join(" ")}) stands, but no longer fits: ${why}.`;
  });
}
