import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./icon.tsx";

interface Props {
  primary?: boolean;
  accept?: string;
  onChoose(file: File): unknown;
  children: ComponentChildren;
}

/** A button that asks for a file. */
export function FileChoice({ primary, accept, onChoose, children }: Props): JSX.Element {
  async function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): Promise<void> {
    const file = input.files?.[0];
    if (file) await onChoose(file);
    // Otherwise the same file, once put right, could not be chosen again.
    input.value = "";
  }
  return (
    <label class={`button file-choice ${primary ? "primary" : ""}`}>
      <Icon name="upload" />
      {children}
      <input type="file" accept={accept} onChange={choose} />
    </label>
  );
}
