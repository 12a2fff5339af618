/**
 * What a helmet should do, in words that suit every game.
 *
 * - `idle`: nobody wears it, or no mission runs. The gun is free for test shots.
 * - `play`: its wearer is in the fight.
 * - `down`: its wearer has just fallen. Flash, beep and lock the gun.
 * - `safe`: its wearer may move but not fight. Lock the gun.
 * - `out`: its wearer has left the mission. Lock the gun.
 * - `pause`: a safety pause. Lock the gun.
 */
export const SIGNALS = ["idle", "play", "down", "safe", "out", "pause"] as const;
export type Signal = (typeof SIGNALS)[number];

export const locksGun = (signal: Signal): boolean => signal !== "idle" && signal !== "play";
