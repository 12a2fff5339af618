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

export const muted = preference("muted", false);
/** A browser lets a page sound and vibrate only after a tap on it. */
export const speaker = signal<AudioContext>();

export function wakeSpeaker(): void {
  speaker.value ??= new AudioContext();
  // A phone suspends it again for a call or a locked screen.
  void speaker.value.resume();
}

export function ring(kind: Alarm["kind"]): void {
  const audio = speaker.peek();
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
