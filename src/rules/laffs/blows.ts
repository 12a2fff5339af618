import type { TimedEntry } from "../timeline/timed-entry.ts";
import { type Blow, type Shape, strike, TURN_SECONDS, woundTurns } from "./checks.ts";
import { BY_HAND } from "./dazes.ts";
import { Dice } from "./dice.ts";
import { type Character, characters, type LaffsContext, missionOf, type Roll, rolls, shapeOf } from "./party.ts";
import { shapeText, type Throw } from "./throws.ts";

interface Landed {
  text: string;
  blow: Roll["blow"];
}

/**
 * Gives a successful attack its effect: on the victim's sheet, or in the mission that they are playing in. There it
 * lands now, or at the time of the blow that it replaces.
 */
export function land(
  context: LaffsContext,
  attack: Extract<Throw, { kind: "attack" }>,
  blow: Blow,
  replaced?: Roll["blow"],
): Landed | undefined {
  const victim = characters(context.records).find({ id: attack.victimId });
  if (!victim) return undefined;
  const { name } = victim;
  const mission = victim.hitPoints === undefined ? missionOf(context, victim) : undefined;
  if (!mission) {
    const [before, after] = [shapeOf(victim), shapeOf(strike(victim, blow))];
    characters(context.records).update(victim.id, after);
    return { text: shapeText(name, after), blow: { victim: victim.id, before, after } };
  }
  const wound = (): object => ({
    status: "wounded",
    ms: woundTurns(blow.margin) * TURN_SECONDS * 1000,
    die: new Dice(context.chance).roll("the stumble"),
  });
  const first = replaced && "event" in replaced ? mission.timeline.find(replaced.event) : undefined;
  const { event = "" } = context.record(
    blow.wounding
      ? { type: BY_HAND, character: name, detail: wound() }
      : { type: "hit", character: name, other: attack.side.name },
    first && first.at / 1000,
  );
  const effect = mission.play.tell(mission.timeline.find(event) as TimedEntry, mission.now).effect;
  const text = effect ? `${name} is ${effect}.` : "It is not scored.";
  return { text, blow: { mission: mission.id, event } };
}

const LINES_SEARCHED = 500;

/** Whether a victim has been struck again, come round or missed a turn since a line of the log. */
function hasMovedOn({ records }: LaffsContext, victim: Character, line: number, after: Shape): boolean {
  if (victim.status !== after.status || victim.turns !== after.turns) return true;
  return rolls(records)
    .latest(LINES_SEARCHED)
    .some(({ id, blow }) => id > line && blow && "victim" in blow && blow.victim === victim.id);
}

/** Undoes what a line of the log did. Where too much has happened since, it says so and changes nothing. */
export function takeBack(context: LaffsContext, { id, blow }: Roll): string | undefined {
  if (!blow) return undefined;
  if ("event" in blow) {
    const { mission } = context;
    if (mission?.id !== blow.mission || mission.phase !== "running")
      return "That blow landed in a mission that is not running, so it stands. Void it on the board.";
    // The command's own id is left to name the blow that may take this one's place.
    if (mission.timeline.find(blow.event)?.ruling === "stands")
      context.record({ type: "void", concerns: blow.event, event: undefined });
    return undefined;
  }
  const victim = characters(context.records).find({ id: blow.victim });
  if (!victim) return undefined;
  const lost = (blow.before.hitPoints ?? 0) - (blow.after.hitPoints ?? 0);
  if (victim.hitPoints !== undefined && (lost > 0 || blow.before.status === blow.after.status)) {
    // Hit points add up in any order, so these can always be given back.
    const hitPoints = Math.min(victim.hitPoints + lost, victim.maxHitPoints ?? 0);
    const revived = victim.hitPoints === 0 && hitPoints > 0;
    characters(context.records).update(victim.id, { hitPoints, ...(revived ? { status: "up" } : {}) });
    return undefined;
  }
  if (hasMovedOn(context, victim, id, blow.after))
    return `More has happened to ${victim.name} since, so they stay ${victim.status}. Change that by hand if you like.`;
  characters(context.records).update(victim.id, shapeOf(blow.before));
  return undefined;
}
