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

/** One after another. At the table it stops with the player who is there. */
function CheckDialog({ first, closed, onClose }: { first: Owed; closed?: number; onClose(): void }): JSX.Element {
  const { catalogue, rules } = state.value.aftermath;
  const checks = useChecks(closed) ?? [first];
  const [current, setCurrent] = useState(first);
  const { character, kind, item, gear, rule, failsOn } = current;
  const others = checks.filter((one) => !isSame(one, current));
  const following = others.find((one) => one.character === character) ?? (closed === undefined ? undefined : others[0]);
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
      next={
        following && {
          label: closed === undefined ? "Next check" : `Next check: ${following.character}`,
          go: () => setCurrent(following),
        }
      }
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
  const unanswered =
    closed === undefined &&
    state.value.aftermath.table.weapons.some(({ carried }) => carried.some((one) => one.unanswered));
  const more = unanswered ? " Some weapons have no answer yet, and may owe more." : "";
  const body = `The Pi deals a card for each of the ${counted(count, "check")}. A card that is dealt stands.${more}`;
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

const begin = (first: Owed, closed?: number): void =>
  openDialog((close) => <CheckDialog {...{ first, closed }} onClose={close} />);

export function DrawAll({ closed }: { closed?: number }): JSX.Element {
  const count = useChecks(closed)?.length ?? 0;
  return (
    <Button icon="cards" disabled={count === 0 || realCards.value} onClick={() => drawAll(count, closed)}>
      Draw all
    </Button>
  );
}

function CheckList({ checks, closed }: { checks: Owed[]; closed?: number }): JSX.Element {
  const { catalogue } = state.value.aftermath;
  return (
    <ul class="list">
      {checks.map((check) => {
        const title = `${closed === undefined ? "" : `${check.character}'s `}${itemName(catalogue, check.item)}, ${check.kind} check`;
        return (
          <li key={`${check.kind} ${check.gear}`} class="item">
            <span class="grow">
              <strong>{title}</strong>
              <small>{capitalised(check.rule)}</small>
            </span>
            <Button label={`Draw: ${title}`} onClick={() => begin(check, closed)}>
              Draw
            </Button>
          </li>
        );
      })}
    </ul>
  );
}

export function OwnChecks({ character }: { character: string }): JSX.Element | null {
  const checks = state.value.aftermath.table.checks.filter((one) => one.character === character);
  if (checks.length === 0) return null;
  return (
    <Section title="Checks" count={`${checks.length} owed`}>
      <CheckList checks={checks} />
    </Section>
  );
}

/** Those that an amendment has left a closed mission owing. */
export function LateChecks({ closed }: { closed: number }): JSX.Element | null {
  const checks = useChecks(closed);
  if (!checks?.length) return null;
  return (
    <Section title="Checks" count={`${checks.length} owed`} actions={<DrawAll closed={closed} />}>
      <DeckSwitch />
      <CheckList {...{ checks, closed }} />
    </Section>
  );
}
