import type { JSX } from "preact";
import { Icon } from "../parts/icon.tsx";
import { LinkList } from "../parts/link-list.tsx";
import { Page } from "../parts/page.tsx";
import { SCREENS, type Screen } from "../screens.ts";
import { mayOpen, me } from "./live.ts";
import { isAt, Link } from "./router.tsx";

const others = (): Screen[] => SCREENS.filter(({ about, path }) => about && mayOpen(path));

/** On a phone, a bottom tab bar with the other screens behind "More". A wide screen lists them all. */
export function Navigation(): JSX.Element {
  return (
    <nav class="navigation" aria-label="Screens">
      {SCREENS.filter(({ path }) => mayOpen(path)).map(({ path, title, icon, about }) => (
        <Link key={path} to={path} current={isAt(path)} class={about ? "other" : undefined}>
          <Icon name={icon} />
          {title}
        </Link>
      ))}
      <Link to="/more" class="more" current={isAt("/more") || others().some(({ path }) => isAt(path))}>
        <Icon name="more" />
        More
      </Link>
    </nav>
  );
}

export function More(): JSX.Element {
  return (
    <Page title="More" lead={`This device is ${me.value?.name}, a ${me.value?.role}.`}>
      <LinkList places={others()} />
    </Page>
  );
}
