import { z } from "zod";
import { readJson } from "../json.ts";
import { type Kind, MAKERS_ID, signOfLife, willTopic } from "../kind.ts";
import { hearInfrared } from "./milestag.ts";

const kind = "openmqttgateway";

const code = z.object({ value: z.number(), bits: z.number(), protocol_name: z.string() });
const system = z.object({ rssi: z.number().min(-255).max(0).optional() });

export const openMqttGateway: Kind = {
  kind,
  title: "MilesTag 2 through OpenMQTTGateway",
  resends: false,
  id: MAKERS_ID,
  mqtt: {
    topics: [
      {
        filter: "home/+/IRtoMQTT",
        role: "hits",
        read: (payload, helmet) =>
          readJson(payload, code, ({ protocol_name: protocol, bits, value }) =>
            hearInfrared(helmet, kind, { protocol, bits, value }),
          ),
      },
      {
        filter: "home/+/SYStoMQTT",
        role: "regular",
        read: (payload, helmet) => readJson(payload, system, (gauges) => signOfLife(helmet, kind, gauges)),
      },
      willTopic("home/+/LWT", kind, /^online$/i),
    ],
    writes: (helmet) => [`home/${helmet}/#`, "homeassistant/#"],
    // A gateway also subscribes to other gateways' codes and drops its own as duplicates. Deny that, or hits are lost.
    reads: (helmet) => [`home/${helmet}/commands/#`],
  },
};
