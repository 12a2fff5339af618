import { logTable } from "../../rules/campaign-log/fold.ts";
import type { Answer } from "../../rules/command.ts";
import { COMMAND_TRAITS, type CommandType, isRuling } from "../../rules/command-traits.ts";
import type { Game, GameContext } from "../../rules/game.ts";
import { Refusal, refuse } from "../../rules/refusal.ts";
import type { Role } from "../../rules/roles.ts";
import { parseInput } from "../../rules/validation.ts";
import { COMMANDS } from "../commands/commands.ts";
import { commandContext } from "../commands/define.ts";
import { refreshCheckIns } from "../missions/check-ins.ts";
import { type Acting, contextFor } from "../missions/context.ts";
import type { Mission } from "../missions/mission.ts";
import type { Referee } from "../referee.ts";
import { hasRight, requireRight } from "../rights.ts";
import { commandsSent } from "../sent-commands.ts";
import { afterWrite } from "./after-write.ts";
import { missionMeant } from "./mission-meant.ts";

/** Who sends a command. */
export interface Actor {
  name: string;
  role: Role;
  /** A player's id. */
  player?: number;
}

/** The fields that mean the same in every command that has them. */
export interface CommonFields {
  type: CommandType;
  id?: string;
  reason?: string;
  agoMs?: number;
  force?: boolean;
  mission?: number;
  event?: string;
  events?: string[];
}

type Parsed = NonNullable<ReturnType<typeof COMMANDS.get>> & { fields: CommonFields };

/** Refuses what is no command, is not this actor's to send, or has a wrong field. */
export function parse(input: unknown, { role }: Actor): Parsed {
  const type = typeof input === "object" && input !== null && "type" in input ? input.type : undefined;
  if (typeof type !== "string") refuse("bad-command", 'A command is a JSON object with a "type".');
  const known = COMMANDS.get(type) ?? refuse("unknown-command", `There is no command "${type.slice(0, 64)}".`);
  requireRight(role, "command", type, "do that");
  const fields = parseInput(known.command.schema, input, "bad-command") as unknown as CommonFields;
  if (fields.force) requireRight(role, "power", "go ahead anyway");
  if ((fields.id ?? fields.reason ?? fields.agoMs ?? fields.mission) !== undefined)
    requireRight(role, "power", "give it an id, a reason, a time or a mission");
  return { ...known, fields };
}

const asRecorded = (fields: CommonFields): object =>
  COMMAND_TRAITS[fields.type].personal ? { type: fields.type } : fields;

/** The answer that a command got when it was first sent, if its id is known. Sent again, it does nothing. */
export function firstAnswer({ store }: Referee, fields: CommonFields, { role }: Actor): Answer | undefined {
  const first = fields.id === undefined ? undefined : commandsSent(store).find({ key: fields.id });
  if (!first) return undefined;
  // It may hold a secret roll, so it goes only to those who could have sent that command.
  requireRight(role, "command", first.type, "do that");
  const sorted = (sent: object): string =>
    JSON.stringify(Object.entries(JSON.parse(JSON.stringify({ ...sent, agoMs: undefined }))).sort());
  if (sorted(first.fields) === sorted(asRecorded(fields))) return first.answer;
  const warning = `Its id was used for another command, on ${first.date.slice(0, 10)}, so this one did nothing.`;
  return { ...first.answer, warnings: [...(first.answer.warnings ?? []), warning] };
}

/** Whether a command amends a closed mission, which takes a referee and a reason. */
function isAmendment(
  referee: Referee,
  { command, fields }: Parsed,
  mission: Mission | undefined,
  actor: Actor,
): boolean {
  const named = fields.mission !== undefined || (mission !== referee.mission && command.type === "held.accept");
  if (!named || mission?.phase !== "closed" || COMMAND_TRAITS[command.type].amends !== "correction") return false;
  requireRight(actor.role, "power", "amend a mission");
  if (!fields.reason) refuse("needs-reason", `${mission.name} is closed, so a change to it needs a reason.`);
  return true;
}

/** A refusal that can be forced says who may do so, which the command's own code does not know. */
function run({ command, fields }: Parsed, context: unknown, { role }: Actor): Answer {
  try {
    return (command.run(context as never, fields as never) ?? {}) as Answer;
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "needs-force") throw error;
    const wayOut = hasRight(role, "power", "go ahead anyway")
      ? "You can go ahead anyway."
      : "A referee can go ahead anyway.";
    return refuse(error.code, `${error.lead} ${wayOut}`, error.reasons);
  }
}

/**
 * Runs one command, inside the caller's transaction, `waitedMs` after it arrived. A `Refusal` leaves it to the caller to
 * roll back.
 */
