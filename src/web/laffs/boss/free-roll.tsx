import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../../parts/dialog.tsx";
import { Field, Stepper, Switch } from "../../parts/field.tsx";
import { allFor } from "../dice.tsx";
import { roll } from "./rolling.ts";

export function FreeRoll({ onClose }: { onClose(): void }): JSX.Element {
  const [count, setCount] = useState(1);
  const [secret, setSecret] = useState(false);
  const [reason, setReason] = useState("");
  async function throwDice(): Promise<void> {
    const command = { type: "laffs.roll", count, secret, reason: reason.trim() || undefined } as const;
    if (await roll(command, "A roll", allFor({ kind: "die", count }))) onClose();
  }
  return (
    <Dialog title="Just roll" action={secret ? "Roll in secret" : "Roll"} onSubmit={throwDice} onClose={onClose}>
      <Stepper label="Dice" min={1} max={10} value={count} onChange={setCount} />
      <Switch label="Secret" hint="Only the BOSS sees it." value={secret} onChange={setSecret} />
      <Field label="What for?" placeholder="How many geese" value={reason} onChange={setReason} />
    </Dialog>
  );
}
