import { z } from "zod";
import { KINDS, kindNamed } from "./kinds.ts";

const text = z.string().min(1).max(1024);

const isBrokerUrl = (address: string): boolean => /^mqtts?:\/\/[^/]/.test(address) && URL.canParse(address);

const mqtt = z
  .strictObject({
    /** Of the embedded broker. 0 asks for a free one. */
    port: z.int().min(0).max(65535).default(1883),
    /** An outside broker, used instead of the embedded one. */
    broker: text.refine(isBrokerUrl, "Give an address such as mqtt://10.0.0.2 or mqtts://base:8883").optional(),
    username: text.optional(),
    password: text.optional(),
    /** The outside broker keeps hits under this name while the daemon is away. */
    clientId: text.default("aftermath-referee"),
    ca: text.optional(),
    cert: text.optional(),
    key: text.optional(),
  })
  .superRefine(({ broker, username, password, ca, cert, key }, context) => {
    const fail = (field: string, message: string): void => context.addIssue({ code: "custom", path: [field], message });
    if ((ca || cert) && broker?.startsWith("mqtt:")) fail("broker", "With a certificate, the address starts mqtts://");
    if (!cert !== !key) fail(cert ? "key" : "cert", "Give both cert and key, or neither");
    if (password && !username) fail("username", "A password needs a username");
  });

const port = z
  .strictObject({
    path: text,
    /** Defaults to the usual rate for this kind of helmet. */
    baud: z.int().min(300).max(4_000_000).optional(),
    kind: z.enum(KINDS.filter(({ serial }) => serial).map(({ kind }) => kind)).default("native"),
    helmet: text.optional(),
  })
  .superRefine(({ kind, helmet }, context) => {
    const fail = (message: string): void => context.addIssue({ code: "custom", path: ["helmet"], message });
    const { serial, id } = kindNamed(kind) ?? {};
    if (!serial?.onePerPort) {
      if (helmet) fail(`Leave this out: ${kind} helmets name themselves`);
    } else if (!id?.pattern.test(helmet ?? "")) fail(`Name the ${kind} tagger on this port, with ${id?.words}`);
  });

const serial = z
  .array(z.preprocess((entry) => (typeof entry === "string" ? { path: entry } : entry), port))
  .max(128)
  .superRefine((ports, context) => {
    ports.forEach((entry, index) => {
      for (const field of ["path", "helmet"] as const) {
        if (entry[field] && ports.findIndex((other) => other[field] === entry[field]) < index) {
          context.addIssue({ code: "custom", path: [index, field], message: `${entry[field]} is listed twice` });
        }
      }
    });
  });

/** The config file's sections that concern devices. */
export const deviceSettings = { mqtt: mqtt.prefault({}), serial: serial.default([]) };

export type MqttSettings = z.infer<typeof mqtt>;
export type PortSettings = z.infer<typeof port>;
export interface DeviceSettings {
  mqtt: MqttSettings;
  serial: PortSettings[];
}
