import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { nameKey } from "../../rules/words.ts";
import { Button } from "../parts/button.tsx";
import { Choices } from "../parts/choices.tsx";
import { Field } from "../parts/field.tsx";

interface TeamPickerProps {
  present: { team?: string }[];
  lastTime?: { team?: string }[];
  /** It offers no "No team". */
  required?: boolean;
  value: string;
  onChange(team: string): void;
}

const FIRST_TEAMS = ["Red", "Blue"];

export function TeamPicker({ present, lastTime = [], required, value, onChange }: TeamPickerProps): JSX.Element {
  const [typing, setTyping] = useState(false);
  const named = [...present, ...lastTime].flatMap(({ team }) => team ?? []);
  // A team is spelt as its members have it, in whatever letter case it was typed or had last time.
  const spelt = (team: string): string =>
    [...named, ...FIRST_TEAMS].find((one) => nameKey(one) === nameKey(team)) ?? team;
  const usual = named.every((team) => FIRST_TEAMS.some((first) => nameKey(first) === nameKey(team)));
  const offered = [...new Set((usual ? FIRST_TEAMS : named).map(spelt))];
  const teams = [...new Set([...offered, spelt(value)])].filter(Boolean).sort();
  const startTyping = (): void => {
    setTyping(true);
    onChange("");
  };

  if (typing)
    return <Field label="New team" value={value} onChange={onChange} suggestions={offered} most={64} autoFocus />;
  const options = teams.map((team) => ({
    value: team,
    label: team,
    detail: `${present.filter((one) => one.team === team).length} in`,
  }));
  return (
    <Choices
      label="Team"
      options={required ? options : [...options, { value: "", label: "No team" }]}
      value={spelt(value)}
      onChange={onChange}
    >
      <Button icon="plus" label="New team" onClick={startTyping} />
    </Choices>
  );
}
