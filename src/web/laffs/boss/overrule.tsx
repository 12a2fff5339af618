import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Logged, RollView } from "../../../rules/laffs/log.ts";
import type { Stumble } from "../../../rules/laffs/stumbles.ts";
import { Button } from "../../parts/button.tsx";
import { Dialog, openDialog } from "../../parts/dialog.tsx";
import { Field } from "../../parts/field.tsx";
import { send } from "../../shell/commands.tsx";
import { notify } from "../../shell/notices.tsx";
import { allFor, askForDice, Dice, diceFor, oneFor, type Wanted } from "../dice.tsx";
import { sheetOf } from "../sheets.tsx";

type Instead = { rolls?: number[]; text?: string };

interface Props {
  dice: number[];
  text: string;
  /** Absent for a line that cannot be rolled again. */
  wanted?: Wanted;
  /** What words in its place would take back. */
  undoes?: string;
  /** Gives something if it went through. */
  overrule(instead: Instead): Promise<unknown>;
  onClose(): void;
  children?: ComponentChildren;
}

function Overruling({ dice, text, wanted, undoes, overrule, onClose, children }: Props): JSX.Element {
  const [words, setWords] = useState("");
  async function rule(instead?: Instead): Promise<void> {
    if (instead && (await overrule(instead))) onClose();
  }
  return (
    <Dialog
      title="Overrule"
      action="Use my words"
      disabled={!words.trim()}
      onSubmit={() => rule({ text: words })}
      onClose={onClose}
    >
      <div class="stack tight">
        <Dice rolled={dice} />
        <p>{text}</p>
      </div>
      {children}
      {wanted && (
        <div class="two-up">
          <Button icon="die" onClick={async () => rule(await diceFor(wanted))}>
            Roll again
          </Button>
          <Button icon="edit" onClick={async () => rule(await askForDice(wanted))}>
            Set dice
          </Button>
        </div>
      )}
      <Field label="Or say what happens instead" hint={undoes} most={1000} value={words} onChange={setWords} />
    </Dialog>
  );
}

function rollersOf({ asked }: RollView): string[] {
  if (asked.kind === "opposed") return [asked.side.name, asked.other.name];
  return "side" in asked ? [asked.side.name] : "name" in asked ? [asked.name] : [];
}

function undoneByWords({ asked, margin = -1, secret, dice }: RollView): string | undefined {
  if (secret || dice.length === 0) return undefined;
  if (asked.kind === "attack" && margin >= 0) return `Your words take back what this blow did to ${asked.victim}.`;
  return asked.kind === "misfire" ? `Your words give back any turns that this cost ${asked.name}.` : undefined;
}

/** An overruled line keeps its place in the log, so unless that stays `inSight` a notice gives the outcome. */
export function overruleRoll(line: RollView, inSight = false): void {
  const { id: roll, asked, dice, text } = line;
  const how = { label: "The BOSS's ruling", quiet: true };

  function tell(answer: Logged | undefined): boolean {
    if (answer && !inSight) notify({ tone: "done", text: answer.roll.text });
    return answer !== undefined;
  }

  async function spend(character: string): Promise<unknown> {
    const own = asked.kind === "opposed" && dice.length > 0;
    const real = await diceFor(own ? oneFor(`${character}'s check`) : allFor(asked));
    const label = `${character}'s re-roll`;
    return (
      real && tell(await send({ type: "laffs.spend", character, on: "re-roll", roll, ...real }, { ...how, label }))
    );
  }

  openDialog((close) => (
    <Overruling
      {...{ dice, text }}
      wanted={asked.kind === "note" ? undefined : allFor(asked)}
      undoes={undoneByWords(line)}
      overrule={async (instead) => tell(await send({ type: "laffs.overrule", roll, ...instead }, how))}
      onClose={close}
    >
      {rollersOf(line)
        .filter((name) => sheetOf(name)?.happyPoints)
        .map((name) => (
          <Button key={name} icon="sun" onClick={async () => (await spend(name)) && close()}>
            Re-roll for {name}'s Happy Point
          </Button>
        ))}
    </Overruling>
  ));
}

export function overruleStumble({ event, character, die, text }: Stumble): void {
  const label = `${character}'s stumble is overruled`;
  openDialog((close) => (
    <Overruling
      dice={die === undefined ? [] : [die]}
      text={`${character} ${text}.`}
      wanted={oneFor("the stumble")}
      overrule={(instead) => send({ type: "laffs.overrule-stumble", event, ...instead }, { label })}
      onClose={close}
    />
  ));
}
