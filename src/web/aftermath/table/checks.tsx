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
import { useQuery } from "../../shell/query.ts";
import { Hand } from "./cards.tsx";
import { DeckSwitch, realCards } from "./deck.tsx";
import { DrawDialog } from "./draw-dialog.tsx";
import { DrawList } from "./draws.tsx";

type Owed = TableView["checks"][number];

const isSame = (one: { kind: string; gear?: number }, other: Owed): boolean =>
  one.kind === other.kind && one.gear === other.gear;

/** The checks owed at the table, or by the `closed` mission with that id. Absent until they are known. */
function useChecks(closed?: number): Owed[] | undefined {
  const query = useQuery<Owed[]>(closed === undefined ? undefined : `/api/games/aftermath/checks?mission=${closed}`);
  return closed === undefined ? state.value.aftermath.table.checks : query.data;
}

/** One after another, finishing with the player who is at the table before it calls the next. */
function CheckDialog({ first, closed, onClose }: { first: Owed; closed?: number; onClose(): void }): JSX.Element {
  const { catalogue, rules } = state.value.aftermath;
  const checks = useChecks(closed) ?? [first];
  const [current, setCurrent] = useState(first);
  const { character, kind, item, gear, rule, failsOn } = current;
  const others = checks.filter((one) => !isSame(one, current));
  const following = others.find((one) => one.character === character) ?? others[0];
  const owed = others.length < checks.length;
  const outcomeOf = (card: Rank): Outcome<unknown> => check(kind, failsOn, { condition: "ok" }, card, rules);
  return (
    <DrawDialog
      key={`${kind} ${gear}`}
      title={`${character}: ${kind} check`}
      attempt={
        owed
          ? { command: { type: "check", character, kind, item, gear, mission: closed }, count: 1, outcomeOf }
          : undefined
      }
      settledBy={(draw) => closed === undefined && isSame(draw, current)}
      late={closed !== undefined}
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

async function drawAll(count: number, closed?: number): Promise<void> {
  const body = `The Pi deals a card for each of the ${counted(count, "check")}. A card that is dealt stands.`;
  if (!(await ask({ title: "Draw every check?", body, action: "Draw them all" }))) return;
  const answer = await send(
    { type: "checks.draw", mission: closed },
    { label: "Draw every check", quiet: true, force: "Draw anyway" },
  );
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

/** `closed` is the id of a closed mission, which an amendment has left owing checks. */
export function Checks({ closed }: { closed?: number }): JSX.Element | null {
  const { catalogue, table } = state.value.aftermath;
  const checks = useChecks(closed);
  const unanswered = table.weapons.flatMap(({ carried }) => carried).filter((one) => one.unanswered).length;
  const toAsk = closed === undefined ? unanswered : 0;
  if (!checks) return null;
  const begin = (first: Owed): void => openDialog((close) => <CheckDialog {...{ first, closed }} onClose={close} />);
  const firsts = checks
    .filter((one) => checks.find(({ character }) => character === one.character) === one)
    .sort((one, other) => byName({ name: one.character }, { name: other.character }));
  const owedBy = (name: string): string =>
    checks
      .filter(({ character }) => character === name)
      .map(({ item, kind }) => `${itemName(catalogue, item)}${kind === "ammo" ? " ammo" : ""}`)
      .join(" · ");
  return (
    <Section title="Checks" count={`${checks.length} owed${toAsk > 0 ? " so far" : ""}`}>
      {toAsk > 0 && (
        <Callout tone="warning">
          {counted(toAsk, "weapon")} above {toAsk > 1 ? "have" : "has"} no answer yet. Each that was fired owes two
          checks.
        </Callout>
      )}
      {!checks[0] && toAsk === 0 && <Callout tone="good">No check is owed.</Callout>}
      {checks[0] && (
        <>
          <DeckSwitch />
          <div class="row">
            <Button kind="primary" icon="cards" onClick={() => begin(checks[0] as Owed)}>
              Draw one by one
            </Button>
            {!realCards.value && <Button onClick={() => drawAll(checks.length, closed)}>Draw all</Button>}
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
