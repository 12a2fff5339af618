import type { JSX } from "preact";
import { ROLE_NAMES } from "../../rules/roles.ts";
import { RoleCards } from "../pairing/role-cards.tsx";
import { Icon } from "../parts/icon.tsx";
import { LinkList } from "../parts/link-list.tsx";
import { Page } from "../parts/page.tsx";
import { SCREENS, type Screen } from "../screens.ts";
import { mayOpen, me } from "./live.ts";
import { isAt, Link } from "./router.tsx";
import { ThemeButton } from "./theme-button.tsx";

const entries = (): Screen[] => SCREENS.filter(({ path, under }) => !under && mayOpen(path));
const others = (): Screen[] => entries().filter(({ about }) => about);
const isCurrent = (entry: Screen): boolean =>
  SCREENS.some(({ path, under = path }) => under === entry.path && isAt(path));

/** On a phone, a bottom tab bar with the other screens behind "More". A wide screen lists them all. */
export function Navigation(): JSX.Element {
  return (
    <nav class="navigation" aria-label="Screens">
      {entries().map((entry) => (
        <Link key={entry.path} to={entry.path} current={isCurrent(entry)} class={entry.about ? "other" : undefined}>
          <Icon name={entry.icon} />
          {entry.title}
        </Link>
      ))}
      <Link to="/more" class="more" current={isAt("/more") || others().some(isCurrent)}>
        <Icon name="more" />
        More
      </Link>
    </nav>
  );
}

export function More(): JSX.Element {
  const { name, role = "display" } = me.value ?? {};
  return (
    <Page title="More" lead={`This device is ${name}, a ${ROLE_NAMES[role]}.`} actions={<ThemeButton worded />}>
      <RoleCards only={role} />
      <LinkList places={others()} />
    </Page>
  );
}
