import { z } from "zod";
import type { Records, Table } from "../rules/records.ts";
import { counted } from "../rules/words.ts";
import type { Mission } from "./missions/mission.ts";
import type { Host } from "./ports/store.ts";

/** What a screen says over its socket, every second or two. */
export const phoneMessage = z.strictObject({
  /** How many of its actions from play it still has to send. */
  waiting: z.int().min(0).max(100_000),
  /** Its page is closing. */
  leaving: z.boolean().optional(),
});
export type PhoneMessage = z.infer<typeof phoneMessage>;

/** A paired referee's device. Its id is its credential's. */
export interface Phone {
  id: number;
  name: string;
}

/** A phone that may have something from this mission which the Pi does not. */
type PhoneRow = Phone & { mission: number };

const QUIET_MS = 10_000;

/** Which referees' phones a mission must hear from, which is stored, and what each said last, which is not. */
export class Phones {
  readonly #records: Records;
  readonly #host: Host;
  readonly #heard = new Map<number, { at: number; waiting: number }>();

  constructor(records: Records, host: Host) {
    [this.#records, this.#host] = [records, host];
  }

  get #table(): Table<PhoneRow> {
    return this.#records.table<PhoneRow>("phones");
  }

  /** Any request shows that a phone is in touch. */
  notice(id: number, waiting = this.#heard.get(id)?.waiting ?? 0): void {
    this.#heard.set(id, { at: this.#host.monotonic(), waiting });
  }

  /** Takes a phone's message, and gives the write that it calls for, if any. */
  hear({ id, name }: Phone, { waiting, leaving }: PhoneMessage, mission?: Mission): (() => void) | undefined {
    this.notice(id, waiting);
    const open = mission && !mission.paper && mission.phase !== "setup" && !mission.timeline.clock.sealed;
    const awaited = open && (waiting > 0 || (mission.underWay && !leaving)) ? mission.id : undefined;
    if (this.#table.find({ id })?.mission === awaited) return undefined;
    return () => (awaited === undefined ? this.#table.remove({ id }) : this.#table.put({ id, name, mission: awaited }));
  }

  /** Why the End should wait, or after it the first card. What is on its way before the End will still be in time. */
  reasonsToWait(mission: Mission): string[] {
    return this.#table.all({ mission: mission.id }).flatMap(({ id, name }) => {
      const { at = Number.NEGATIVE_INFINITY, waiting = 0 } = this.#heard.get(id) ?? {};
      if (this.#host.monotonic() - at > QUIET_MS)
        return [`${name}'s phone is out of touch, and may have hits to send: bring it into range, unlocked.`];
      return waiting > 0 && !mission.underWay ? [`${name}'s phone has ${counted(waiting, "action")} waiting.`] : [];
    });
  }
}
