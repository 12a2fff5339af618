import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DAZE_TURNS, type Shape, SLUMP_TURNS, TURN_SECONDS } from "../../rules/laffs/checks.ts";
import { counted } from "../../rules/words.ts";
import { steadyNow } from "../outbox/steady-clock.ts";
import { Button } from "../parts/button.tsx";
import { Select } from "../parts/field.tsx";
import { send } from "../shell/commands.tsx";
import { mission, state } from "../shell/live.ts";
import { diceFor, oneFor } from "./dice.tsx";

const WOUND_TURNS = 2;
const LENGTHS = [1, 2, 3, 4, 6, 12, 24, 60];

function isInMission(name: string): boolean {
  const { ruleset, phase, participants = [] } = mission.value ?? {};
  const underWay = ruleset === "laffs" && (phase === "running" || phase === "paused");
  return underWay && participants.some((one) => one.name === name && !one.withdrawn);
}

/** Dazes, slumps, wounds and revives by hand. The table counts in turns, and a mission in seconds. */
export function Conditions(props: { name: string; status: string; onDone(): void }): JSX.Element {
  const { name: character, onDone } = props;
  const [length, setLength] = useState("usual");
  const timed = isInMission(character);

  function lasting(status: Shape["status"]): { turns?: number; seconds?: number } {
    if (length !== "usual") return length === "open" ? {} : { turns: Number(length) };
    const { dazeSeconds, slumpSeconds } = state.value.laffs.rules;
    if (status === "dazed") return timed ? { seconds: dazeSeconds } : { turns: DAZE_TURNS };
    if (status === "slumped") return timed ? { seconds: slumpSeconds } : { turns: SLUMP_TURNS };
    return { turns: WOUND_TURNS };
  }

  const rule = (status: Shape["status"]) => async (): Promise<void> => {
    const since = steadyNow();
    const stumbles = timed && (status === "dazed" || status === "wounded");
    const dice = stumbles ? await diceFor(oneFor("the stumble")) : {};
    const command = { type: "laffs.condition", character, status, ...lasting(status), ...dice } as const;
    if (dice && (await send(command, { label: `${character} is ${status}`, quiet: !timed, since }))) onDone();
  };

  return (
    <div class="stack">
      <Select
        label="By hand, for how long?"
        value={length}
        onChange={setLength}
        options={[
          { value: "usual", label: "The usual time" },
          ...LENGTHS.map((turns) => ({
            value: `${turns}`,
            label: timed ? `${turns * TURN_SECONDS} seconds` : counted(turns, "turn"),
          })),
          { value: "open", label: "Until the BOSS says" },
        ]}
      />
      <div class="two-up">
        <Button icon="star" onClick={rule("dazed")}>
          Daze
        </Button>
        <Button icon="sleep" onClick={rule("slumped")}>
          Slump
        </Button>
        <Button icon="cross" onClick={rule("wounded")}>
          Wound
        </Button>
        <Button icon="check" disabled={props.status === "up"} onClick={rule("up")}>
          Up again
        </Button>
      </div>
    </div>
  );
}
