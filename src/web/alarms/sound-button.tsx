import type { JSX } from "preact";
import { Button } from "../parts/button.tsx";
import { notify } from "../shell/notices.tsx";
import { audible, muted, obeysSilentSwitch, ring, wakeSpeaker } from "./sound.ts";

export function SoundButton(): JSX.Element {
  const on = audible.value && !muted.value;
  const blocked = !audible.value && !muted.value;
  function toggle(): void {
    muted.value = on;
    if (on) return;
    void wakeSpeaker().then(() => ring("down"));
    if (obeysSilentSwitch)
      notify({ tone: "warning", text: "If you heard no beep, turn off the phone's silent switch." });
  }
  const onText = obeysSilentSwitch ? "Alarms are on, unless the phone is on silent" : "Alarms are on";
  const offText = blocked ? "Alarms cannot sound" : "Alarms are off";
  return (
    <Button
      icon={on ? "bell" : "bell-off"}
      kind={blocked ? "danger" : undefined}
      label={on ? `${onText}. Switch them off` : `${offText}. Switch them on`}
      onClick={toggle}
    >
      {on && obeysSilentSwitch ? "?" : undefined}
    </Button>
  );
}
