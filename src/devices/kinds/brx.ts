import { type Kind, MAKERS_ID, type Reading, signOfLife } from "../kind.ts";
import { BrxTagger } from "./brx-tagger.ts";

const kind = "brx";

/** A tagger reports these infrared protocols as it does shots: respawn, shields, armour, and a grenade's beacon. */
const HARMLESS = new Set([1, 2, 3, 15]);

function read(line: string, helmet: string): Reading {
  if (!/^\$[!A-Z][ -~]*,\*$/.test(line)) return { fault: "frame" };
  const [word, ...values] = line.slice(1, -2).split(",");
  if (word === "VOLTS") {
    const percent = /^(\d\d?|100)$/.test(values[2] ?? "") ? Number(values[2]) : undefined;
    return signOfLife(helmet, kind, { battery: percent });
  }
  if (word === "PONG" || values[0] === "PONG") return signOfLife(helmet, kind);
  if (word !== "HIR") return undefined;

  // There is no checksum, so the frame's shape is the only guard against a garbled one.
  const hit = /^\$HIR,([0-4]),(\d\d?),(\d\d?),\d,\d{1,3},\d?,\d?,/.exec(line);
  if (!hit) return { fault: "field", detail: "a $HIR frame is garbled" };
  const [, sensor, protocol, shooter] = hit;
  if (HARMLESS.has(Number(protocol))) return signOfLife(helmet, kind);
  return { report: { type: "hit", helmet, kind, by: String(Number(shooter)), sensor } };
}

export const brx: Kind = {
  kind,
  title: "Battle Company BRX",
  resends: false,
  guns: [0, 63],
  id: MAKERS_ID,
  serial: { baud: 57600, end: "*", driver: () => new BrxTagger(), read },
};
