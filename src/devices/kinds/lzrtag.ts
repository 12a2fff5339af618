import { z } from "zod";
import { readJson } from "../json.ts";
import { type Kind, MAKERS_ID, type Reading, signOfLife, willTopic } from "../kind.ts";

const kind = "lzrtag";

// The victim comes from the topic, which the login restricts. The payload's `target` could name anyone.
const hit = z.object({ shooterID: z.int().min(0).max(255) });

const ping = z.object({
  battery: z
    .object({ percentage: z.number().min(0).max(100) })
    .optional()
    .catch(undefined),
});

/** Older firmware answers its own ping with three little-endian words: millivolts, per cent and round trip. */
function readPing(payload: string, helmet: string): Reading {
  const percent = payload.length === 12 ? Buffer.from(payload, "latin1").readUInt32LE(4) : Number.NaN;
  return signOfLife(helmet, kind, percent <= 100 ? { battery: percent } : {});
}

const ownTopics = (helmet: string): string[] => [`/esp32/lzrtag/${helmet}/#`];

export const lzrtag: Kind = {
  kind,
  title: "LZRTag",
  resends: false,
  id: MAKERS_ID,
  mqtt: {
    topics: [
      {
        filter: "/esp32/lzrtag/+/event/ir_hit",
        role: "hits",
        read: (payload, helmet) =>
          readJson(payload, hit, ({ shooterID }) => ({ report: { type: "hit", helmet, kind, by: String(shooterID) } })),
      },
      { filter: "/esp32/lzrtag/+/HW/Ping", role: "regular", read: readPing },
      {
        filter: "/esp32/lzrtag/+/get/_ping",
        role: "regular",
        read: (payload, helmet) =>
          readJson(payload, ping, ({ battery }) => signOfLife(helmet, kind, { battery: battery?.percentage })),
      },
      // Its will is empty.
      willTopic("/esp32/lzrtag/+/status", kind, /./),
    ],
    writes: ownTopics,
    reads: ownTopics,
  },
};
