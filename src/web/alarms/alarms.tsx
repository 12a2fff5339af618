import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { overdueIn } from "../camp/overdue.ts";
import { clock } from "../shell/clock.ts";
import { camp, helmets, lostSince, mission, ready, troubles } from "../shell/live.ts";
import { notify } from "../shell/notices.tsx";
import { isAt } from "../shell/router.tsx";
import { AlarmDetector } from "./alarm-detector.ts";
import { ring, wakeSpeaker } from "./sound.ts";

const detector = new AlarmDetector();

/** Sounds the alarms on whichever screen is open, and says them to a screen reader. */
export function Alarms(): JSX.Element {
  const [said, setSaid] = useState("");
  useEffect(() => addEventListener("click", wakeSpeaker), []);
  useSignalEffect(() => {
    if (!ready.value) return;
    const snapshot = { mission: mission.value, camp: camp.value, helmets: helmets.value, troubles: troubles.value };
    const alarms = detector.look({ ...snapshot, clock: clock.value, lost: lostSince.value !== undefined }, Date.now());
    const [gravest] = alarms;
    if (!gravest) return;
    ring(gravest.kind);
    setSaid(alarms.map(({ text }) => text).join(". "));
    // The board and base camp show it themselves, and every screen shows who is missing.
    if (gravest.kind === "overdue" && overdueIn(camp.value).length > 0 && !isAt("/camp") && !isAt("/board"))
      queueMicrotask(() => notify({ tone: "warning", text: "Somebody is overdue at base camp. Send a search party." }));
  });
  return (
    <p class="for-readers" aria-live="assertive">
      {said}
    </p>
  );
}
