import type { ComponentChildren, JSX } from "preact";
import { openDialog } from "../parts/dialog.tsx";
import { Icon } from "../parts/icon.tsx";

export interface MenuItem {
  title: string;
  detail: string;
  dialog(close: () => void): ComponentChildren;
}

/** The rare corrections, each with a line on when to use it. Choosing one closes the menu and opens its dialog. */
export function Menu({ items, onClose }: { items: (MenuItem | false)[]; onClose(): void }): JSX.Element {
  function choose({ dialog }: MenuItem): void {
    onClose();
    openDialog(dialog);
  }
  return (
    <ul class="list">
      {items.map(
        (item) =>
          item && (
            <li key={item.title}>
              <button type="button" class="item" onClick={() => choose(item)}>
                <span class="grow">
                  <strong>{item.title}</strong>
                  <small>{item.detail}</small>
                </span>
                <Icon name="next" />
              </button>
            </li>
          ),
      )}
    </ul>
  );
}
