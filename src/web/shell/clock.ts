import { signal } from "@preact/signals";

/** A message that was slow on its way must not put the clock back, but a phone's drift must not build up either. */
const DRIFT_SECONDS = 0.005;
const SLOWEST_MESSAGE_SECONDS = 2;

let told = { seconds: 0, when: 0, running: false };
/** The Pi has restarted and its clock is behind, so a time read off it would mean nothing. */
let behind = false;

/** Whole seconds on the mission clock, for showing. It stands still while the connection is lost. */
export const clock = signal(0);

// The time of day, unlike `performance.now`, goes on while a phone sleeps.
const estimated = (): number => told.seconds + (told.running ? (Date.now() - told.when) / 1000 : 0);

/** The latest stretch, by the time of day, in which this device counted on while the mission clock had stopped. */
let astray = { from: 0, to: 0 };

export const wasAstray = (when: number): boolean => when > astray.from && when < astray.to;

export function setClock(seconds: number, running: boolean): void {
  if (told.running && estimated() - seconds > SLOWEST_MESSAGE_SECONDS) astray = { from: told.when, to: Date.now() };
  told = { seconds, when: Date.now(), running };
  showClock();
}

export function adjustClock(seconds: number): void {
  const ahead = estimated() - DRIFT_SECONDS - seconds;
  setClock(ahead > 0 && ahead < SLOWEST_MESSAGE_SECONDS ? seconds + ahead : seconds, told.running);
}

export function setClockBehind(isBehind: boolean): void {
  behind = isBehind;
}

export function showClock(): void {
  clock.value = Math.floor(estimated());
}

/** The `at` for a command that should count from this tap, however late it gets through. */
export function tapTime(): number | undefined {
  return told.running && !behind ? Math.max(0, Math.floor(estimated() * 1000) / 1000) : undefined;
}
