import type { Answer, Role } from "../../rules/command.ts";
import { complaints } from "../../rules/fields.ts";
import { GAMES } from "../../rules/games.ts";
import { refuse } from "../../rules/refusal.ts";
import { COMMANDS } from "../commands/commands.ts";
import { settle } from "../missions/results.ts";
import type { Referee } from "../referee.ts";

/** Who sends a command. */
export interface Actor {
  name: string;
  role: Role;
}

interface CommandRow {
  id: number;
  /** The `id` that its sender gave it. */
  key?: string;
  mission?: number;
  type: string;
  fields: object;
  answer: Answer;
  author: string;
  date: string;
}

export type KnownCommand = NonNullable<ReturnType<typeof COMMANDS.get>>;

export function commandFor(input: unknown, actor: Actor): KnownCommand {
  const type = typeof input === "object" && input !== null && "type" in input ? input.type : undefined;
  if (typeof type !== "string") refuse("bad-command", 'A command is a JSON object with a "type".');
  const known = COMMANDS.get(type) ?? refuse("unknown-command", `There is no command "${type.slice(0, 64)}".`);
  if (actor.role !== "referee" && actor.role !== known.command.role)
    refuse("forbidden", `Only a ${known.command.role} may send ${type}.`);
  return known;
}

export function wasSent({ store }: Referee, id: string): boolean {
  return store.table<CommandRow>("commands").find({ key: id }) !== undefined;
}

/** Runs one command, inside the caller's transaction. A `Refusal` leaves it to the caller to roll back. */
export function execute(referee: Referee, input: unknown, actor: Actor): Answer {
  const { command, game } = commandFor(input, actor);
  const parsed = command.schema.safeParse(input);
  if (!parsed.success)
    refuse(
      "bad-command",
      `${command.type} is not right:`,
      complaints(parsed.error)
        .slice(0, 20)
        .map((one) => `${one}.`),
    );
  const fields = parsed.data as { id?: string; reason?: string; force?: boolean };
  if (fields.force && actor.role !== "referee") refuse("forbidden", "Only a referee may force it.");

  const log = referee.store.table<CommandRow>("commands");
  const first = fields.id === undefined ? undefined : log.find({ key: fields.id });
  if (first) {
    // The first answer may hold a secret roll, so it goes only to those who could have sent that command.
    commandFor(first, actor);
    if (JSON.stringify(first.fields) === JSON.stringify(fields)) return first.answer;
    const warning = `The id "${fields.id}" was used for another command (${first.type}, ${first.date}), so this one did nothing.`;
    return { ...first.answer, warnings: [...(first.answer.warnings ?? []), warning] };
  }

  const context = referee.context(game ?? referee.mission?.game ?? GAMES[0], {
    author: actor.name,
    event: fields.id,
    text: fields.reason,
  });
  const result = (command.run((game ? context : { referee, context }) as never, parsed.data) ?? {}) as Answer;
  redate(referee);
  const warnings = [...(result.warnings ?? []), ...settle(referee, actor.name)];
  const answer = { ...result, warnings: warnings.length > 0 ? warnings : undefined };
  log.add({
    key: fields.id,
    mission: referee.mission?.id,
    type: command.type,
    fields,
    answer,
    author: actor.name,
    date: context.date,
  });
  return answer;
}

const WORTH_REDATING_MS = 5 * 60_000;

/** A mission that began by the Pi's wrong clock gets its true date as soon as a referee's phone has told it. */
function redate(referee: Referee): void {
  const { mission, calendar, clock } = referee;
  const start = mission?.timeline.clock.start;
  if (!start || !calendar.toldByPhone || clock.outage || mission.row.dated) return;
  const date = calendar.date(clock.now() - start.time);
  const wrong = Math.abs(Date.parse(`${date}Z`) - Date.parse(`${mission.row.date}Z`)) > WORTH_REDATING_MS;
  if (mission.phase !== "closed" || mission.unsettled)
    referee.updateMission({ dated: true, ...(wrong ? { date } : {}) });
}
