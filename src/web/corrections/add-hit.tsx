import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MissionView } from "../../referee/views/mission.ts";
import { ConfirmDialog } from "../parts/confirm.tsx";
import { Select } from "../parts/field.tsx";
import { byName, wasInField } from "../parts/people.ts";
import { useWhen } from "./when.tsx";

export function AddHit({
  mission,
  target,
  onClose,
}: {
  mission: MissionView;
  target: string;
  onClose(): void;
}): JSX.Element {
  const [chosen, setChosen] = useState("");
  const { at, valid, picker } = useWhen(mission, "When?");
  const others = mission.participants.filter((one) => one.name !== target && wasInField(one, at)).sort(byName);
  const shooter = others.some(({ name }) => name === chosen) ? chosen : "";
  return (
    <ConfirmDialog
      mission={mission}
      title={`Hit on ${target}`}
      action="Add the hit"
      command={valid ? { type: "hit", target, shooter: shooter || undefined, at } : undefined}
      onClose={onClose}
    >
      <Select
        label="Who fired?"
        none="Not known"
        options={others.map(({ name, team }) => ({ value: name, label: team ? `${name} (${team})` : name }))}
        value={shooter}
        onChange={setChosen}
      />
      {picker}
    </ConfirmDialog>
  );
}
