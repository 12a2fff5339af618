import { computed, signal } from "@preact/signals";
import { type ComponentChildren, Fragment, type JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { LostBanner } from "../shell/lost.tsx";
import { moveOn, Notices } from "../shell/notices.tsx";
import { closeOnBack } from "../shell/router.tsx";
import { Button, useOnce } from "./button.tsx";

export interface DialogProps {
  title: string;
  onClose(): void;
  /** Runs before `onClose` for Cancel and the cross, but not for Back or Escape, which may be a slip. */
  onCancel?(): void;
  /** The words on its main button, which the Enter key presses too. Without them it has no foot. */
  action?: string;
  onSubmit?(): unknown;
  danger?: boolean;
  disabled?: boolean;
  /** Buttons before the main one, in place of Cancel. */
  others?: ComponentChildren;
  wide?: boolean;
  /** It keeps one height while its content loads or grows, so that no button moves under the thumb. */
  tall?: boolean;
  children?: ComponentChildren;
}

/** All else is inert behind a modal dialog, so the topmost one shows the notices. */
const showing = signal<string[]>([]);
export const noDialogIsOpen = computed(() => showing.value.length === 0);

/** Open for as long as it is rendered. It is a form, so its fields' `required` and limits are checked. */
export function Dialog({ title, onClose, action, onSubmit, children, ...props }: DialogProps): JSX.Element {
  const id = useId();
  const element = useRef<HTMLDialogElement>(null);
  const [run, busy] = useOnce();
  useLayoutEffect(() => {
    const [dialog, opener] = [element.current, document.activeElement];
    moveOn();
    dialog?.showModal();
    showing.value = [...showing.value, id];
    const leaveHistory = closeOnBack(() => dialog?.close());
    return () => {
      leaveHistory();
      showing.value = showing.value.filter((other) => other !== id);
      dialog?.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, [id]);
  const submit = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
    if (onSubmit) void run(onSubmit);
  };
  const cancel = (): void => {
    props.onCancel?.();
    onClose();
  };
  const onTop = showing.value.at(-1) === id;

  return (
    <dialog
      ref={element}
      class={["dialog", props.wide && "wide", props.tall && "tall"].filter(Boolean).join(" ")}
      aria-labelledby={id}
      onClose={() => showing.value.includes(id) && onClose()}
    >
      <form onSubmit={submit}>
        <div class="dialog-head">
          <h2 id={id} class="grow">
            {title}
          </h2>
          <Button kind="quiet" icon="close" label="Close" onClick={cancel} />
        </div>
        {onTop && <LostBanner />}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
        <div class="dialog-body stack" tabIndex={0}>
          {children}
        </div>
        {onTop && <Notices />}
        {action && (
          <div class="dialog-foot">
            {props.others ?? <Button onClick={cancel}>Cancel</Button>}
            <Button submit kind={props.danger ? "danger" : "primary"} disabled={props.disabled} busy={busy}>
              {action}
            </Button>
          </div>
        )}
      </form>
    </dialog>
  );
}

const opened = signal<{ key: number; content: ComponentChildren }[]>([]);
let count = 0;

/** Opens a dialog from a handler. It outlives whatever opened it, such as a row that a hit moves elsewhere. */
export function openDialog(draw: (close: () => void) => ComponentChildren): void {
  const key = ++count;
  const close = (): void => {
    opened.value = opened.value.filter((one) => one.key !== key);
  };
  opened.value = [...opened.value, { key, content: draw(close) }];
}

export function Dialogs(): JSX.Element {
  return (
    <>
      {opened.value.map(({ key, content }) => (
        <Fragment key={key}>{content}</Fragment>
      ))}
    </>
  );
}

type Question = Pick<DialogProps, "title" | "danger"> & { action: string; body: ComponentChildren };

/** Gives whether the user agreed. */
export function ask({ body, ...question }: Question): Promise<boolean> {
  return new Promise((resolve) =>
    openDialog((close) => {
      const answer = (agreed: boolean) => (): void => {
        close();
        resolve(agreed);
      };
      return (
        <Dialog {...question} onClose={answer(false)} onSubmit={answer(true)}>
          {typeof body === "string" ? <p>{body}</p> : body}
        </Dialog>
      );
    }),
  );
}
