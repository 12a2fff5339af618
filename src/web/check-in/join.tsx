import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { MissionView, ParticipantView } from "../../referee/views/mission.ts";
import { screensOf } from "../games.ts";
import { Button } from "../parts/button.tsx";
import { numberOrNone } from "../parts/changes.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Field } from "../parts/field.tsx";
import { send } from "../shell/commands.tsx";
import type { Loadout } from "../shell/game.ts";
import { mission, state } from "../shell/live.ts";
import { GunField, HelmetPicker } from "./helmet-picker.tsx";
import type { LastTime } from "./last-time.ts";
import { TeamPicker } from "./team-picker.tsx";

interface JoinProps {
  name: string;
  crew: boolean;
  /** The check-in that this one changes. */
  was?: ParticipantView;
  lastTime?: LastTime;
  onJoined?(): void;
  onClose(): void;
}

/** Teams tend to queue together, and so do crew. */
const lastTeam = { players: "", crew: "" };

export function Join(props: JoinProps): JSX.Element | null {
  return mission.value && <JoinForm {...props} mission={mission.value} />;
}

function JoinForm({
  mission,
  crew,
  was,
  lastTime = [],
  onClose,
  ...props
}: JoinProps & { mission: MissionView }): JSX.Element {
  const { loadout } = screensOf(mission.ruleset);
  const before = lastTime.find(({ name }) => name === props.name);
  const queue = crew ? "crew" : "players";
  const [name, setName] = useState(props.name);
  const [team, setTeam] = useState(was ? (was.team ?? "") : (before?.team ?? lastTeam[queue]));
  const [helmet, setHelmet] = useState(was?.helmet ?? "");
  const [gun, setGun] = useState(`${was?.gun ?? ""}`);
  const [chosen, setChosen] = useState<Loadout>();
  const outfit = chosen ?? loadout?.usual(state.value, props.name, crew) ?? {};

  async function join(): Promise<void> {
    const given = { team: team.trim() || null, helmet: helmet || null, gun: numberOrNone(gun) };
    const command = { type: "mission.join", character: name, crew, replace: !!was, ...given, ...outfit } as const;
    if (!(await send(command, { label: `${name} is checked in` }))) return;
    lastTeam[queue] = team.trim();
    props.onJoined?.();
    onClose();
  }

  async function leave(): Promise<void> {
    if (await send({ type: "mission.leave", character: name }, { label: `${name} is taken out` })) onClose();
  }

  return (
    <Dialog
      title={crew && !was ? "Add crew" : name}
      action={was ? "Save" : helmet ? "Check in" : "Check in, no helmet"}
      others={was && <Button onClick={leave}>Take out</Button>}
      onSubmit={join}
      onClose={onClose}
    >
      {crew && !was && (
        <Field label="Name" hint="Crew never enter the campaign." value={name} onChange={setName} required />
      )}
      <HelmetPicker name={name} value={helmet} onChange={setHelmet} />
      <TeamPicker present={mission.participants} lastTime={lastTime} value={team} onChange={setTeam} />
      {loadout && <loadout.Picker name={props.name} crew={crew} value={outfit} onChange={setChosen} />}
      <GunField value={gun} onChange={setGun} />
    </Dialog>
  );
}
