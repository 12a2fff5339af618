import { signal } from "@preact/signals";

/** A delayed message must not move the clock back, so each update corrects a fast local clock by only this much. */
const DRIFT_SECONDS = 0.005;
const SLOWEST_MESSAGE_SECONDS = 2;

let lastSync = { seconds: 0, when: 0, running: false };

/** Whole seconds on the mission clock, for showing. It stands still while the connection is lost. */
export const clock = signal(0);

// `Date.now`, unlike `performance.now`, keeps advancing while a phone sleeps.
const estimated = (): number => lastSync.seconds + (lastSync.running ? (Date.now() - lastSync.when) / 1000 : 0);

export function setClock(seconds: number, running: boolean): void {
  lastSync = { seconds, when: Date.now(), running };
  showClock();
}

export function adjustClock(seconds: number): void {
  const ahead = estimated() - DRIFT_SECONDS - seconds;
  setClock(ahead > 0 && ahead < SLOWEST_MESSAGE_SECONDS ? seconds + ahead : seconds, lastSync.running);
}

export function showClock(): void {
  clock.value = Math.floor(estimated());
}
