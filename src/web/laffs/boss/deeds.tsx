import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ATTRIBUTE_NAMES, type Attribute } from "../../../rules/laffs/tables.ts";
import type { LaffsCharacter } from "../../../rules/laffs/views.ts";
import { listed } from "../../../rules/words.ts";
import { Button } from "../../parts/button.tsx";
import { Choices } from "../../parts/choices.tsx";
import { ask, Dialog, openDialog } from "../../parts/dialog.tsx";
import { Field } from "../../parts/field.tsx";
import { send } from "../../shell/commands.tsx";
import { state } from "../../shell/live.ts";
import { Conditions } from "../conditions.tsx";
import { editSheet, retire } from "../party/editing.tsx";
import { ATTRIBUTE_OPTIONS, aboutOf, sheetOf } from "../sheets.tsx";
import { misfire, stumble } from "./rolling.ts";

async function dismiss(character: string): Promise<void> {
  const body = "Its sheet is thrown away, and its name is free again. The log keeps its rolls.";
  if (await ask({ title: `Dismiss ${character}?`, body, action: "Dismiss", danger: true }))
    await send({ type: "laffs.dismiss", character }, { label: `${character} is gone` });
}

/** All that the BOSS can do to a character, besides a check or an attack. */
export function Deeds({ name, onClose }: { name: string; onClose(): void }): JSX.Element | null {
  const sheet = sheetOf(name);
  if (!sheet) return null;
  const closingOn = (deed: () => Promise<unknown>) => async (): Promise<void> => {
    if (await deed()) onClose();
  };
  const goingTo = (open: () => unknown) => (): void => {
    onClose();
    open();
  };
  const award = (): Promise<unknown> =>
    send({ type: "laffs.award", character: name }, { label: `A Happy Point for ${name}`, quiet: true });
  const about = [aboutOf(sheet), listed(sheet.equipment)].filter(Boolean).join(" · ");
  const spend = (): void => openDialog((close) => <Spending sheet={sheet} onClose={close} />);
  return (
    <Dialog title={name} onClose={onClose}>
      {about && <small>{about}</small>}
      <div class="two-up">
        <Button icon="die" onClick={closingOn(() => stumble(name))}>
          Stumble
        </Button>
        <Button icon="die" onClick={closingOn(() => misfire(name))}>
          Misfire
        </Button>
      </div>
      {!sheet.foe && (
        <fieldset class="field">
          <legend>Happy Points: {sheet.happyPoints}</legend>
          <div class="two-up">
            <Button icon="sun" onClick={closingOn(award)}>
              Give one
            </Button>
            <Button icon="swap" disabled={sheet.happyPoints === 0} onClick={goingTo(spend)}>
              Spend one
            </Button>
          </div>
        </fieldset>
      )}
      <Conditions name={name} status={sheet.status} onDone={onClose} />
      <div class="two-up apart">
        <Button icon="edit" onClick={goingTo(() => editSheet(sheet))}>
          {sheet.foe ? "Weaken" : "Edit"}
        </Button>
        <Button icon="flag" onClick={goingTo(() => retire(name))}>
          Retire
        </Button>
        {sheet.foe && (
          <Button icon="trash" onClick={goingTo(() => dismiss(name))}>
            Dismiss
          </Button>
        )}
      </div>
    </Dialog>
  );
}

const PRIZES = [
  { value: "temporary-raise", label: "+1 for this scene" },
  { value: "permanent-raise", label: "+1 for good" },
  { value: "favour", label: "A favour" },
] as const;

function Spending({ sheet, onClose }: { sheet: LaffsCharacter; onClose(): void }): JSX.Element {
  const [on, setOn] = useState<(typeof PRIZES)[number]["value"]>("temporary-raise");
  const [attribute, setAttribute] = useState<Attribute>("moves");
  const [favour, setFavour] = useState("");
  async function spend(): Promise<void> {
    const what = on === "favour" ? { reason: favour.trim() || undefined } : { attribute };
    const label = `${sheet.name}'s Happy Point, on ${on === "favour" ? "a favour" : ATTRIBUTE_NAMES[attribute]}`;
    if (await send({ type: "laffs.spend", character: sheet.name, on, ...what }, { label, quiet: true })) onClose();
  }
  return (
    <Dialog title={`${sheet.name} spends a Happy Point`} action="Spend it" onSubmit={spend} onClose={onClose}>
      <Choices
        label="On what?"
        hint="For a re-roll, tap the roll itself."
        options={PRIZES.map((prize) =>
          prize.value === "temporary-raise" && state.value.laffs.scene.lineup.length === 0
            ? { ...prize, label: "+1 for the next scene" }
            : prize,
        )}
        value={on}
        onChange={setOn}
      />
      {on === "favour" ? (
        <Field label="What favour?" most={1000} value={favour} onChange={setFavour} />
      ) : (
        <Choices label="Which attribute?" options={ATTRIBUTE_OPTIONS} value={attribute} onChange={setAttribute} />
      )}
    </Dialog>
  );
}
