import type { CommandInput } from "../../referee/commands/commands.ts";
import type { ParticipantView } from "../../referee/views/mission.ts";
import { ask } from "../parts/dialog.tsx";
import { send } from "../shell/commands.tsx";
import { may } from "../shell/live.ts";

/** Only a referee may void. A marshal sends the player out again, which leaves them just as missing. */
function takingBack({ name, helmet }: ParticipantView, event = ""): CommandInput {
  const reason = "Not back after all";
  return may("referee") ? { type: "void", event, reason } : { type: "helmet.swap", character: name, helmet, reason };
}

export function arrive(participant: ParticipantView): Promise<unknown> {
  const { name, helmet } = participant;
  return send(
    { type: "camp.arrive", character: name },
    {
      label: `${name} is back${helmet ? `. Take helmet ${helmet}` : ""}`,
      held: `${name} is not checked in at camp yet`,
      undo: ({ event }) => takingBack(participant, event),
    },
  );
}

export async function unarrive(participant: ParticipantView): Promise<void> {
  const { name, back } = participant;
  if (
    await ask({ title: `${name} is not back?`, body: "They will count as still out in the field.", action: "Not back" })
  )
    await send(takingBack(participant, back), { label: `${name} is still out` });
}
