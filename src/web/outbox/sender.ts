// Any tab may send any action. Plain HTTP has no Web Locks, so two may send the same one, which its id makes harmless.
import type { Answer } from "../../rules/command.ts";
import { type Failure, request } from "../shell/api.ts";
import { isInTouch } from "../shell/connection.ts";
import { may, mission } from "../shell/live.ts";
import type { Action } from "./action.ts";
import { questionAbout } from "./questions.ts";
import { ageOf, followTimeOfDay, refresh, update, waiting } from "./store.ts";

const CHECK_MS = 250;
const RETRY_MS = 2000;
/** The most that the daemon takes. */
const MAX_AGO_MS = 30 * 86_400_000;
/** Each has a line of its own. Safety cannot wait, and other actions may be waiting for the gap. */
const URGENT = ["mission.pause", "mission.gap"];

const inFlight = new Set<string>();

async function outcomeOf(action: Action): Promise<Partial<Action>> {
  const { id, command } = action;
  const question = questionAbout(action, ageOf(action), mission.value);
  // If only its answer was lost, the action may itself be what has changed things.
  if (question && !(await request<{ done: boolean }>(`/api/commands/${id}`)).done) return { question };
  const body = { ...command, id, agoMs: Math.min(ageOf(action), MAX_AGO_MS) };
  return { answer: await request<Answer>("/api/commands", { body }) };
}

function outcomeOfFailure(
  action: Action,
  { passing, code, message, reasons }: Failure,
  ahead: boolean,
): Partial<Action> {
  if (passing) return { delay: message };
  if (ahead) return { inTurn: true, touched: undefined };
  if (code !== "needs-force" || !may("referee")) return { refusal: { code, message, reasons } };
  const forced = { ...action.command, force: true } as Action["command"];
  return {
    question: { text: message, reasons, offer: { label: action.force ?? "Go ahead anyway", commands: [forced] } },
  };
}

async function attempt(action: Action, ahead: boolean): Promise<void> {
  inFlight.add(action.id);
  update(action, { touched: Date.now() });
  const outcome = await outcomeOf(action).catch((failure: Failure) => outcomeOfFailure(action, failure, ahead));
  inFlight.delete(action.id);
  update(action, { ...(outcome.delay ? {} : { touched: Date.now() }), delay: undefined, ...outcome });
  sendNext();
}

/** Sends the oldest waiting action, and the oldest of each urgent kind. */
export function sendNext(): void {
  refresh();
  const all = waiting.peek();
  const urgent = URGENT.map((type) => all.find(({ command, inTurn }) => command.type === type && !inTurn));
  for (const action of new Set([...urgent, all[0]])) {
    if (!action || inFlight.has(action.id) || Math.abs(Date.now() - (action.touched ?? 0)) < RETRY_MS) continue;
    // Only a live state shows whether an action still means what it did, which a pause always does.
    if (isInTouch() || action.command.type === "mission.pause") void attempt(action, action !== all[0]);
  }
}

export function keepSending(): void {
  setInterval(() => {
    followTimeOfDay();
    sendNext();
  }, CHECK_MS);
}