export function execute(referee: Referee, input: unknown, actor: Actor, waitedMs = 0): Answer {
  const parsed = parse(input, actor);
  const { command, game, fields } = parsed;
  const first = firstAnswer(referee, fields, actor);
  if (first) return first;

  const { id: event, reason, agoMs } = fields;
  const tapped = agoMs === undefined ? undefined : referee.clock.before(agoMs + waitedMs);
  const { mission, late } = missionMeant(referee, fields, tapped);
  if (game && (late || fields.mission !== undefined) && mission?.game !== game)
    refuse("wrong-game", `${mission?.name} is not a mission of ${game.title}.`);
  if (mission?.phase === "closed" && !late && isRuling(command.type))
    requireRight(actor.role, "power", "amend a mission");
  const amending = isAmendment(referee, parsed, mission, actor);
  const acting: Acting = {
    author: actor.name,
    role: actor.role,
    player: actor.player,
    event,
    reason,
    amending,
    tapped,
    late,
  };
  const shared = commandContext(referee, mission, acting, game);
  const { context } = shared;
  const lastOwnEntry = (): number => logTable(referee.store).max("id", { mission: mission?.id ?? 0 });
  const [logged, since] = [lastOwnEntry(), logTable(referee.store).max("id")];
  const inconsistentBefore = new Set(inconsistenciesOf(referee, mission, fields));
  const result = run(
    { ...parsed, fields: late ? { ...fields, mission: mission?.id } : fields },
    game ? context : shared,
    actor,
  );
  // Cards and adjustments change the results too, though they are not in the journal.
  if (mission?.timeline.clock.end && lastOwnEntry() !== logged) mission.needsSettling();

  redate(referee);
  const settled = afterWrite(referee, actor.name);
  const inconsistent = inconsistenciesOf(referee, mission, fields).filter((one) => !inconsistentBefore.has(one));
  const { warnings: followed = [], offers = [] } = followUp(
    referee,
    game ?? mission?.game,
    context,
    command.type,
    since,
  );
  const warnings = [...new Set([...(result.warnings ?? []), ...settled, ...inconsistent, ...followed])];
  const answer = {
    ...result,
    warnings: warnings.length > 0 ? warnings : undefined,
    ...(offers.length > 0 && { offers }),
  };
  const row = { key: fields.id, mission: fields.mission ?? referee.mission?.id, type: command.type, answer };
  const sent = { author: actor.name, date: context.date, arrived: referee.host.monotonic() };
  commandsSent(referee.store).add({ ...row, ...sent, fields: asRecorded(fields) });
  return hasRight(actor.role, "power", "read the answer") ? answer : {};
}

/** What follows from the entries that a command has written to the campaign's log, which are those after `since`. */
function followUp(
  referee: Referee,
  game: Game | undefined,
  context: GameContext,
  type: CommandType,
  since: number,
): Answer {
  if (logTable(referee.store).max("id") === since) return {};
  const { warnings = [], offers } = game?.campaign?.afterCommand?.(context, since) ?? {};
  // A card or a correction may change the sheet of somebody who has checked in to the next mission.
  const [{ luck, amends }, { mission: next }] = [COMMAND_TRAITS[type], referee];
  const unfit = (luck || amends) && next?.phase === "setup" ? refreshCheckIns(referee, next) : [];
  return { warnings: [...warnings, ...unfit, ...afterWrite(referee, context.author)], offers };
}

/** What no longer fits in a mission. A command's answer names those of them that it has brought about. */
function inconsistenciesOf(referee: Referee, mission: Mission | undefined, { type }: CommonFields): string[] {
  if (mission?.timeline.clock.end)
    return mission.game.campaign?.inconsistencies?.(contextFor(referee, mission.game, mission)) ?? [];
  return (COMMAND_TRAITS[type].amends && mission ? mission.participants : []).flatMap(({ name }) => {
    const helmet = mission?.helmetNeededBack(name);
    return helmet ? `${name} is in play, but has handed in helmet ${helmet} and needs it back.` : [];
  });
}

const WORTH_REDATING_MS = 5 * 60_000;

/** A mission that began by the Pi's wrong clock gets its true date as soon as a referee's phone has told it. */
function redate(referee: Referee): void {
  const { mission, calendar, clock } = referee;
  const start = mission?.timeline.clock.start;
  if (!start || !calendar.toldByPhone || clock.outage?.source === "nobody" || mission.row.dated) return;
  // The close itself is the last chance. After it, the report's date stands.
  const { closed } = mission.timeline.clock;
  if (closed && (closed.id !== referee.lastEntry || !mission.unsettled)) return;
  const date = calendar.date(clock.now() - start.time);
  const wrong = Math.abs(Date.parse(`${date}Z`) - Date.parse(`${mission.date}Z`)) > WORTH_REDATING_MS;
  referee.missions.update(mission, { dated: true, ...(wrong ? { date } : {}) });
  if (wrong) mission.needsSettling();
}
