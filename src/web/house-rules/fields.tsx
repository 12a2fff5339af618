import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RuleField } from "../../rules/house-rule-words.ts";
import type { RuleChanges } from "../../rules/house-rules.ts";
import { Choices } from "../parts/choices.tsx";
import { Field, Switch } from "../parts/field.tsx";
import { Fixable } from "../settings/fixed.tsx";

type Value = RuleChanges[string];

interface RuleProps {
  rule: RuleField;
  value: Value;
  onChange(value: Value): void;
}

const numberIn = (text: string): number | null => (text.trim() === "" ? null : Number(text.replace(",", ".")));

/** It keeps the text while that gives the value, so that a number can be half typed. */
function NumberRule({ rule: { label, hint, canBeOff }, value, onChange }: RuleProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const shown = Object.is(numberIn(typed), value) ? typed : `${value ?? ""}`;
  function change(text: string): void {
    setTyped(text);
    onChange(numberIn(text));
  }
  return <Field decimal {...{ label, hint }} required={!canBeOff} value={shown} onChange={change} most={10} />;
}

function Rule(props: RuleProps): JSX.Element {
  const { rule, value, onChange } = props;
  const { label, hint, options } = rule;
  if (options) return <Choices {...{ label, hint, options, onChange }} value={value as string} />;
  if (typeof value === "boolean") return <Switch {...{ label, hint, value, onChange }} />;
  return <NumberRule {...props} />;
}

interface RulesProps {
  fields: readonly RuleField[];
  /** The rules that hold where `value` says nothing. */
  usual: object;
  value: RuleChanges;
  onChange(value: RuleChanges): void;
  isFixed?(name: string): boolean;
}

/** House rules in plain words. `value` holds only those that differ from the usual. */
export function RuleFields({ fields, usual, value, onChange, isFixed }: RulesProps): JSX.Element {
  const change =
    (name: string) =>
    (chosen: Value): void => {
      const { [name]: _was, ...others } = value;
      onChange(chosen === (usual as RuleChanges)[name] ? others : { ...others, [name]: chosen });
    };
  const rules: RuleChanges = { ...usual, ...value };
  return (
    <div class="stack">
      {fields.map((rule) => (
        <Fixable key={rule.name} fixed={isFixed?.(rule.name) ?? false}>
          <Rule rule={rule} value={rules[rule.name]} onChange={change(rule.name)} />
        </Fixable>
      ))}
    </div>
  );
}
