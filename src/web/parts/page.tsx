import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId } from "preact/hooks";
import { lostSince } from "../shell/live.ts";
import type { Query } from "../shell/query.ts";
import { Button } from "./button.tsx";
import { Icon, type IconName } from "./icon.tsx";

interface Titled {
  title: string;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

/** The root of every screen. `wide` lets it fill a large display. */
export function Page({
  title,
  lead,
  actions,
  wide,
  children,
}: Titled & { lead?: string; wide?: boolean }): JSX.Element {
  useEffect(() => {
    document.title = `${title} · Aftermath Referee`;
  }, [title]);
  return (
    <div class={wide ? "page wide" : "page"}>
      <div class="heading">
        <div class="grow">
          <h1>{title}</h1>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

export function Section({ title, count, actions, children }: Titled & { count?: number | string }): JSX.Element {
  const id = useId();
  return (
    <section class="section" aria-labelledby={id}>
      <div class="heading">
        <h2 class="grow">
          <span id={id}>{title}</span> {count !== undefined && <span class="count">{count}</span>}
        </h2>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

/** Stands where there is nothing to show, and says what to do about that. */
export function Empty({ icon, title, children }: Omit<Titled, "actions"> & { icon: IconName }): JSX.Element {
  return (
    <div class="empty">
      <Icon name={icon} />
      <strong>{title}</strong>
      {children}
    </div>
  );
}

export type Tone = "good" | "info" | "warning" | "bad";

const TONE_ICONS = { good: "check", info: "eye", warning: "warning", bad: "warning" } as const;

export function Callout(props: { tone: Tone; icon?: IconName; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`callout ${props.tone}`}>
      <Icon name={props.icon ?? TONE_ICONS[props.tone]} />
      <div class="grow stack tight">{props.children}</div>
    </div>
  );
}

/** A system's own message, which a volunteer need not meet. */
export function Detail({ text }: { text?: string }): JSX.Element | null {
  if (!text) return null;
  return (
    <details>
      <summary>Details</summary>
      <small>{text}</small>
    </details>
  );
}

const FEW_REASONS = 5;

/** A long list is folded, so that thirty helmets do not bury the button below them. */
export function Reasons({
  reasons = [],
  unfolded,
}: {
  reasons?: readonly string[];
  unfolded?: boolean;
}): JSX.Element | null {
  const all = [...new Set(reasons)];
  const list = (some: string[]): JSX.Element => (
    <ul class="reasons">
      {some.map((reason) => (
        <li key={reason}>{reason}</li>
      ))}
    </ul>
  );
  if (unfolded || all.length <= FEW_REASONS) return all.length > 0 ? list(all) : null;
  const [first, rest] = [all.slice(0, FEW_REASONS - 2), all.slice(FEW_REASONS - 2)];
  return (
    <div>
      {list(first)}
      <details>
        <summary>And {rest.length} more</summary>
        {list(rest)}
      </details>
    </div>
  );
}

/** Shows a query's answer, or that it is on its way, or why it failed. */
export function Loaded<Result>(props: {
  query: Query<Result>;
  children(data: Result): ComponentChildren;
}): JSX.Element {
  const { data, failure, reload } = props.query;
  if (data !== undefined) return <>{props.children(data)}</>;
  if (!failure)
    return <p class="muted">{lostSince.value ? "This needs the Pi, which is out of reach." : "Asking the Pi…"}</p>;
  return (
    <Callout tone="bad">
      <p role="alert">{failure.message}</p>
      <Reasons reasons={failure.reasons} />
      {failure.passing && <Button onClick={reload}>Ask again</Button>}
    </Callout>
  );
}
