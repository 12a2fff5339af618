import type { JSX } from "preact";
import { Link } from "../shell/router.tsx";
import { Icon, type IconName } from "./icon.tsx";

interface Place {
  path: string;
  icon: IconName;
  title: string;
  about?: string;
}

export function LinkList({ places }: { places: readonly Place[] }): JSX.Element {
  return (
    <ul class="list">
      {places.map(({ path, icon, title, about }) => (
        <li key={path}>
          <Link to={path} class="item">
            <Icon name={icon} />
            <span class="grow">
              <strong>{title}</strong>
              <small>{about}</small>
            </span>
            <Icon name="next" />
          </Link>
        </li>
      ))}
    </ul>
  );
}
