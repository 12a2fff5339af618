import { signal } from "@preact/signals";

/** A delayed message must not move the clock back, so each update corrects a fast local clock by only this much. */
const DRIFT_SECONDS = 0.005;
const SLOWEST_MESSAGE_SECONDS = 2;

let lastSync = { seconds: 0, when: 0, running: false };
/** The Pi has restarted and its clock is behind, so a time read off it would mean nothing. */
let behind = false;

/** Whole seconds on the mission clock, for showing. It stands still while the connection is lost. */
export const clock = signal(0);

// `Date.now`, unlike `performance.now`, keeps advancing while a phone sleeps.
const estimated = (): number => lastSync.seconds + (lastSync.running ? (Date.now() - lastSync.when) / 1000 : 0);

/** The latest wall-clock interval in which this device's clock kept running while the mission clock was stopped. */
let outOfSync = { from: 0, to: 0 };

export const wasOutOfSync = (when: number): boolean => when > outOfSync.from && when < outOfSync.to;

export function setClock(seconds: number, running: boolean): void {
  if (lastSync.running && estimated() - seconds > SLOWEST_MESSAGE_SECONDS)
    outOfSync = { from: lastSync.when, to: Date.now() };
  lastSync = { seconds, when: Date.now(), running };
  showClock();
}

export function adjustClock(seconds: number): void {
  const ahead = estimated() - DRIFT_SECONDS - seconds;
  setClock(ahead > 0 && ahead < SLOWEST_MESSAGE_SECONDS ? seconds + ahead : seconds, lastSync.running);
}

export function setClockBehind(isBehind: boolean): void {
  behind = isBehind;
}

export function showClock(): void {
  clock.value = Math.floor(estimated());
}

/** The `at` for a command that should count from this tap, however late it gets through. */
export function tapTime(): number | undefined {
  return lastSync.running && !behind ? Math.max(0, Math.floor(estimated() * 1000) / 1000) : undefined;
}
