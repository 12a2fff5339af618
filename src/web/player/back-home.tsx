import type { JSX } from "preact";
import { Icon } from "../parts/icon.tsx";
import { Link } from "../shell/router.tsx";
import { ownPath } from "./own.ts";

export function BackHome(): JSX.Element {
  return (
    <Link to={ownPath()} class="button">
      <Icon name="back" />
      Your page
    </Link>
  );
}
