// Writes the files that are made from the code: npx tsx scripts/write-schemas.ts
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { secondFieldConfig } from "../src/devices/mqtt/mosquitto-config.ts";
import { ack, status, uplink } from "../src/devices/native/messages.ts";

// As input, a schema allows the unknown fields that a reader must ignore.
const jsonSchema = (schema: z.ZodType): string =>
  `${JSON.stringify(z.toJSONSchema(schema, { io: "input" }), null, 2)}\n`;

export const GENERATED: Record<string, string> = {
  "firmware-protocol/schemas/event.schema.json": jsonSchema(uplink),
  "firmware-protocol/schemas/ack.schema.json": jsonSchema(ack),
  "firmware-protocol/schemas/status.schema.json": jsonSchema(status),
  "config/mosquitto/second-field.conf": secondFieldConfig(
    "/etc/mosquitto/aftermath",
    "1883",
    "base.local:1883",
    "THE-BRIDGE-PASSWORD",
  ),
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, text] of Object.entries(GENERATED)) writeFileSync(new URL(`../${path}`, import.meta.url), text);
}
