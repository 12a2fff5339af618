import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RollView } from "../../../rules/laffs/log.ts";
import { listed } from "../../../rules/words.ts";
import { Button } from "../../parts/button.tsx";
import { openDialog } from "../../parts/dialog.tsx";
import { send } from "../../shell/commands.tsx";
import { state } from "../../shell/live.ts";
import { Line } from "./lines.tsx";
import { Order } from "./order.tsx";
import { Owed } from "./owed.tsx";

/** Whose turn it is and the latest roll, which stay in sight however long the cast is. */
export function Spotlight({ latest }: { latest?: RollView }): JSX.Element {
  const { lineup, turn, acting } = state.value.laffs.scene;
  const [skipped, setSkipped] = useState<string[]>([]);
  async function passTurn(back?: true): Promise<void> {
    const answer = await send(
      { type: "laffs.turn", back },
      { label: back ? "Back a turn" : "The next turn", quiet: true },
    );
    setSkipped(answer?.skipped ?? []);
  }
  function chooseOrder(): void {
    setSkipped([]);
    openDialog((close) => <Order onClose={close} />);
  }
  return (
    <section class="spotlight list" aria-label="Now">
      <div class="item">
        {lineup.length > 0 ? (
          <>
            <span class="grow" aria-live="polite">
              <small>
                Turn {turn}
                {skipped.length > 0 && `, skipping ${listed(skipped)}`}
              </small>
              <strong>{acting ?? "Nobody can act"}</strong>
            </span>
            <Button icon="swap" label="Turn order" onClick={chooseOrder} />
            <Button icon="back" label="Back a turn" onClick={() => passTurn(true)} />
            <Button kind="primary" onClick={() => passTurn()}>
              Next
            </Button>
          </>
        ) : (
          <>
            <span class="grow muted">No scene yet.</span>
            <Button kind="primary" icon="play" onClick={chooseOrder}>
              Start a scene
            </Button>
          </>
        )}
      </div>
      <div aria-live="polite">{latest && <Line key={`${latest.id} ${latest.text}`} line={latest} inSight />}</div>
      <Owed />
    </section>
  );
}
