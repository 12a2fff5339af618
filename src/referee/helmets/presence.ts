import type { DeviceMessage } from "../ports/devices.ts";

/** What was last heard from a helmet. It is not stored: the next beat says it again. */
export interface Presence {
  kind: string;
  /** On the monotonic clock. */
  heard: number;
  native: boolean;
  battery?: number;
  rssi?: number;
}

const NATIVE_SILENCE_MS = 15_000;
/** Other makers' devices speak only when hit, or every five minutes. */
const OTHER_SILENCE_MS = 11 * 60_000;
export const LOW_BATTERY = 20;

/** Which helmets are in touch. */
export class Presences {
  readonly #heard = new Map<string, Presence>();

  of(helmet: string): Presence | undefined {
    return this.#heard.get(helmet);
  }

  get ids(): string[] {
    return [...this.#heard.keys()];
  }

  notice(report: DeviceMessage, monotonic: number): void {
    const was = this.#heard.get(report.helmet);
    const { battery = was?.battery, rssi = was?.rssi } = report.type === "beat" ? report : {};
    this.#heard.set(report.helmet, {
      kind: report.kind,
      heard: monotonic,
      native: report.stamp !== undefined,
      battery,
      rssi,
    });
  }

  isSilent(helmet: string, monotonic: number): boolean {
    const presence = this.#heard.get(helmet);
    return !presence || monotonic - presence.heard > (presence.native ? NATIVE_SILENCE_MS : OTHER_SILENCE_MS);
  }
}
