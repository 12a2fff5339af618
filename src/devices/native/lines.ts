import { crc32 } from "node:zlib";
import type { z } from "zod";
import { badField } from "../json.ts";
import type { Dropped } from "../kind.ts";
import { type Downlink, downlink, NATIVE_ID, type Uplink, uplink } from "./messages.ts";

type Message = Uplink | Downlink;

const STAMP = ["boot", "seq", "t", "now"];
/** The fields that follow `A1,<type>,<helmet>`, in their order. */
const FIELDS = new Map<string, string[]>([
  ["hit", [...STAMP, "shooter", "sensor"]],
  ["shot", STAMP],
  ["touch", [...STAMP, "medic"]],
  ["release", [...STAMP, "medic"]],
  ["beat", ["boot", "seq", "now", "battery", "rssi", "tag", "old", "acked"]],
  ["ack", ["boot", "seq"]],
  ["status", ["tag", "signal", "status", "hits", "armour", "boot", "seq", "echo", "grace", "gun", "ricochets"]],
]);
/** From these on, a line may hold a maker's own fields instead. If they are malformed it stands without them. */
const LENIENT_FROM: Record<string, string> = { beat: "acked", status: "boot" };
const TEXT_FIELDS = new Set(["shooter", "sensor", "medic", "signal", "status"]);

export function checksum(body: string): string {
  return crc32(Buffer.from(body, "latin1")).toString(16).toUpperCase().padStart(8, "0");
}

/** The canonical line for a message, without its line feed. */
export function toLine(helmet: string, message: Message): string {
  const names = FIELDS.get(message.type) ?? [];
  const values = names.map((name) => String((message as Record<string, unknown>)[name] ?? ""));
  while (values.at(-1) === "" && names[values.length - 1] !== "now") values.pop();
  const body = ["A1", message.type, helmet, ...values].join(",");
  return `$${body}*${checksum(body)}`;
}

export function fromLine(line: string): { helmet: string; message: Message } | Dropped {
  const frame = /^\$([^*]*)\*([0-9A-F]{8})\r?$/.exec(line.slice(Math.max(0, line.lastIndexOf("$"))));
  if (!frame) return { fault: "frame" };
  const [, body = "", crc] = frame;
  if (checksum(body) !== crc) return { fault: "crc" };

  const [version, type = "", helmet = "", ...values] = body.split(",");
  const names = FIELDS.get(type);
  if (version !== "A1") return { fault: "field", detail: "the version is not A1" };
  if (!names) return { fault: "field", detail: "the type is unknown" };
  if (!NATIVE_ID.pattern.test(helmet)) return { fault: "field", detail: `a helmet's id is ${NATIVE_ID.words}` };

  const parse = (known: string[]): z.ZodSafeParseResult<Message> => {
    const fields: Record<string, unknown> = { type };
    known.forEach((name, index) => {
      const value = values[index];
      if (value) fields[name] = !TEXT_FIELDS.has(name) && /^-?\d+$/.test(value) ? Number(value) : value;
    });
    return (type === "ack" || type === "status" ? downlink : uplink).safeParse(fields);
  };
  const [whole, lenient] = [parse(names), LENIENT_FROM[type]];
  const parsed = whole.success || !lenient ? whole : parse(names.slice(0, names.indexOf(lenient)));
  return parsed.success ? { helmet, message: parsed.data } : badField(parsed.error);
}

export function isDownlink(message: Message): message is Downlink {
  return message.type === "ack" || message.type === "status";
}
