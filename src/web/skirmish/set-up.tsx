import type { JSX } from "preact";
import type { RuleChanges } from "../../rules/house-rules.ts";
import type { HouseRules } from "../../rules/skirmish/settings.ts";
import { Choices, ManyChoices } from "../parts/choices.tsx";
import { Callout } from "../parts/page.tsx";
import { alphabetically } from "../parts/people.ts";
import type { PlanProps } from "../shell/game.ts";
import { helmets, mission, state } from "../shell/live.ts";

const TEAMS = ["Red", "Blue", "Green", "Yellow"];
const POINTS_A_MINUTE = 5;
const NO_SPARE = "A control point is a spare helmet. Switch one on, and it is listed here.";

const READY = [
  { value: "teams", label: "Teams", hint: "Each opponent who is put down earns the team a point." },
  { value: "everybody", label: "Everybody", hint: "No teams. Whoever puts most down wins." },
  {
    value: "points",
    label: "Control points",
    hint: `A team also earns ${POINTS_A_MINUTE} points a minute for each point that it shot last.`,
  },
] as const;

/** The club's rules under these changes, by default the latest game's. */
export const rulesWith = (changes: RuleChanges | undefined = mission.value?.rules): HouseRules =>
  ({ ...state.value.rules, ...changes }) as HouseRules;

export function teamsUnder(changes: RuleChanges = {}): string[] {
  const { skirmishTeams } = rulesWith(changes);
  return skirmishTeams < 2 ? [] : TEAMS.slice(0, skirmishTeams);
}

export function ReadyGames({ value, onChange }: PlanProps): JSX.Element {
  const { rules, objectives } = value;
  const points = objectives?.flatMap(({ helmet }) => helmet ?? []) ?? [];
  const hasPoints = points.length > 0 || objectives?.length === 0;
  const ready = READY[teamsUnder(rules).length === 0 ? 1 : hasPoints ? 2 : 0];

  function choose(kind: (typeof READY)[number]["value"]): void {
    const skirmishTeams = kind === "everybody" ? 0 : teamsUnder(rules).length || 2;
    onChange({ ...value, rules: { ...rules, skirmishTeams }, objectives: kind === "points" ? [] : undefined });
  }
  function place(ids: string[]): void {
    const placed = ids.map((helmet) => ({ name: `Point ${helmet}`, points: POINTS_A_MINUTE, helmet }));
    onChange({
      ...value,
      objectives: placed.map((one) => objectives?.find(({ helmet }) => helmet === one.helmet) ?? one),
    });
  }
  const known = [...new Set([...helmets.value.filter(({ revoked }) => !revoked).map(({ id }) => id), ...points])];
  return (
    <>
      <Choices label="How to play" hint={ready.hint} options={READY} value={ready.value} onChange={choose} />
      {ready.value === "points" && known.length > 0 && (
        <ManyChoices
          label="Which helmets are the control points?"
          options={known.sort(alphabetically).map((id) => ({ value: id, label: id }))}
          required={points.length === 0}
          value={points}
          onChange={place}
        />
      )}
      {ready.value === "points" && known.length === 0 && (
        <Callout tone="warning">
          {NO_SPARE}
          {/* It stands in for the list, so that the form is not sent without a choice from it. */}
          <input class="for-readers" aria-label="Control points" ref={(input) => input?.setCustomValidity(NO_SPARE)} />
        </Callout>
      )}
    </>
  );
}
