import type { JSX } from "preact";
import type { WeaponView } from "../../../rules/aftermath/weapon-views.ts";
import { listed } from "../../../rules/words.ts";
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

/** It names those whom it answers for, since each weapon that was fired risks two cards. */
export function OthersFired(): JSX.Element {
  const names = state.value.aftermath.table.weapons
    .filter(({ carried }) => carried.some(({ unanswered }) => unanswered))
    .map(({ character }) => character);
  async function answerAll(): Promise<void> {
    const body = `This says that ${listed(names)} fired every weapon that has no answer yet. For anybody who did not, say No on their page first.`;
    if (await ask({ title: "Everyone else fired?", body, action: "They all fired" }))
      await send({ type: "weapons.others-fired" }, { label: "Everyone else fired", quiet: true });
  }
  return (
    <Button icon="target" disabled={names.length === 0} onClick={answerAll}>
      Everyone else fired
    </Button>
  );
}

export function Weapons({ character }: { character: string }): JSX.Element | null {
  const armed = state.value.aftermath.table.weapons.filter((one) => one.character === character);
  if (armed.length === 0) return null;
  return (
    <Section title="Weapons fired">
      <WeaponList armed={armed} onAnswer={answer} unnamed />
      <UnclearWarning armed={armed} />
    </Section>
  );
}
