import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { TeamPicker } from "../check-in/team-picker.tsx";
import { screensOf } from "../games.ts";
import { ConfirmDialog } from "../parts/confirm.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { voiding } from "../shell/commands.tsx";
import { Menu } from "./menu.tsx";
import type { CorrectionProps } from "./props.ts";
import { useWhen } from "./when.tsx";

function ChangeTeam({ mission, participant: { name, team: was }, onClose }: CorrectionProps): JSX.Element {
  const [team, setTeam] = useState(was ?? "");
  const { at, valid, picker } = useWhen(mission, "Since when?");
  const ready = valid && team.trim() !== "" && team !== was;
  return (
    <ConfirmDialog
      {...{ mission, onClose }}
      title={`${name} changes sides`}
      label={`${name} goes over to ${team}`}
      action="Change the team"
      command={ready ? { type: "team.change", character: name, team, at } : undefined}
      undo={voiding}
    >
      <TeamPicker present={mission.participants} value={team} onChange={setTeam} required />
      {picker}
    </ConfirmDialog>
  );
}

/** What a referee may decide in play. Unlike a correction, none of it says that anything was wrong. */
export function FieldMenu({ mission, participant, onClose }: CorrectionProps): JSX.Element {
  const own = screensOf(mission.ruleset).rulings?.({ mission, participant }) ?? [];
  return (
    <Dialog title={`A ruling on ${participant.name}`} onClose={onClose}>
      <Menu
        onClose={onClose}
        items={[
          ...own,
          {
            title: "Change team",
            detail: "They go over to another side.",
            dialog: (close) => <ChangeTeam {...{ mission, participant }} onClose={close} />,
          },
        ]}
      />
    </Dialog>
  );
}
