import type { ComponentChildren, JSX } from "preact";

export const FIXED = "Fixed by the Pi's config file.";

/** Shows a setting that the config file gives, and lets nobody change it. */
export function Fixable({ fixed, children }: { fixed: boolean; children: ComponentChildren }): JSX.Element {
  if (!fixed) return <>{children}</>;
  return (
    <fieldset class="field" disabled>
      {children}
      <small>{FIXED}</small>
    </fieldset>
  );
}
