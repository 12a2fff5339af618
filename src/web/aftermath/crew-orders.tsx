import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CommandInput } from "../../referee/commands/commands.ts";
import type { MissionView } from "../../referee/views/mission.ts";
import { Button } from "../parts/button.tsx";
import { Choices } from "../parts/choices.tsx";
import { Dialog, openDialog } from "../parts/dialog.tsx";
import { Stepper } from "../parts/field.tsx";
import { send, voiding } from "../shell/commands.tsx";
import { mission as latest } from "../shell/live.ts";

export function Lives(props: { value: number; onChange(lives: number): void }): JSX.Element {
  return <Stepper label="Lives" max={1000} show={(lives) => (lives === 0 ? "No limit" : `${lives}`)} {...props} />;
}

/** Crew who were added together share a name and differ by a number. */
const groupOf = (name: string): string => name.replace(/ \d+$/, "");

function Orders({ onClose }: { onClose(): void }): JSX.Element {
  const everyone = latest.value?.participants.filter(({ crew, withdrawn }) => crew && !withdrawn) ?? [];
  const groups = [...new Set(everyone.map(({ name }) => groupOf(name)))];
  const [group, setGroup] = useState("");
  const [lives, setLives] = useState(0);
  const crew = everyone.filter(({ name }) => group === "" || groupOf(name) === group);
  const count = (status: string): number => crew.filter((one) => one.status === status).length;
  const characters = crew.map(({ name }) => name);
  function order(command: CommandInput, label: string): void {
    onClose();
    void send(command, { label, undo: voiding });
  }
  const limit =
    lives === 0 ? "The crew's lives have no limit" : `The crew have ${lives} ${lives > 1 ? "lives" : "life"}`;
  return (
    <Dialog title="Crew" onClose={onClose}>
      {groups.length > 1 && (
        <Choices
          label="Who?"
          options={[{ value: "", label: "All" }, ...groups.map((name) => ({ value: name, label: name }))]}
          value={group}
          onChange={setGroup}
        />
      )}
      <p>
        {count("up")} up, {count("respawning")} coming back, {count("waiting")} waiting, {count("dead")} out.
      </p>
      <div class="row fill">
        <Button big icon="pause" onClick={() => order({ type: "crew.hold", characters }, "The crew are held")}>
          Hold
        </Button>
        <Button
          big
          kind="primary"
          icon="play"
          onClick={() => order({ type: "crew.release", characters }, "The crew are released")}
        >
          Release
        </Button>
      </div>
      <small>Held crew who fall wait until you release them, and then come back together.</small>
      <div class="row lives">
        <Lives value={lives} onChange={setLives} />
        <Button onClick={() => order({ type: "crew.lives", characters, lives: lives || undefined }, limit)}>
          Set lives
        </Button>
      </div>
    </Dialog>
  );
}

export function CrewOrdersButton({ mission }: { mission: MissionView }): JSX.Element | null {
  if (!mission.participants.some(({ crew }) => crew)) return null;
  return <Button onClick={() => openDialog((close) => <Orders onClose={close} />)}>Crew</Button>;
}
