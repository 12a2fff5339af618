/** A helmet's uptime when it sent something, and the field time of its arrival less that uptime. */
export type Sample = [now: number, offset: number];

/** Twice what a cheap ceramic resonator drifts. */
const MAX_DRIFT = 0.02;
const LEAST_DOUBT = 0.0005;
/** What a good sample's delay may be off by. */
const JITTER_MS = 300;
const BUCKET_MS = 15_000;
/** A message this far behind the newest was overtaken. If all are, for as long, it is the newest that was wrong. */
const OVERTAKEN_MS = 10_000;
const MAX_SAMPLES = 20;
const SHORTEST_BASELINE_MS = 20_000;
/** Only the last minute or so before an event speaks for it, so a clock that stalls is soon forgiven. */
const SAMPLES_BEFORE = 4;

/**
 * Turns one boot's uptimes into field time.
 *
 * Nothing arrives before it is sent, so every sample's offset lies on or above the true one, which is a line that
 * slopes with the helmet's drift. The best estimate is therefore the lowest that any sample allows along that slope.
 * The slope matters: over a two-minute blackout, a drift of 1% is more than a second.
 */
export class HelmetClock {
  samples: Sample[];
  #slope = 0;
  #doubt = MAX_DRIFT;
  #behindSince?: number;

  constructor(samples: Sample[] = []) {
    this.samples = samples;
    this.#fit();
  }

  hear(now: number, arrived: number): void {
    if (now < (this.samples.at(-1)?.[0] ?? 0) - OVERTAKEN_MS) {
      this.#behindSince ??= arrived;
      if (arrived - this.#behindSince < OVERTAKEN_MS) return;
      this.samples = [];
    }
    this.#behindSince = undefined;
    const offset = arrived - now;
    const bucket = Math.floor(now / BUCKET_MS);
    const rival = this.samples.find(([then]) => Math.floor(then / BUCKET_MS) === bucket);
    if (rival && rival[1] + this.#slope * (now - rival[0]) <= offset) return;
    // A sample that no drift could reconcile with this one was held up on its way, and tells nothing.
    const kept = this.samples.filter(
      (old) => old !== rival && old[1] <= offset + JITTER_MS + MAX_DRIFT * Math.abs(now - old[0]),
    );
    this.samples = [...kept, [now, offset] as Sample].sort((one, other) => one[0] - other[0]).slice(-MAX_SAMPLES);
    this.#fit();
  }

  shift(ms: number): void {
    this.samples = this.samples.map(([now, offset]) => [now, offset + ms]);
  }

  /** The field time at which the latest sample arrived. */
  get heard(): number | undefined {
    const latest = this.samples.at(-1);
    return latest && latest[0] + latest[1];
  }

  /** The field time of an uptime, by the sample that bounds it best once doubt about the slope is allowed for. */
  timeOf(uptime: number): number | undefined {
    const before = this.samples.findLastIndex(([now]) => now <= uptime) + 1;
    let [best, bestBound]: [number | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
    for (const [now, offset] of this.samples.slice(Math.max(0, before - SAMPLES_BEFORE))) {
      const time = uptime + offset + this.#slope * (uptime - now);
      const bound = time + this.#doubt * Math.abs(uptime - now);
      if (bound < bestBound) [best, bestBound] = [Math.round(time), bound];
    }
    return best;
  }

  /** The slope is that of the line through two samples which passes lowest under the middle of them all. */
  #fit(): void {
    [this.#slope, this.#doubt] = [0, MAX_DRIFT];
    const middle = ((this.samples[0]?.[0] ?? 0) + (this.samples.at(-1)?.[0] ?? 0)) / 2;
    let lowest = Number.POSITIVE_INFINITY;
    for (const [early, earlyOffset] of this.samples) {
      for (const [late, lateOffset] of this.samples) {
        if (early > middle || late < middle || late - early < SHORTEST_BASELINE_MS) continue;
        const slope = (lateOffset - earlyOffset) / (late - early);
        const height = earlyOffset + slope * (middle - early);
        if (height >= lowest || Math.abs(slope) > MAX_DRIFT) continue;
        [lowest, this.#slope, this.#doubt] = [height, slope, Math.max(LEAST_DOUBT, JITTER_MS / (late - early))];
      }
    }
  }
}
