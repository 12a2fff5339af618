import type { JSX } from "preact";
import { Button } from "../parts/button.tsx";
import { switchTheme, theme } from "./theme.ts";

export function ThemeButton({ worded }: { worded?: boolean }): JSX.Element {
  const night = theme.value === "dark";
  const [icon, words] = night ? (["sun", "Colours for sunlight"] as const) : (["moon", "Colours for night"] as const);
  return (
    <Button kind={worded ? undefined : "quiet"} icon={icon} label={words} onClick={switchTheme}>
      {worded ? words : undefined}
    </Button>
  );
}
