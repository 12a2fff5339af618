import { signal } from "@preact/signals";
import { preference } from "../shell/preference.ts";
import type { Alarm } from "./alarm-detector.ts";

/** Distinct enough to recognise with the phone in a pocket. Pitches are in hertz, and `ms` is each note's length. */
const TUNES: Record<Alarm["kind"], { pitches: number[]; ms: number }> = {
  down: { pitches: [1320, 1320], ms: 130 },
  out: { pitches: [880, 660, 440], ms: 320 },
  outage: { pitches: [520], ms: 700 },
  time: { pitches: [660, 880, 1100, 1320], ms: 160 },
  overdue: { pitches: [1480, 990, 1480, 990, 1480, 990], ms: 260 },
};
const REST_MS = 70;
const LATENCY_SECONDS = 0.1;

export const muted = preference("muted", false);
/** Whether sound can play. A browser allows it only after a tap, and a phone stops it for a call or a locked screen. */
export const audible = signal(false);

const { audioSession } = navigator as { audioSession?: { type: string } };
/** Only iOS has `standalone`. Where it has no audio session, a page can neither see the switch nor overrule it. */
export const obeysSilentSwitch = "standalone" in navigator && navigator.maxTouchPoints > 0 && !audioSession;

let audio: AudioContext | undefined;

function noteState(): void {
  audible.value = audio?.state === "running";
}

/** To be called on a tap. */
export async function wakeSpeaker(): Promise<void> {
  if (muted.peek()) return;
  // As for music, which an iPhone plays with its silent switch on.
  if (audioSession) audioSession.type = "playback";
  // iOS may never resume one that it has interrupted.
  if (!audio || !["running", "suspended"].includes(audio.state)) {
    audio?.close().catch(() => {});
    // It runs all day, and a longer buffer wakes the processor less often.
    audio = new AudioContext({ latencyHint: LATENCY_SECONDS });
    audio.onstatechange = noteState;
  }
  await audio.resume().catch(() => {});
  noteState();
}

document.addEventListener("visibilitychange", () => {
  noteState();
  if (!document.hidden) audio?.resume().catch(() => {});
});

export function ring(kind: Alarm["kind"]): void {
  if (!audio || muted.peek()) return;
  const { pitches, ms } = TUNES[kind];
  // iPhone browsers have no `vibrate`.
  navigator.vibrate?.(pitches.flatMap(() => [ms, REST_MS]));
  if (audio.state !== "running") return;
  for (const [place, frequency] of pitches.entries()) {
    const note = new OscillatorNode(audio, { type: "square", frequency });
    const start = audio.currentTime + (place * (ms + REST_MS)) / 1000;
    note.connect(new GainNode(audio, { gain: 0.25 })).connect(audio.destination);
    note.start(start);
    note.stop(start + ms / 1000);
  }
}
