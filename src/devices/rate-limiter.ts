export const BURST = 5000;
export const PER_SECOND = 250;
export const MAX_UNKNOWN_HELMETS = 2000;
const FORGET_AFTER_MS = 600_000;

/** A token bucket per helmet. The burst fits a whole backlog, and the refill rate is faster than any gun fires. */
export class RateLimiter {
  readonly #helmets = new Map<string, { left: number; at: number }>();
  #sweptAt = 0;

  /** Counts one message, or returns why it must be dropped. The cap on unknown helmets never blocks an enrolled one. */
  spend(helmet: string, enrolled: boolean, now: number): "flood" | "crowd" | undefined {
    let bucket = this.#helmets.get(helmet);
    if (!bucket) {
      if (!enrolled && !this.#hasRoom(now)) return "crowd";
      bucket = { left: BURST, at: now };
      this.#helmets.set(helmet, bucket);
    }
    bucket.left = Math.min(BURST, bucket.left + ((now - bucket.at) * PER_SECOND) / 1000);
    bucket.at = now;
    if (bucket.left < 1) return "flood";
    bucket.left--;
    return undefined;
  }

  #hasRoom(now: number): boolean {
    if (this.#helmets.size >= MAX_UNKNOWN_HELMETS && now - this.#sweptAt > 1000) {
      this.#sweptAt = now;
      for (const [helmet, { at }] of this.#helmets) if (now - at > FORGET_AFTER_MS) this.#helmets.delete(helmet);
    }
    return this.#helmets.size < MAX_UNKNOWN_HELMETS;
  }
}
