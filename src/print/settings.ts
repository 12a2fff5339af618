import { z } from "zod";
import { MISSION_PRINTOUTS, PAPERS } from "../referee/ports/printing.ts";

/** What CUPS allows in a queue's name, less a leading hyphen, which its commands would read as an option. */
const printerName = z
  .string()
  .regex(/^(?!-)[^\s\p{Cc}/\\?'"#,]{1,127}$/u, "must be a CUPS printer's name, as `lpstat -e` lists it");

export const printSettings = {
  printing: z
    .strictObject({
      paper: z.enum(PAPERS).default("a4"),
      printer: printerName.optional(),
      server: z
        .string()
        .regex(/^[\w/[][\w.:/[\]-]{0,254}$/, "must be a host, a host:port or the path of a socket")
        .default("/run/cups/cups.sock"),
      atClose: z.enum(["off", ...MISSION_PRINTOUTS]).default("off"),
      patienceSeconds: z.number().positive().max(3600).default(180),
    })
    .refine(({ printer, atClose }) => atClose === "off" || printer !== undefined, {
      path: ["atClose"],
      message: "needs a printer: set printing.printer too",
    })
    .prefault({}),
};

export type PrintSettings = z.output<typeof printSettings.printing>;
