import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ColumnView } from "../../../rules/aftermath/club-columns.ts";
import { isNotes } from "../../../rules/aftermath/club-words.ts";
import { Button } from "../../parts/button.tsx";
import { ask, Dialog, openDialog } from "../../parts/dialog.tsx";
import { Field, Switch } from "../../parts/field.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Loaded } from "../../parts/page.tsx";
import { send } from "../../shell/commands.tsx";
import { useQuery } from "../../shell/query.ts";

function ColumnDialog({ was, onClose }: { was?: ColumnView; onClose(): void }): JSX.Element {
  const [name, setName] = useState(was?.name ?? "");
  const [shared, setShared] = useState(was?.shared ?? false);
  async function save(): Promise<void> {
    const command = {
      type: "column.set",
      name: was?.name ?? name,
      rename: name,
      shared: shared && !isNotes(name),
    } as const;
    if (await send(command, { label: `${name} is saved` })) onClose();
  }
  async function remove({ name }: ColumnView): Promise<void> {
    const body = "What it says of each character goes with it. Export the roster first to keep a copy.";
    if (!(await ask({ title: `Delete ${name}?`, body, action: "Delete", danger: true }))) return;
    if (await send({ type: "column.delete", name }, { label: `${name} is deleted` })) onClose();
  }
  return (
    <Dialog
      title={was?.name ?? "New column"}
      action="Save"
      others={was && <Button onClick={() => remove(was)}>Delete</Button>}
      onSubmit={save}
      onClose={onClose}
    >
      <Field
        label="Heading"
        placeholder="Faction"
        required
        autoFocus={!was}
        most={64}
        value={name}
        onChange={setName}
      />
      {!isNotes(name) && (
        <Switch
          label="Share it"
          hint="Marshals see it too, and it is printed on character sheets."
          value={shared}
          onChange={setShared}
        />
      )}
    </Dialog>
  );
}

export function Columns(): JSX.Element {
  const query = useQuery<ColumnView[]>("/api/games/aftermath/columns");
  const open = (was?: ColumnView): void => openDialog((close) => <ColumnDialog was={was} onClose={close} />);
  return (
    <>
      <p class="muted">They come in and go out with the roster. Fill them in on a character's page.</p>
      <Loaded query={query}>
        {(columns) =>
          columns.length > 0 && (
            <ul class="list">
              {columns.map((column) => (
                <li key={column.name}>
                  <button type="button" class="item" onClick={() => open(column)}>
                    <span class="grow">
                      <strong>{column.name}</strong>
                      <small>{column.shared ? "Shared" : "Only referees see it"}</small>
                    </span>
                    <Icon name="edit" />
                  </button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <Button icon="plus" onClick={() => open()}>
        Add a column
      </Button>
    </>
  );
}
