import { z } from "zod";
import { readJson } from "../json.ts";
import { type Kind, MAKERS_ID, type Reading, signOfLife, willTopic } from "../kind.ts";
import { hearInfrared } from "./milestag.ts";

const kind = "tasmota";

const result = z.object({
  IrReceived: z
    .object({
      Protocol: z.string(),
      Bits: z.number(),
      // A number under SetOption29, and absent from a code of an unknown protocol.
      Data: z.union([z.string().regex(/^0x[0-9a-f]+$/i), z.number()]).optional(),
    })
    .optional(),
});

const state = z.object({ Wifi: z.object({ Signal: z.number().min(-255).max(0).optional() }).optional() });

function readResult(payload: string, helmet: string): Reading {
  return readJson(payload, result, ({ IrReceived: code }) =>
    hearInfrared(helmet, kind, { protocol: code?.Protocol, bits: code?.Bits, value: Number(code?.Data) }),
  );
}

export const tasmota: Kind = {
  kind,
  title: "MilesTag 2 through Tasmota",
  resends: false,
  id: MAKERS_ID,
  mqtt: {
    topics: [
      { filter: "tele/+/RESULT", role: "hits", read: readResult },
      {
        filter: "tele/+/STATE",
        role: "regular",
        read: (payload, helmet) =>
          readJson(payload, state, ({ Wifi }) => signOfLife(helmet, kind, { rssi: Wifi?.Signal })),
      },
      willTopic("tele/+/LWT", kind, /^online$/i),
    ],
    writes: (helmet) => [`tele/${helmet}/#`, `stat/${helmet}/#`, `cmnd/${helmet}/#`, "tasmota/discovery/#"],
    reads: (helmet) => [`cmnd/${helmet}/#`],
  },
};
