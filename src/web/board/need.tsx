import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "../parts/icon.tsx";
import type { Tone } from "../parts/page.tsx";

/** One row under "Needs you". */
export function Need(props: {
  tone: Tone;
  icon: IconName;
  title: string;
  detail?: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <li class={`item need ${props.tone}`}>
      <Icon name={props.icon} />
      <span class="grow">
        <strong>{props.title}</strong>
        {props.detail && <small>{props.detail}</small>}
      </span>
      {props.children}
    </li>
  );
}
