import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Rank } from "../../../rules/aftermath/cards.ts";
import { itemName } from "../../../rules/aftermath/catalogue.ts";
import { check, type Outcome } from "../../../rules/aftermath/outcomes.ts";
import type { TableView } from "../../../rules/aftermath/views.ts";
import { capitalised, counted } from "../../../rules/words.ts";
import { Button } from "../../parts/button.tsx";
import { ask, Dialog, openDialog } from "../../parts/dialog.tsx";
import { Callout, Section } from "../../parts/page.tsx";
import { byName } from "../../parts/people.ts";
import { send } from "../../shell/commands.tsx";
import { state } from "../../shell/live.ts";
import { Hand } from "./cards.tsx";
import { DeckSwitch, realCards } from "./deck.tsx";
import { DrawDialog } from "./draw-dialog.tsx";
import { DrawList } from "./draws.tsx";

type Owed = TableView["checks"][number];

const isSame = (one: { kind: string; gear?: number }, other: Owed): boolean =>
  one.kind === other.kind && one.gear === other.gear;

/** One after another, finishing with the player who is at the table before it calls the next. */
function CheckDialog({ first, onClose }: { first: Owed; onClose(): void }): JSX.Element {
  const { catalogue, rules, table } = state.value.aftermath;
  const [current, setCurrent] = useState(first);
  const { character, kind, item, gear, rule, failsOn } = current;
  const others = table.checks.filter((one) => !isSame(one, current));
  const following = others.find((one) => one.character === character) ?? others[0];
  const owed = others.length < table.checks.length;
  const outcomeOf = (card: Rank): Outcome<unknown> => check(kind, failsOn, { condition: "ok" }, card, rules);
  return (
    <DrawDialog
      key={`${kind} ${gear}`}
      title={`${character}: ${kind} check`}
      attempt={owed ? { command: { type: "check", character, kind, item, gear }, count: 1, outcomeOf } : undefined}
      settledBy={(draw) => isSame(draw, current)}
      next={following && { label: `Next check: ${following.character}`, go: () => setCurrent(following) }}
      onClose={onClose}
      direct
    >
      <p class="centred">
        <strong>{itemName(catalogue, item)}</strong>
        <small>{capitalised(rule)}</small>
      </p>
      {!owed && <Callout tone="info">This check is no longer owed.</Callout>}
      {owed && !realCards.value && <Hand cards={[]} hidden={1} size="large" />}
    </DrawDialog>
  );
}

const begin = (first: Owed): void => openDialog((close) => <CheckDialog first={first} onClose={close} />);

async function drawAll(count: number): Promise<void> {
  const body = `The Pi deals a card for each of the ${counted(count, "check")}. A card that is dealt stands.`;
  if (!(await ask({ title: "Draw every check?", body, action: "Draw them all" }))) return;
  const answer = await send({ type: "checks.draw" }, { label: "Draw every check", quiet: true, force: "Draw anyway" });
  if (!answer) return;
  const failed = answer.draws.filter(({ tone }) => tone === "bad");
  openDialog((close) => (
    <Dialog
      title={`${counted(answer.draws.length, "check")} drawn`}
      action="Done"
      others={false}
      onSubmit={close}
      onClose={close}
    >
      <p>{answer.draws.length > 0 ? `${failed.length || "None"} failed.` : "Another marshal drew them first."}</p>
      <DrawList draws={[...new Set([...failed, ...answer.draws])]} />
    </Dialog>
  ));
}

export function Checks(): JSX.Element {
  const { catalogue, table } = state.value.aftermath;
  const { checks } = table;
  const firsts = checks
    .filter((one) => checks.find(({ character }) => character === one.character) === one)
    .sort((one, other) => byName({ name: one.character }, { name: other.character }));
  const owedBy = (name: string): string =>
    checks
      .filter(({ character }) => character === name)
      .map(({ item, kind }) => `${itemName(catalogue, item)}${kind === "ammo" ? " ammo" : ""}`)
      .join(" · ");
  return (
    <Section title="Checks" count={`${checks.length} owed`}>
      {!checks[0] && <Callout tone="good">No check is owed.</Callout>}
      {checks[0] && (
        <>
          <DeckSwitch />
          <div class="row">
            <Button kind="primary" icon="cards" onClick={() => begin(checks[0] as Owed)}>
              Draw one by one
            </Button>
            {!realCards.value && <Button onClick={() => drawAll(checks.length)}>Draw all</Button>}
          </div>
          <ul class="list">
            {firsts.map((first) => (
              <li key={first.character} class="item">
                <span class="grow">
                  <strong>{first.character}</strong>
                  <small>{owedBy(first.character)}</small>
                </span>
                <Button label={`Draw for ${first.character}`} onClick={() => begin(first)}>
                  Draw
                </Button>
              </li>
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}
