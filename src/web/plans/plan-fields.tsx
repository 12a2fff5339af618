import type { JSX } from "preact";
import type { CrewGroup, Plan } from "../../referee/missions/plans.ts";
import { counted, joined } from "../../rules/words.ts";
import { blankCrew, CrewFields } from "../check-in/crew.tsx";
import { screensOf } from "../games.ts";
import { RuleFields } from "../house-rules/fields.tsx";
import { Choices } from "../parts/choices.tsx";
import { EditableList } from "../parts/editable-list.tsx";
import { state } from "../shell/live.ts";
import { PurposeFields } from "./purpose-fields.tsx";

export type FullPlan = Plan & { ruleset: string };

interface Props {
  value: FullPlan;
  onChange(value: FullPlan): void;
}

export function planDetail({ minutes, objectives = [], crew = [], rules = {} }: Plan): string {
  const [raiders, own] = [crew.reduce((sum, { count }) => sum + count, 0), Object.keys(rules).length];
  return joined(
    minutes !== undefined && `${minutes} min`,
    objectives.length > 0 && counted(objectives.length, "objective"),
    raiders > 0 && `${raiders} crew`,
    own > 0 && counted(own, "house rule"),
  );
}

/** One game's crew and house rules mean nothing in another. */
export function GameChoice({ value, onChange }: Props): JSX.Element {
  return (
    <Choices
      label="Game"
      options={state.value.games.map(({ id, title }) => ({ value: id, label: title }))}
      value={value.ruleset}
      onChange={(ruleset) => onChange({ ...value, ruleset, crew: undefined, rules: undefined })}
    />
  );
}

/** All of a plan but its name, its game and its timer. */
export function PlanFields({ value, onChange }: Props): JSX.Element {
  const { ruleset, crew = [], rules = {} } = value;
  const own = Object.keys(rules).length;
  return (
    <>
      <PurposeFields value={value} onChange={(changes) => onChange({ ...value, ...changes })} />
      <EditableList<CrewGroup>
        label="Crew"
        noun="crew"
        blank={blankCrew(ruleset)}
        describe={({ name, count, team, lives, held }) => ({
          title: `${count} × ${name}`,
          detail: joined(team, !!lives && `lives: ${lives}`, held && "held for a wave"),
        })}
        fields={(value, onChange) => <CrewFields {...{ ruleset, value, onChange }} present={crew} />}
        value={crew}
        onChange={(crew) => onChange({ ...value, crew })}
      />
      <details>
        <summary>House rules for this mission{own > 0 && ` (${own} changed)`}</summary>
        <RuleFields
          fields={screensOf(ruleset).ruleFields.filter(({ clubOnly }) => !clubOnly)}
          usual={state.value.rules}
          value={rules}
          onChange={(rules) => onChange({ ...value, rules })}
        />
      </details>
    </>
  );
}
