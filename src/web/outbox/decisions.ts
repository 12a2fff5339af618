import { batch } from "@preact/signals";
import { mission } from "../shell/live.ts";
import type { Notice } from "../shell/notices.tsx";
import { type Action, situationOf } from "./action.ts";
import { sendNext } from "./sender.ts";
import { ageOf, newId, put, remove } from "./store.ts";

/** Sends what a question offers, in the action's place and as of its tap. */
export function agree(action: Action): void {
  const { question, touched: _touched, ...rest } = action;
  const commands = question?.offer?.commands ?? [];
  const agreed = { ...rest, situation: situationOf(mission.value), agreedAfterMs: ageOf(action) };
  batch(() => {
    for (const [index, command] of commands.entries()) {
      const before = commands.length - 1 - index;
      const step = before > 0 ? { id: newId(), quiet: true, place: action.place - before / commands.length } : {};
      put({ ...agreed, command, ...step });
    }
  });
  sendNext();
}

/** What an action that was refused or has a question says, and what can be done about it. */
export function noticeOf(action: Action): Notice {
  const { label, question, refusal } = action;
  const drop = (): void => remove(action);
  const offer = question?.offer;
  return {
    tone: offer ? "warning" : "failed",
    text: `Not done: ${label}. ${question?.text ?? refusal?.message}`,
    reasons: (question ?? refusal)?.reasons,
    choices: offer
      ? [
          { label: offer.label, run: () => agree(action) },
          { label: "Drop it", run: drop },
        ]
      : [{ label: "Seen", run: drop }],
  };
}
