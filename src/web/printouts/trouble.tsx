import type { JSX } from "preact";
import { Callout } from "../parts/page.tsx";
import { troubles } from "../shell/live.ts";
import { Link } from "../shell/router.tsx";

/** For the screens that follow a close, since a printer takes a while to fail. */
export function PrinterTrouble(): JSX.Element | null {
  const trouble = troubles.value.find(({ source }) => source === "printer");
  if (!trouble) return null;
  return (
    <Callout tone="bad" icon="printer">
      <p role="alert">
        {trouble.text} <Link to="/printouts">See the printouts</Link>.
      </p>
    </Callout>
  );
}
