import type { CommandInput } from "../../referee/commands/commands.ts";
import type { MissionView } from "../../referee/views/mission.ts";
import { clockText } from "../../rules/words.ts";
import type { Action, Question } from "./action.ts";

type Types = readonly CommandInput["type"][];

/** After this long, whoever a card or a die was for may have walked away, or had it from somebody else. */
const DEAL_WITHIN_MS = 15_000;
const LATE = "Entered at the time, on a phone that was out of reach";

const DEALS: Types = [
  "check",
  "checks.draw",
  "heal",
  "repair",
  "skill.draw",
  "laffs.die",
  "laffs.roll",
  "laffs.check",
  "laffs.compare",
  "laffs.attack",
  "laffs.stumble",
  "laffs.misfire",
  "laffs.turn",
];
/** These take `mission`, and amend one that is closed. */
const CORRECTS: Types = [
  "hit",
  "shot",
  "note",
  "void",
  "objective.award",
  "team.change",
  "hits.restore",
  "weapon.take",
  "crew.hold",
  "crew.release",
  "crew.lives",
  "aid.start",
  "aid.stop",
  "helmet.swap",
  "mission.join",
  "mission.leave",
  "held.accept",
  "held.dismiss",
  "draw.correct",
  "draw.strike",
  "laffs.condition",
];

function aboutAnotherMission({ command, situation }: Action, now: MissionView | null): Question | undefined {
  const same = situation?.id === now?.id && situation?.name === now?.name;
  const closedSince = situation && situation.phase !== "closed" && (!same || now?.phase === "closed");
  if (same && !closedSince) return undefined;
  const named = "mission" in command ? command.mission : undefined;
  if (named !== undefined && (named !== situation?.id || !closedSince)) return undefined;
  // A mission that was cancelled leaves its number to the next.
  const played = closedSince && (same || situation.id < (now?.id ?? 0));
  if (played && CORRECTS.includes(command.type)) {
    const amendment = { ...command, mission: situation.id, reason: command.reason ?? LATE } as CommandInput;
    return {
      text: `${situation.name} has been closed since.`,
      offer: { label: `Add it to ${situation.name}`, commands: [amendment] },
    };
  }
  if (same) return undefined;
  const text = now ? `Another mission, ${now.name}, has been opened since.` : "Its mission has been cancelled since.";
  return command.type.startsWith("mission.") ? { text } : { text, offer: { label: "Send it", commands: [command] } };
}

/** What to ask before a waiting action is sent, if it would now do something else than its tap meant. */
export function questionAbout(action: Action, ageMs: number, now: MissionView | null): Question | undefined {
  const { command, situation, agreedAfterMs = 0 } = action;
  const anyway = (text: string, label: string): Question => ({ text, offer: { label, commands: [command] } });
  // The daemon refuses a pause that was meant for earlier play.
  if (command.type === "mission.pause") return undefined;
  const question = aboutAnotherMission(action, now);
  if (question) return question;

  if (command.type === "mission.end" && now?.end && situation?.phase !== "aftermath") {
    const text = `${now.name} has been ended since, at ${clockText(now.clock * 1000)}.`;
    const commands: CommandInput[] = [
      { type: "void", event: now.end, reason: "Another referee had ended it too" },
      { ...command, force: true },
    ];
    return now.sealed ? { text } : { text, offer: { label: "Use my End instead", commands } };
  }
  if (command.type === "mission.gap" && situation?.gapUnknown && now?.restart && now.restart.source !== "nobody")
    return anyway(`It has been put at ${clockText(now.restart.seconds * 1000)} since.`, "Use my answer instead");
  if (command.type === "mission.leave" && situation?.phase === "setup" && now?.phase !== "setup")
    return anyway("The mission has started since.", "Send it");
  if (DEALS.includes(command.type) && ageMs - agreedAfterMs > DEAL_WITHIN_MS)
    return anyway("It did not reach the Pi at the time, and the table may have moved on.", "Do it now");
  return undefined;
}
