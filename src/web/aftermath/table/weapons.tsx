import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { itemName } from "../../../rules/aftermath/catalogue.ts";
import type { TableView } from "../../../rules/aftermath/views.ts";
import { listed } from "../../../rules/words.ts";
import { Button } from "../../parts/button.tsx";
import { ask } from "../../parts/dialog.tsx";
import { Callout, Section } from "../../parts/page.tsx";
import { Badge } from "../../parts/status.tsx";
import { send } from "../../shell/commands.tsx";
import { may, state } from "../../shell/live.ts";

type Armed = TableView["weapons"][number];

function WeaponRow({ armed, weapon }: { armed: Armed; weapon: Armed["carried"][number] }): JSX.Element {
  const { catalogue, table } = state.value.aftermath;
  const { character, carried, declared, unclear } = armed;
  const { item, gear, fired } = weapon;
  const name = itemName(catalogue, item);
  // Two marshals may each have said it. Of two weapons alike, each word stands for one.
  const words = declared.filter((word) => (word.weapon ?? item) === item);
  const own = carried.filter((one) => one.item === item).length > 1 ? words.slice(-1) : words;

  const confirm = (): Promise<unknown> =>
    send({ type: "shot", character, weapon: item }, { label: `${character} fired the ${name}`, quiet: true });
  async function takeBack(): Promise<void> {
    const checked = table.draws.some((draw) => draw.gear === gear && draw.kind !== "repair" && !draw.struck);
    const after = checked
      ? "The cards already drawn for it stand until you take them back too."
      : "Its two checks lapse.";
    const body = `${character} did not fire the ${name}. ${after}`;
    if (!(await ask({ title: "Not fired after all?", body, action: "Not fired" }))) return;
    for (const { event } of own)
      await send({ type: "void", event }, { label: `${character} did not fire the ${name}` });
  }

  return (
    <li class="item">
      <span class="grow">
        <strong>{character}</strong>
        <small>
          {name}
          {fired && own.length > 0 && !may("referee") && ". A referee can take this back."}
        </small>
      </span>
      {fired && (
        <Badge tone="info" icon="target">
          Fired
        </Badge>
      )}
      {fired && own.length > 0 && may("referee") && (
        <Button icon="undo" label={`${character} did not fire the ${name}`} onClick={takeBack} />
      )}
      {!fired && (
        <Button
          kind={unclear ? "primary" : undefined}
          label={`Mark as fired: ${character}'s ${name}`}
          onClick={confirm}
        >
          Mark as fired
        </Button>
      )}
    </li>
  );
}

export function Weapons(): JSX.Element | null {
  const { weapons, draws } = state.value.aftermath.table;
  const [begun] = useState(draws.some(({ kind }) => kind !== "skill"));
  const all = weapons.flatMap(({ carried }) => carried);
  const unclear = weapons.filter((armed) => armed.unclear).map(({ character }) => character);
  // Sorted once, so that no row moves under a thumb.
  const [toAsk] = useState(
    weapons.filter(({ carried }) => carried.some(({ fired }) => !fired)).map((one) => one.character),
  );
  const rowsOf = (asked: boolean): JSX.Element[] =>
    weapons
      .filter(({ character }) => toAsk.includes(character) === asked)
      .flatMap((armed) => armed.carried.map((weapon) => <WeaponRow key={weapon.gear} armed={armed} weapon={weapon} />));
  const [asked, settled] = [rowsOf(true), rowsOf(false)];
  if (all.length === 0) return null;
  return (
    <Section title="Weapons fired" count={`${all.filter(({ fired }) => fired).length} of ${all.length}`}>
      {unclear.length > 0 && <Callout tone="warning">Ask which weapon was fired by {listed(unclear)}.</Callout>}
      <div>
        {asked.length > 0 && (
          <details open={!begun || unclear.length > 0}>
            <summary>Ask these players: a miss leaves no trace</summary>
            <ul class="list">{asked}</ul>
          </details>
        )}
        {settled.length > 0 && (
          <details>
            <summary>Known to be fired ({settled.length})</summary>
            <ul class="list">{settled}</ul>
          </details>
        )}
      </div>
    </Section>
  );
}
