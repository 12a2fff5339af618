import { z } from "zod";
import { locksGun } from "../../rules/signal.ts";
import { readJson } from "../json.ts";
import { type Kind, MAKERS_ID, signOfLife, willTopic } from "../kind.ts";

const kind = "lzrtag";

// The victim comes from the topic, which the login restricts. The payload's `target` could name anyone.
const hit = z.object({ shooterID: z.int().min(0).max(255) });

const ping = z.object({
  battery: z
    .object({ percentage: z.number().min(0).max(100) })
    .optional()
    .catch(undefined),
});

/** Of its weapons, 1 to 5. With 0 it cannot fire. */
const WEAPON = 1;

const ownTopics = (helmet: string): string[] => [`/esp32/lzrtag/${helmet}/#`];

export const lzrtag: Kind = {
  kind,
  title: "LZRTag",
  resends: false,
  guns: [1, 255],
  id: MAKERS_ID,
  mqtt: {
    orders: {
      "/esp32/lzrtag/+/get/id": ({ gun }) => String(gun),
      "/esp32/lzrtag/+/get/gun_config": ({ signal }) => String(locksGun(signal) ? 0 : WEAPON),
      // Its lights then show that its wearer is out of the fight.
      "/esp32/lzrtag/+/get/dead": ({ signal }) => String(locksGun(signal) && signal !== "pause"),
    },
    topics: [
      {
        filter: "/esp32/lzrtag/+/event/ir_hit",
        role: "hits",
        read: (payload, helmet) =>
          readJson(payload, hit, ({ shooterID }) => ({ report: { type: "hit", helmet, kind, by: String(shooterID) } })),
      },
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
