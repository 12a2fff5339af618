import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

export const address = signal(new URL(location.href));

/** What closes each open dialog, the topmost last. */
let dialogs: (() => void)[] = [];

// Each level of dialog has an entry in the history. A dialog that is closed by a tap leaves its entry for the next,
// because `history.back()` takes effect later, and would race with whatever that tap opens.
const entryDepth = (): number => history.state?.dialogs ?? 0;
let depth = entryDepth();

addEventListener("popstate", () => {
  const wentBack = entryDepth() < depth;
  const sameScreen = location.href === address.value.href;
  depth = entryDepth();
  const closing = dialogs.slice(sameScreen ? depth : 0);
  for (const close of closing) close();
  if (!sameScreen) address.value = new URL(location.href);
  else if (wentBack && closing.length === 0) history.back();
});

/** Has Back call `close` and stay on the screen. Gives the function that ends this. */
export function closeOnBack(close: () => void): () => void {
  dialogs = [...dialogs, close];
  while (depth < dialogs.length) {
    history.scrollRestoration = "manual";
    history.pushState({ dialogs: ++depth }, "");
  }
  return () => {
    dialogs = dialogs.filter((other) => other !== close);
  };
}

export function navigate(to: string, { replace = false } = {}): void {
  history[replace || depth > 0 ? "replaceState" : "pushState"](null, "", to);
  history.scrollRestoration = "auto";
  depth = 0;
  address.value = new URL(location.href);
  if (!replace) scrollTo(0, 0);
}

export function isAt(path: string): boolean {
  return `${address.value.pathname}/`.startsWith(`${path}/`);
}

interface LinkProps {
  to: string;
  class?: string;
  current?: boolean;
  children: ComponentChildren;
}

/** Goes to another screen without loading the page again, which a lost connection would not allow. */
export function Link({ to, current, ...rest }: LinkProps): JSX.Element {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(to);
  };
  return <a href={to} aria-current={current ? "page" : undefined} onClick={follow} {...rest} />;
}
