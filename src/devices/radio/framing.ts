// A frame is its body in COBS, between two zeros. None is long enough to need COBS's rule for a run of 254 bytes.
import type { Dropped } from "../kind.ts";

export const FRAMING_BYTES = 3;
export const MAX_FRAME_BYTES = 128;

export function toFrame(body: Buffer): Buffer {
  const frame = Buffer.concat([Buffer.of(0, 0), body, Buffer.of(0)]);
  for (let at = 1; at < frame.length - 1; at += frame[at] ?? 0) frame[at] = frame.indexOf(0, at + 1) - at;
  return frame;
}

function bodyOf(stuffed: Buffer): Buffer | undefined {
  const bytes = Buffer.from(stuffed);
  let at = 0;
  for (; at < bytes.length; at += stuffed[at] ?? 0) bytes[at] = 0;
  return at === bytes.length && at > 1 ? bytes.subarray(1) : undefined;
}

/** Returns a function that takes a port's bytes, and calls `onFrame` with each body and the bytes that it came as. */
export function frameSplitter(onFrame: (body: Buffer | Dropped, raw: Buffer) => void): (chunk: Buffer) => void {
  let bytes: number[] = [];
  let overflowed = false;
  return (chunk) => {
    for (const byte of chunk) {
      if (byte !== 0 && bytes.length < MAX_FRAME_BYTES - 2) {
        bytes.push(byte);
        continue;
      }
      const raw = Buffer.from(bytes);
      if (byte !== 0) onFrame({ fault: "oversized" }, raw);
      else if (raw.length > 0) onFrame((overflowed ? undefined : bodyOf(raw)) ?? { fault: "frame" }, raw);
      [bytes, overflowed] = [[], byte !== 0];
    }
  };
}
