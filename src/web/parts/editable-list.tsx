import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./button.tsx";
import { Dialog, openDialog } from "./dialog.tsx";
import { Icon } from "./icon.tsx";

interface Kind<Entry> {
  /** What one is called: "objective". */
  noun: string;
  blank: Entry;
  describe(entry: Entry): { title: string; detail: string };
  fields(entry: Entry, onChange: (entry: Entry) => void): ComponentChildren;
}

interface EditProps<Entry> extends Pick<Kind<Entry>, "noun" | "fields"> {
  first: Entry;
  onSave(entry: Entry): void;
  onRemove?(): void;
  onClose(): void;
}

function Edit<Entry>({ noun, fields, first, onSave, onRemove, onClose }: EditProps<Entry>): JSX.Element {
  const [entry, setEntry] = useState(first);
  const closing = (work: () => void) => (): void => {
    work();
    onClose();
  };
  return (
    <Dialog
      title={`${onRemove ? "Change" : "Add"} ${noun}`}
      action={onRemove ? "Keep" : "Add"}
      others={onRemove && <Button onClick={closing(onRemove)}>Remove</Button>}
      onSubmit={closing(() => onSave(entry))}
      onClose={onClose}
    >
      {fields(entry, setEntry)}
    </Dialog>
  );
}

interface ListProps<Entry> extends Kind<Entry> {
  label: string;
  value: readonly Entry[];
  onChange(value: Entry[]): void;
}

/** A form's short list, each entry of which is edited in a dialog. */
export function EditableList<Entry>({
  label,
  value,
  onChange,
  blank,
  describe,
  ...kind
}: ListProps<Entry>): JSX.Element {
  const add = (): void =>
    openDialog((close) => (
      <Edit {...kind} first={blank} onSave={(entry) => onChange([...value, entry])} onClose={close} />
    ));
  const edit = (first: Entry): void =>
    openDialog((close) => (
      <Edit
        {...{ ...kind, first }}
        onSave={(entry) => onChange(value.map((one) => (one === first ? entry : one)))}
        onRemove={() => onChange(value.filter((one) => one !== first))}
        onClose={close}
      />
    ));
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      {value.length > 0 && (
        <ul class="list">
          {value.map((entry, place) => (
            <li key={place}>
              <button type="button" class="item" onClick={() => edit(entry)}>
                <span class="grow">
                  <strong>{describe(entry).title}</strong>
                  <small>{describe(entry).detail}</small>
                </span>
                <Icon name="edit" />
              </button>
            </li>
          ))}
        </ul>
      )}
      <Button icon="plus" onClick={add}>
        Add {kind.noun}
      </Button>
    </fieldset>
  );
}
