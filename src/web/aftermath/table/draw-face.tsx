import type { JSX } from "preact";
import { cardText } from "../../../rules/aftermath/cards.ts";
import type { Outcome } from "../../../rules/aftermath/outcomes.ts";
import type { DrawView } from "../../../rules/aftermath/views.ts";
import { capitalised } from "../../../rules/words.ts";
import { Callout } from "../../parts/page.tsx";
import { Badge } from "../../parts/status.tsx";
import { Hand } from "./cards.tsx";

/** Bare, "damaged on an ace" under an undamaged item would read as what happened. */
const ruleText = ({ kind, rule }: DrawView): string => (kind === "skill" ? capitalised(rule) : `Rule: ${rule}`);

const LOOKS = { good: { tone: "good", icon: "check" }, plain: {}, bad: { tone: "bad", icon: "warning" } } as const;

export function OutcomeBadge({ outcome, tone }: Pick<Outcome<unknown>, "outcome" | "tone">): JSX.Element {
  return <Badge {...LOOKS[tone]}>{capitalised(outcome)}</Badge>;
}

/** Large enough for the players around the table. */
export function DrawFace({ draw }: { draw: DrawView }): JSX.Element {
  const { title, cards, tone, outcome, kind, subject, entered, author, misfit, corrections = [] } = draw;
  return (
    <>
      <p class="centred">
        <strong>{title}</strong>
        <small>
          {entered
            ? `Real cards${draw.shuffled ? " after a shuffle" : ""}, entered by ${author}`
            : `Dealt by the Pi for ${author}`}
        </small>
      </p>
      <Hand cards={cards} size="large" judged />
      <p class={`verdict ${tone}`}>
        <strong>{kind === "heal" && outcome === "dies" ? `${subject} dies` : capitalised(outcome)}</strong>
        {ruleText(draw)}
      </p>
      {misfit && <Callout tone="warning">This draw was not needed: {misfit}.</Callout>}
      {corrections.map(({ was, author, reason }, place) => (
        <small key={place}>
          {draw.struck && place === corrections.length - 1
            ? "Taken back"
            : `Corrected from ${was.map(cardText).join(" ")}`}{" "}
          by {author}
          {reason && `: ${reason}`}
        </small>
      ))}
    </>
  );
}

/** The inside of a list's `item`. */
export function DrawLine({ draw }: { draw: DrawView }): JSX.Element {
  return (
    <>
      <Hand cards={draw.cards} />
      <span class="grow">
        <strong>{draw.title}</strong>
        <br />
        <OutcomeBadge {...draw} />
        {draw.misfit && (
          <Badge tone="warning" icon="warning">
            Not needed
          </Badge>
        )}
        {draw.corrections && !draw.struck && <Badge icon="edit">Corrected</Badge>}
        <small>{draw.misfit ? capitalised(draw.misfit) : ruleText(draw)}</small>
      </span>
    </>
  );
}
