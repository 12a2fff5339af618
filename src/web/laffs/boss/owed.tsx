import type { JSX } from "preact";
import type { OwedRoll } from "../../../rules/laffs/owed.ts";
import { counted } from "../../../rules/words.ts";
import { Button } from "../../parts/button.tsx";
import { send } from "../../shell/commands.tsx";
import { useQuery } from "../../shell/query.ts";
import { misfire, stumble } from "./rolling.ts";

/** The rolls that attacks have called for. Only the newest of each kind has a row, to leave room for the cast. */
export function Owed(): JSX.Element {
  const owed = useQuery<OwedRoll[]>("/api/games/laffs/owed").data ?? [];
  return (
    <>
      {(["stumble", "misfire"] as const).map((kind) => {
        const [newest, ...older] = owed.filter((one) => one.kind === kind);
        return newest && <Row key={kind} {...newest} more={older.length} />;
      })}
    </>
  );
}

function Row({ kind, character, times, secret, more }: OwedRoll & { more: number }): JSX.Element {
  const roll = (): Promise<boolean> =>
    kind === "stumble" ? stumble(character, secret) : misfire(character, times, secret);
  const waive = (): Promise<unknown> =>
    send(
      { type: "laffs.misfire", character, times, secret, waive: true },
      { label: `${character} is let off`, quiet: true },
    );
  return (
    <div class="item owed">
      <span class="grow">
        {character}
        {more > 0 && <small>then {more} more</small>}
      </span>
      <Button onClick={roll}>Roll {times === 1 ? `the ${kind}` : counted(times, kind)}</Button>
      {kind === "misfire" && <Button icon="close" label={`Let ${character} off`} onClick={waive} />}
    </div>
  );
}
