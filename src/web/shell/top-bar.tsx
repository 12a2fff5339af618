import type { JSX } from "preact";
import type { Phase } from "../../rules/game.ts";
import { clockText, joined } from "../../rules/words.ts";
import { OutboxChip } from "../outbox/chip.tsx";
import { Button } from "../parts/button.tsx";
import { Icon } from "../parts/icon.tsx";
import { clock } from "./clock.ts";
import { camp, mission, notLive, ready } from "./live.ts";
import { switchTheme, theme } from "./theme.ts";

const PHASES: Record<Phase, string> = {
  setup: "Checking in",
  running: "Running",
  paused: "Paused",
  aftermath: "Ended",
  closed: "Closed",
};

export function TopBar(): JSX.Element {
  const shown = camp.value?.mission;
  const live = ready.value && !notLive.value;
  const kind = (mission.value?.practice && "Practice") || (mission.value?.paper && "On paper");
  return (
    <div class="top-bar">
      <Icon name="target" />
      <p class="grow">
        <strong>{shown?.name ?? "Aftermath Referee"}</strong>
        <small>{joined(live ? "Live" : "Not live", kind, shown ? PHASES[shown.phase] : undefined)}</small>
      </p>
      <OutboxChip />
      {mission.value && mission.value.phase !== "setup" && <Clock />}
      <ThemeButton />
    </div>
  );
}

export function ThemeButton(): JSX.Element {
  const night = theme.value === "dark";
  return (
    <Button
      kind="quiet"
      icon={night ? "sun" : "moon"}
      label={night ? "Colours for sunlight" : "Colours for night"}
      onClick={switchTheme}
    />
  );
}

function Clock(): JSX.Element {
  return (
    <span class="clock" role="timer" aria-label="Mission clock">
      {notLive.value ? "–:––" : clockText(clock.value * 1000)}
    </span>
  );
}
