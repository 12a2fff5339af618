import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./icon.tsx";

export interface ButtonProps {
  kind?: "primary" | "danger" | "quiet";
  big?: boolean;
  icon?: IconName;
  /** What a screen reader says, where the words on it are missing or not enough. */
  label?: string;
  disabled?: boolean;
  busy?: boolean;
  submit?: boolean;
  /** Eases the tap guard: `repeat` counts quick taps in a row, and `always` is never ignored. */
  taps?: "repeat" | "always";
  /** While a promise that it gives is pending, further taps do nothing. */
  onClick?(): unknown;
  children?: ComponentChildren;
}

/** Gives a function that runs one job at a time, so that a tap during a slow answer does nothing, and whether one is running. */
export function useOnce(): [(job: () => unknown) => Promise<void>, boolean] {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  async function run(job: () => unknown): Promise<void> {
    if (running.current) return;
    const result = job();
    if (!(result instanceof Promise)) return;
    running.current = true;
    setBusy(true);
    await result.finally(() => {
      running.current = false;
      setBusy(false);
    });
  }
  return [run, busy];
}

export function Button({ kind, big, icon, label, submit, onClick, children, ...props }: ButtonProps): JSX.Element {
  const [run, running] = useOnce();
  return (
    <button
      type={submit ? "submit" : "button"}
      class={["button", kind, big && "big", children === undefined && "bare"].filter(Boolean).join(" ")}
      aria-label={label}
      title={children === undefined ? label : undefined}
      aria-disabled={running || props.busy || undefined}
      disabled={props.disabled}
      data-taps={props.taps}
      onClick={onClick && (() => props.busy || run(onClick))}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
