// What a base station sends. firmware-protocol/radio.md is the specification.
import type { HelmetStatus } from "../../referee/ports/devices.ts";
import { SIGNALS } from "../../rules/signal.ts";
import { fixed, signatureOf, varint } from "./fields.ts";
import { FRAMING_BYTES, MAX_FRAME_BYTES, toFrame } from "./framing.ts";

const POLL = 0xff;
const [ASKS_BOOT, SIGNAL_SHIFT, OLD, RULES] = [4, 3, 64, 128];
const MAX_SLOTS = 16;

export interface RadioHelmet {
  id: string;
  /** 1 to 250. */
  address: number;
  key: Buffer;
}

export interface News {
  /** The boot and the uptime of the last reply that was heard. The news is signed for those alone. */
  boot: number;
  now: number;
  /** The last event that is on disk. The status includes it. */
  ack?: { boot: number; seq: number };
  status: Omit<HelmetStatus, "status">;
  withRules: boolean;
}

/** What a poll says to one helmet. */
export interface Entry {
  /** The length of its turn, or 0 for none. */
  slots: number;
  asksBoot?: boolean;
  news?: News;
}

function newsBytes({ boot, now, ack, status, withRules }: News): { flags: number; bytes: number[] } {
  const { signal, hits, armour, echoMs = 0, graceMs = 0, gun = -1, ricochets } = status;
  const old = ack && ack.boot !== boot ? fixed(ack.boot) : [];
  const rules = withRules ? [echoMs, graceMs, gun + 1, ricochets ? 1 : 0] : [];
  return {
    flags: ((SIGNALS.indexOf(signal) + 1) << SIGNAL_SHIFT) | (old.length > 0 ? OLD : 0) | (withRules ? RULES : 0),
    bytes: [...fixed(now >>> 8, 2), ...varint(ack?.seq ?? 0), ...old, ...[hits, armour, ...rules].flatMap(varint)],
  };
}

function newsWords({ ack, status: { signal, hits, armour } }: News): string {
  return `${ack ? `ack ${ack.boot}:${ack.seq} ` : ""}${signal} ${hits}+${armour}`;
}

/** A poll, which is filled one entry at a time. */
export class Poll {
  readonly number: number;
  /** How many it has given out. */
  slots = 0;
  readonly #header: number[];
  readonly #entries: number[] = [];
  readonly #words: string[] = [];

  constructor(number: number, slotMs: number) {
    this.number = number;
    this.#header = [POLL, ...fixed(number), ...varint(slotMs)];
  }

  /** False if the entry does not fit. */
  add({ id, address, key }: RadioHelmet, { slots, asksBoot, news }: Entry): boolean {
    const { flags = 0, bytes = [] } = news ? newsBytes(news) : {};
    const entry = [address, slots | (asksBoot ? ASKS_BOOT : 0) | flags, ...bytes];
    const unsent = news ? [...fixed(news.boot), ...fixed(news.now >>> 8)] : [];
    const signed = [...entry, ...signatureOf(key, this.#header, [this.slots], entry, unsent)];
    const length = FRAMING_BYTES + this.#header.length + this.#entries.length + signed.length;
    if (length > MAX_FRAME_BYTES || this.slots + slots > MAX_SLOTS) return false;
    this.#entries.push(...signed);
    this.#words.push([id, news && newsWords(news), slots > 0 && "turn"].filter(Boolean).join(" "));
    this.slots += slots;
    return true;
  }

  get frame(): Buffer {
    return toFrame(Buffer.from([...this.#header, ...this.#entries]));
  }

  /** For the raw traffic. */
  get words(): string {
    return `poll: ${this.#words.join(", ")}`;
  }
}

/** The number of the poll that a body is, if it is one. */
export function pollNumberOf(body: Buffer): number | undefined {
  return body[0] === POLL && body.length > 5 ? body.readUInt32LE(1) : undefined;
}
