import { crc32 } from "node:zlib";
import { z } from "zod";
import type { HelmetStatus } from "../../referee/ports/devices.ts";
import { SIGNALS } from "../../rules/signal.ts";
import { type IdRule, MAKERS_ID } from "../kind.ts";

export const NATIVE_ID: IdRule = { pattern: /^[a-z0-9-]{1,16}$/, words: "1 to 16 small letters, digits and hyphens" };

const boot = z.uint32().describe("Differs at every power-up. It need not rise.");
const seq = z.uint32().min(1).describe("Counts this boot's events from 1.");
const now = z.uint32().describe("Uptime in milliseconds when this copy was sent.");
const uint16 = z.int().min(0).max(65535);
const tag = uint16.min(1);

// Lenient, because a rejected hit is lost: accepts the id of any kind of helmet, or a JSON number.
const name = z.union([z.string().regex(MAKERS_ID.pattern), z.uint32()]);
const optionalName = z.union([name, z.literal("")]).nullish();

const stamp = {
  boot,
  seq,
  t: z.uint32().describe("Uptime in milliseconds when the event happened."),
  now: now.nullish().describe(`${now.description} Left out for an event kept from an earlier boot.`),
};

const hit = z.object({
  type: z.literal("hit"),
  ...stamp,
  shooter: optionalName.describe("The helmet id or gun number of who fired."),
  sensor: optionalName.describe("Which sensor saw the hit."),
});

const shot = z.object({ type: z.literal("shot"), ...stamp });

const aid = z.object({
  type: z.enum(["touch", "release"]),
  ...stamp,
  medic: name.describe("The medic's helmet id or gun number. The patient's helmet sends this event."),
});

const beat = z.object({
  type: z.literal("beat"),
  boot,
  seq: z.uint32().describe("The last seq spent in this boot, or 0."),
  now,
  battery: z.number().min(0).max(100).nullish().describe("Per cent."),
  rssi: z.number().min(-255).max(0).nullish().describe("Signal strength in dBm."),
  tag: uint16.nullish().describe("The tag of the status that the helmet shows, or 0."),
  old: z.uint32().nullish().describe("How many events from earlier boots the helmet still keeps. Left out or 0: none."),
  acked: z
    .uint32()
    .nullish()
    .describe("The seq up to which no event of this boot waits. Left out while `old` is not 0."),
});

export const uplink = z
  .discriminatedUnion("type", [hit, shot, aid, beat])
  .meta({ title: "Event", description: "What a helmet publishes on aftermath/v1/<helmet>/event." });

export const ack = z
  .object({ boot, seq })
  .meta({ title: "Acknowledgement", description: "Sent on aftermath/v1/<helmet>/ack once that event is on disk." });

export const status = z
  .object({
    tag: tag.describe("A digest of the other fields but boot and seq. The helmet repeats it in its beats."),
    signal: z.enum(SIGNALS).describe("What the helmet should do."),
    status: z
      .string()
      .regex(/^[a-z]{1,16}$/)
      .describe("The game's word for the wearer's status, for a display."),
    hits: z.uint32().describe("Body hits left."),
    armour: z.uint32().describe("Hits that worn armour can still absorb."),
    boot: z.uint32().optional().describe("With seq, the last of the helmet's events that this status includes."),
    seq: z.uint32().optional().describe("0 if it includes all events of earlier boots and none of that one."),
    echo: uint16.optional().describe("Hits by one shooter within this many milliseconds count once. Left out: 0."),
    grace: uint16.optional().describe("After a hit, none counts for this many milliseconds. Left out: 0."),
    gun: uint16.optional().describe("The wearer's own gun number."),
    ricochets: z.int().min(0).max(1).optional().describe("1 if hits from the wearer's own gun count."),
  })
  .meta({ title: "Status", description: "The wearer's status, sent on aftermath/v1/<helmet>/status." });

export const downlink = z.discriminatedUnion("type", [
  ack.extend({ type: z.literal("ack") }),
  status.extend({ type: z.literal("status") }),
]);

export type Uplink = z.infer<typeof uplink>;
export type Downlink = z.infer<typeof downlink>;
export type StatusMessage = Extract<Downlink, { type: "status" }>;

/** One of a helmet's events. */
export interface Position {
  boot: number;
  seq: number;
}

/** `included` is the last of the helmet's events that the status includes. */
export function statusMessage(of: HelmetStatus, included?: Position): StatusMessage {
  const { signal, status, hits, armour, gun } = of;
  const echo = of.echoMs || undefined;
  const grace = of.graceMs || undefined;
  const ricochets = of.ricochets ? 1 : undefined;
  const digested = [signal, status, hits, armour, echo, grace, gun, ricochets].join().replace(/,+$/, "");
  const tag = (crc32(digested) % 65535) + 1;
  const { boot, seq } = included ?? {};
  return { type: "status", tag, signal, status, hits, armour, boot, seq, echo, grace, gun, ricochets };
}

export function topicOf(helmet: string, leaf: "event" | "ack" | "status" | "#"): string {
  return `aftermath/v1/${helmet}/${leaf}`;
}

export function toPacket(helmet: string, { type, ...fields }: Downlink): { topic: string; payload: string } {
  return { topic: topicOf(helmet, type), payload: JSON.stringify(fields) };
}
