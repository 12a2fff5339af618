import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { attributesFor, foibleNames, movePoint, type Repeat } from "../../../rules/laffs/making.ts";
import { listed } from "../../../rules/words.ts";
import { Button } from "../../parts/button.tsx";
import { Dialog } from "../../parts/dialog.tsx";
import { Field } from "../../parts/field.tsx";
import { Callout } from "../../parts/page.tsx";
import { type Failure, request } from "../../shell/api.ts";
import { send } from "../../shell/commands.tsx";
import { discardDraft, useDraft } from "../../shell/draft.ts";
import type { NewCharacterProps } from "../../shell/game.ts";
import { state } from "../../shell/live.ts";
import { Dice, DiePad } from "../dice.tsx";
import { phrasesOf, Scores } from "../sheets.tsx";
import { type Shaped, Shaping } from "./shaping.tsx";
import { type Draft, stepOf } from "./steps.ts";

/** Makes a character one die and one choice at a time. */
export function Making({ onMade, onClose, ...typed }: NewCharacterProps): JSX.Element {
  const { tables } = state.value.laffs;
  const form = `laffs character ${typed.name}`;
  const blank = { name: typed.name, concept: "", player: "", skill: "", equipment: "" };
  const [words, setWords] = useDraft(form, "words", blank);
  const [shape, setShape] = useDraft<Shaped>(form, "shape", { five: "personality" });
  const [drafts, setDrafts] = useDraft<Draft[]>(form, "steps", []);
  const draft = drafts.at(-1) ?? { rolls: [], repeats: [] };
  const step = stepOf(tables, draft);
  const name = words.name.trim();
  const [refused, setRefused] = useState<{ name: string; why: string }>();
  const taken = refused?.name === name;
  const [die] = draft.rolls;
  const rolled = die === undefined ? undefined : attributesFor(tables, die, shape.five);

  const go = (changes: Partial<Draft>): void => setDrafts([...drafts, { ...draft, ...changes }]);
  const choose = (choice: Repeat) => (): void => go({ repeats: [...draft.repeats, choice] });
  const bound = (key: keyof typeof words): { value: string; onChange(value: string): void } => ({
    value: words[key],
    onChange: (value) => setWords({ ...words, [key]: value }),
  });

  function enter(next: number): void {
    if (die === undefined) setShape({ five: shape.five });
    go({ rolls: [...draft.rolls, next] });
  }

  /** Only the Pi knows every name, of both games and of crew. Out of its reach, the check waits for the end. */
  async function checkName(): Promise<void> {
    const failure = await request(`/api/games/laffs/name?${new URLSearchParams({ name })}`).then(
      () => undefined,
      (error: Failure) => error,
    );
    if (failure?.code === "name-taken") setRefused({ name, why: failure.message });
    else go({ named: true });
  }

  async function roll(purpose: string): Promise<void> {
    const reason = `${name}, for ${purpose}`;
    const answer = await send({ type: "laffs.die", reason }, { label: `A die for ${name}`, quiet: true });
    if (answer) enter(answer.roll.dice[0] as number);
  }

  async function create(dice: Partial<Shaped & Pick<Draft, "rolls" | "repeats">>): Promise<void> {
    const command = { type: "laffs.create", ...words, equipment: phrasesOf(words.equipment), ...dice } as const;
    if (!(await send(command, { label: `${name} joins the party` }))) return;
    discardDraft(form);
    onMade(name);
  }

  const main = {
    name: { action: "Next", onSubmit: checkName },
    die: { action: "Roll for me", onSubmit: () => step.ask === "die" && roll(step.purpose) },
    shape: { action: "Next", onSubmit: () => go({ shaped: true }) },
    repeat: { action: "Roll it again", onSubmit: choose("reroll") },
    trimmings: { action: "Create", onSubmit: () => create({ ...shape, rolls: draft.rolls, repeats: draft.repeats }) },
  }[step.ask];

  return (
    <Dialog
      title={step.ask === "name" ? "New character" : name}
      {...main}
      disabled={!name || taken}
      others={
        step.ask === "name" ? (
          <Button icon="die" disabled={!name || taken} onClick={() => create({ five: shape.five })}>
            Surprise me
          </Button>
        ) : (
          <Button icon="back" onClick={() => setDrafts(drafts.slice(0, -1))}>
            Back
          </Button>
        )
      }
      onCancel={() => discardDraft(form)}
      onClose={onClose}
    >
      <div class="so-far stack" aria-live="polite">
        {rolled && <Dice rolled={draft.rolls} />}
        {rolled && <Scores of={shape.move ? movePoint(rolled, shape.move) : rolled} />}
        {step.foibles.length > 0 && (
          <p>
            Foibles: <strong>{listed(foibleNames(step.foibles))}</strong>
          </p>
        )}
      </div>
      {step.ask === "name" && (
        <>
          <Field label="Character's name" {...bound("name")} required autoFocus={!typed.name} />
          {taken && <Callout tone="warning">{refused.why}</Callout>}
          <Field label="Type" placeholder="pirate cook, junior ninja…" {...bound("concept")} />
          <Field label="Player's name" {...bound("player")} />
        </>
      )}
      {step.ask === "die" && <DiePad label={`Roll for ${step.purpose}. Tap what a real die shows:`} onPick={enter} />}
      {step.ask === "shape" && <Shaping tables={tables} die={die as number} value={shape} onChange={setShape} />}
      {step.ask === "repeat" && (
        <>
          <Callout tone="warning" icon="die">
            <p>
              <strong>That is “{step.foible}” again!</strong> The BOSS chooses what happens.
            </p>
          </Callout>
          <Button onClick={choose("worse")}>Make it worse</Button>
        </>
      )}
      {step.ask === "trimmings" && (
        <>
          <Field label="Skill" hint="One, if the BOSS allows it. It adds 1 when it applies." {...bound("skill")} />
          <Field label="Equipment" hint="With commas between." most={2000} {...bound("equipment")} />
        </>
      )}
    </Dialog>
  );
}
