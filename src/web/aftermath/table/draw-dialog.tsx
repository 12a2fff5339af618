import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { CommandInput } from "../../../referee/commands/commands.ts";
import { type Card, cardText, highest, type Rank } from "../../../rules/aftermath/cards.ts";
import type { Outcome } from "../../../rules/aftermath/outcomes.ts";
import type { DrawView } from "../../../rules/aftermath/views.ts";
import { counted, listed } from "../../../rules/words.ts";
import { Button } from "../../parts/button.tsx";
import { Dialog } from "../../parts/dialog.tsx";
import { send } from "../../shell/commands.tsx";
import { state } from "../../shell/live.ts";
import { CardPicker } from "./card-picker.tsx";
import { DeckSwitch, realCards, unseenCards } from "./deck.tsx";
import { DrawFace, OutcomeBadge } from "./draw-face.tsx";

export interface Attempt {
  command: Extract<CommandInput, { type: "check" | "heal" | "repair" | "skill.draw" }>;
  count: number;
  outcomeOf?(highest: Rank): Outcome<unknown>;
  /** Stands on the button that draws, where it cannot be missed. */
  risk?: string;
}

interface Props {
  title: string;
  /** Absent while there is nothing that could be drawn. */
  attempt?: Attempt;
  /** Knows a draw that does this dialog's job, which another marshal may make while it is open. */
  settledBy?(draw: DrawView): boolean;
  /** There is nothing to choose first, so real cards are asked for at once. */
  direct?: boolean;
  next?: { label: string; go(): void };
  onClose(): void;
  children: ComponentChildren;
}

/** The second half of a double tap must not put the card away unseen. */
const SHOWN_MS = 600;

/** Leads through one draw of any kind: the choice, real cards if the table uses them, and the result. */
export function DrawDialog({ title, attempt, settledBy, direct, next, onClose, children }: Props): JSX.Element {
  const { draws } = state.value.aftermath.table;
  const [since] = useState(draws.at(-1)?.id ?? 0);
  const [own, setOwn] = useState<DrawView>();
  const [chosen, setChosen] = useState(false);
  const [cards, setCards] = useState<Card[]>([]);
  const result = own ?? draws.find((draw) => draw.id > since && !draw.struck && settledBy?.(draw));
  const real = realCards.value;
  const picking = real && attempt !== undefined && (direct || chosen);

  async function draw({ command }: Attempt): Promise<void> {
    const options = { label: title, quiet: true, force: "Draw anyway" };
    const answer = await send({ ...command, cards: real ? cards : undefined }, options);
    setOwn((answer as { draws: DrawView[] } | undefined)?.draws[0]);
    if (answer) await new Promise((resolve) => setTimeout(resolve, SHOWN_MS));
  }

  const back = (): void => {
    setChosen(false);
    setCards([]);
  };
  const some = counted(attempt?.count ?? 1, "card");
  const foot = (): Partial<Parameters<typeof Dialog>[0]> => {
    if (result && next)
      return { action: next.label, onSubmit: next.go, others: <Button onClick={onClose}>Done</Button> };
    if (result) return { action: "Done", onSubmit: onClose, others: false };
    if (!attempt) return { action: "Draw", disabled: true };
    const risk = attempt.risk ? ` (${attempt.risk})` : "";
    if (!real) return { action: `Draw ${some}${risk}`, onSubmit: () => draw(attempt) };
    if (!picking) return { action: `Enter ${some}${risk}`, onSubmit: () => setChosen(true) };
    const others = direct ? undefined : <Button onClick={back}>Back</Button>;
    return {
      action: `Confirm ${some}`,
      disabled: cards.length !== attempt.count,
      onSubmit: () => draw(attempt),
      others,
    };
  };

  return (
    <Dialog title={title} onClose={onClose} {...foot()}>
      <div class={result ? "stack" : "for-readers"} role="status">
        {result && <DrawFace draw={result} />}
      </div>
      {!result && (!picking || direct) && children}
      {!result && picking && (
        <>
          <CardPicker count={attempt.count} cards={cards} onChange={setCards} />
          <Reading attempt={attempt} cards={cards} />
        </>
      )}
      {!result && (!picking || direct) && <DeckSwitch />}
    </Dialog>
  );
}

/** What the cards tapped in would do, so that a slip of the thumb shows before it counts. */
function Reading({ attempt, cards }: { attempt: Attempt; cards: Card[] }): JSX.Element {
  const outcome = cards.length === attempt.count ? attempt.outcomeOf?.(highest(cards)) : undefined;
  const seen = cards.filter((card) => !unseenCards().includes(card)).map(cardText);
  return (
    <p class="centred reading" aria-live="polite">
      {outcome && (
        <>
          This means: <OutcomeBadge {...outcome} />
        </>
      )}
      {seen.length > 0 && (
        <small>{listed(seen)} came up before. That is right only if the deck was shuffled since.</small>
      )}
    </p>
  );
}
