import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ArmedView, WeaponView } from "../../../rules/aftermath/weapon-views.ts";
import { counted } from "../../../rules/words.ts";
import { Button } from "../../parts/button.tsx";
import { ask } from "../../parts/dialog.tsx";
import { Section } from "../../parts/page.tsx";
import { send } from "../../shell/commands.tsx";
import { state } from "../../shell/live.ts";
import { answerCommand, answerLabel, UnclearWarning, WeaponList } from "./weapon-list.tsx";

async function answer(character: string, weapon: WeaponView, fired: boolean): Promise<void> {
  const { draws } = state.value.aftermath.table;
  const checked = draws.some(({ gear, kind, struck }) => gear === weapon.gear && kind !== "repair" && !struck);
  const label = answerLabel(character, weapon, fired);
  if (checked && !fired) {
    const body = `${label}. The cards already drawn for it stand until a referee takes them back.`;
    if (!(await ask({ title: "Not fired after all?", body, action: "Not fired" }))) return;
  }
  await send(answerCommand(character, weapon, fired), { label, quiet: true });
}

const othersFired = (): Promise<unknown> =>
  send({ type: "weapons.others-fired" }, { label: "Everyone else fired", quiet: true });

export function Weapons(): JSX.Element | null {
  const { weapons } = state.value.aftermath.table;
  const all = weapons.flatMap(({ carried }) => carried);
  const unanswered = all.filter((weapon) => weapon.unanswered).length;
  // Whoever has been asked about stays in that list, so that no row moves under a thumb.
  const [asked] = useState(new Set<string>());
  for (const { character, carried } of weapons) if (carried.some((one) => one.unanswered)) asked.add(character);
  const isAsked = ({ character }: ArmedView): boolean => asked.has(character);
  const [toAsk, known] = [weapons.filter(isAsked), weapons.filter((one) => !isAsked(one))];
  if (all.length === 0) return null;
  return (
    <Section title="Weapons fired" count={unanswered > 0 ? `${unanswered} to ask` : "all answered"}>
      {toAsk.length > 0 && (
        <>
          <p class="muted">A miss leaves no trace. Ask who fired.</p>
          <WeaponList armed={toAsk} onAnswer={answer} />
          <UnclearWarning armed={weapons} />
          <Button big kind="primary" icon="target" disabled={unanswered === 0} onClick={othersFired}>
            Everyone else fired
          </Button>
        </>
      )}
      {known.length > 0 && (
        <details>
          <summary>Already known: {counted(known.flatMap(({ carried }) => carried).length, "weapon")}</summary>
          <WeaponList armed={known} onAnswer={answer} />
        </details>
      )}
    </Section>
  );
}
