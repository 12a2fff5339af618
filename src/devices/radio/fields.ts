// The numbers that frames are made of, and their signatures.
import { createHmac } from "node:crypto";

export const SIGNATURE_BYTES = 4;
export const MAX_UINT32 = 2 ** 32 - 1;

export function signatureOf(key: Buffer, ...parts: Iterable<number>[]): Buffer {
  const message = Buffer.from(parts.flatMap((part) => [...part]));
  return createHmac("sha256", key).update(message).digest().subarray(0, SIGNATURE_BYTES);
}

/** Little-endian. Higher bytes are dropped. */
export function fixed(value: number, bytes = 4): number[] {
  return Array.from({ length: bytes }, (_, index) => (value >>> (8 * index)) & 0xff);
}

/** Seven bits to a byte, lowest first, with the top bit set on all but the last. */
export function varint(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...varint(value >>> 7)];
}

/** Reads fields in turn. After one that is missing or out of range, `good` is false and the rest mean nothing. */
export class FieldReader {
  good = true;
  readonly #bytes: Buffer;
  #at = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  get hasMore(): boolean {
    return this.good && this.#at < this.#bytes.length;
  }

  byte(most = 0xff): number {
    const byte = this.#bytes[this.#at++];
    if (byte === undefined || byte > most) this.good = false;
    return byte ?? 0;
  }

  fixed(): number {
    return [0, 1, 2, 3].reduce((value, index) => value + this.byte() * 256 ** index, 0);
  }

  varint(): number {
    let value = 0;
    for (let index = 0; index < 5; index++) {
      const byte = this.byte(index === 4 ? 0x0f : 0xff);
      value += (byte & 0x7f) * 128 ** index;
      if (byte < 0x80) break;
    }
    return value;
  }

  text(pattern: RegExp): string {
    const text = String.fromCharCode(...Array.from({ length: this.byte() }, () => this.byte()));
    if (!pattern.test(text)) this.good = false;
    return text;
  }
}
