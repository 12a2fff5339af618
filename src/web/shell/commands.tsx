import type { CommandAnswer, CommandInput } from "../../referee/commands/commands.ts";
import type { Answer } from "../../rules/command.ts";
import { clockText } from "../../rules/words.ts";
import { ask } from "../parts/dialog.tsx";
import { Reasons } from "../parts/page.tsx";
import { type Failure, request } from "./api.ts";
import { wasOutOfSync } from "./clock.ts";
import { may, mission } from "./live.ts";
import { moveOn, notify } from "./notices.tsx";

export interface SendOptions {
  /** The action in a few words, such as "Hit on Mara". It is shown when it is confirmed, and when it fails. */
  label: string;
  /** The screen itself shows that it worked. */
  quiet?: boolean;
  /** What the notice says if it is held for a referee, where "Held" before the label would mislead. */
  held?: string;
  /** Warnings that a preview has shown already, which the notice need not repeat. */
  previewed?: string[];
  /** The words on the button that overrides a refusal which may be forced. */
  force?: string;
  /** Gives the command that takes it back, which is offered for a few seconds. */
  undo?(answer: Answer): CommandInput;
}

/** One tap. Its command keeps its id and its `at` through every retry, so it counts once and at the right time. */
interface Action extends SendOptions {
  command: CommandInput & { id: string };
  mission?: number;
  /** The time of day of the tap. */
  tapped: number;
}

const UNSENT = "unsent ";
const SLOW_MS = 600;

// `crypto.randomUUID` needs a secure context, which plain HTTP is not.
const newId = (): string => `tap-${crypto.getRandomValues(new Uint32Array(3)).join("-")}`;

/** Gives the answer once the command is on disk, or nothing if it was refused or given up. It never throws. */
export function send<const Command extends CommandInput>(
  command: Command,
  options: SendOptions,
): Promise<CommandAnswer<Command["type"]> | undefined> {
  moveOn();
  const action = {
    ...options,
    command: { ...command, id: newId() },
    mission: mission.value?.id,
    tapped: Date.now(),
  } as Action;
  return deliver(action) as Promise<CommandAnswer<Command["type"]> | undefined>;
}

async function deliver(action: Action): Promise<Answer | undefined> {
  const { command, label } = action;
  // Saved first, because a locked phone may discard the page before the answer arrives.
  localStorage.setItem(UNSENT + command.id, JSON.stringify(action));
  let stopSaying: (() => void) | undefined;
  const slow = setTimeout(() => {
    stopSaying = notify({ tone: "sending", text: `Sending: ${label}` });
  }, SLOW_MS);
  const outcome = await request<Answer>("/api/commands", { body: command }).then(
    (answer) => ({ answer }),
    (failure: Failure) => ({ failure }),
  );
  clearTimeout(slow);
  stopSaying?.();
  if ("failure" in outcome && outcome.failure.passing) return offerRetry(action, outcome.failure.message);
  localStorage.removeItem(UNSENT + command.id);
  if ("answer" in outcome) return announce(action, outcome.answer);
  if (outcome.failure.code === "needs-force" && may("referee")) return offerForce(action, outcome.failure);
  return void showFailure(outcome.failure);
}

const outOfSyncWarning = (at: number): string =>
  `It is on the record at ${clockText(at * 1000)}. The clock stopped while this device was out of reach, so if you tapped after that, the true time is earlier.`;

function announce({ command, label, held, previewed, quiet, undo, tapped }: Action, answer: Answer): Answer {
  const warnings = (answer.warnings ?? []).filter((warning) => answer.held || !previewed?.includes(warning));
  const reasons = [
    ...("force" in command && command.force ? [] : warnings),
    ...("at" in command && command.at !== undefined && wasOutOfSync(tapped) ? [outOfSyncWarning(command.at)] : []),
  ];
  if (quiet && !reasons.length) return answer;
  const takeBack = (opposite: CommandInput): void => {
    dismiss();
    void send(opposite, { label: `Undone: ${label}` });
  };
  // What is held has changed nothing, so it is dismissed rather than undone.
  const dismissal = { type: "held.dismiss", event: answer.event ?? "", reason: "Undone at once" } as const;
  const reverse = answer.held ? undo && may("referee") && dismissal : undo?.(answer);
  const choices = reverse
    ? [
        { label: "Undo", run: () => takeBack(reverse) },
        ...(reasons.length ? [{ label: "Keep it", run: () => dismiss() }] : []),
      ]
    : undefined;
  const text = answer.held ? (held ?? `Held: ${label}`) : answer.unchanged ? "Nothing has changed" : label;
  const dismiss: () => void = notify({ tone: reasons.length ? "warning" : "done", text, reasons, choices });
  return answer;
}

function offerRetry(action: Action, why: string): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const giveUp = (): void => {
      dismiss();
      localStorage.removeItem(UNSENT + action.command.id);
      resolve(undefined);
    };
    const retry = (): void => {
      if (action.mission === undefined || action.mission === mission.value?.id) {
        dismiss();
        resolve(deliver(action));
        return;
      }
      giveUp();
      notify({ tone: "failed", text: `Not sent again: ${action.label}. Another mission has been opened since.` });
    };
    const dismiss = notify({
      tone: "failed",
      text: `Not confirmed: ${action.label}. ${why}`,
      choices: [
        { label: "Try again", run: retry },
        { label: "Give up", run: giveUp },
      ],
    });
  });
}

async function offerForce(action: Action, { message, reasons }: Failure): Promise<Answer | undefined> {
  const agreed = await ask({
    title: "Not ready yet",
    body: (
      <>
        <p>{message}</p>
        <Reasons reasons={reasons} />
      </>
    ),
    action: action.force ?? "Go ahead anyway",
    danger: true,
  });
  return agreed ? deliver({ ...action, command: { ...action.command, force: true } as Action["command"] }) : undefined;
}

/** Offers again whatever an earlier page on this device left unconfirmed. */
export function recallUnsent(): void {
  for (const key of Object.keys(localStorage).filter((one) => one.startsWith(UNSENT))) {
    void offerRetry(JSON.parse(localStorage.getItem(key) as string), "The page closed before the Pi answered.");
  }
}

function showFailure({ message, reasons }: Failure): void {
  notify({ tone: "failed", text: message, reasons });
}

/** For requests other than commands: shows the failure, or `done` on success. It never throws. */
export async function attempt<Result>(work: Promise<Result>, done?: string): Promise<Result | undefined> {
  moveOn();
  try {
    const result = await work;
    if (done) notify({ tone: "done", text: done });
    return result;
  } catch (failure) {
    return void showFailure(failure as Failure);
  }
}

/** The usual `undo`. */
export function voiding({ event = "" }: Answer): CommandInput {
  return { type: "void", event, reason: "Undone at once" };
}
