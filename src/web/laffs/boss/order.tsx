import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../parts/button.tsx";
import { ManyChoices } from "../../parts/choices.tsx";
import { Dialog } from "../../parts/dialog.tsx";
import { send } from "../../shell/commands.tsx";
import { state } from "../../shell/live.ts";
import { isPlaying, nameOptions, onStage, sheetOf } from "../sheets.tsx";

/** Players' characters usually act before the foes. */
export function withNewcomer(names: string[], name: string): string[] {
  const firstFoe = sheetOf(name)?.foe ? -1 : names.findIndex((other) => sheetOf(other)?.foe);
  return firstFoe < 0 ? [...names, name] : [...names.slice(0, firstFoe), name, ...names.slice(firstFoe)];
}

/** Who is in the scene, and in what order they act. */
export function Order({ onClose }: { onClose(): void }): JSX.Element {
  const { characters, scene } = state.value.laffs;
  const running = scene.lineup.length > 0;
  const [names, setNames] = useState(onStage().flatMap(({ name, hitPoints }) => (hitPoints === 0 ? [] : name)));
  const waiting = characters.filter((one) => isPlaying(one) && !names.includes(one.name));

  const stage = (characters: string[], keep: boolean, label: string) => async (): Promise<void> => {
    if (await send({ type: "laffs.scene", characters, keep }, { label, quiet: true })) onClose();
  };
  const sooner = (place: number): void =>
    setNames([...names.slice(0, place - 1), ...names.slice(place - 1, place + 1).reverse(), ...names.slice(place + 1)]);

  return (
    <Dialog
      title={running ? "Turn order" : "Start a scene"}
      action={running ? "Carry on in this order" : "Action!"}
      disabled={names.length === 0}
      onSubmit={stage(names, running, running ? "The order is changed" : "The scene begins")}
      onClose={onClose}
    >
      {names.length > 0 && (
        <ol class="list">
          {names.map((name, place) => (
            <li key={name} class="item">
              <span class="grow">
                {place + 1}. <strong>{name}</strong>
              </span>
              <Button label={`${name} acts sooner`} disabled={place === 0} onClick={() => sooner(place)}>
                Sooner
              </Button>
              <Button
                icon="minus"
                label={`Leave ${name} out`}
                onClick={() => setNames(names.filter((one) => one !== name))}
              />
            </li>
          ))}
        </ol>
      )}
      {names.length > 1 && <Button onClick={() => setNames([])}>Leave everybody out, and pick</Button>}
      {waiting.length > 0 && (
        <ManyChoices
          label="Bring in"
          options={nameOptions(waiting)}
          value={[]}
          onChange={([name]) => name && setNames(withNewcomer(names, name))}
        />
      )}
      {running && (
        <div class="two-up apart">
          <Button icon="play" disabled={names.length === 0} onClick={stage(names, false, "A new scene begins")}>
            New scene
          </Button>
          <Button icon="stop" onClick={stage([], false, "The scene is over")}>
            End the scene
          </Button>
        </div>
      )}
      <small>
        Dazes end when a scene starts or ends. A temporary raise ends with its scene; one bought between scenes lasts
        for the next.
      </small>
    </Dialog>
  );
}
