import { z } from "zod";

/** The config file's section on backups. */
export const backupSettings = z
  .strictObject({
    /** Of those made after a mission, and as many again of those made by hand. */
    keep: z.int().min(1).max(200).default(10),
    /** On another disk, such as a USB stick. */
    secondFolder: z.string().min(1).max(1024).optional(),
  })
  .prefault({});

/** Where a campaign and its backups are. The whole config is one of these. */
export interface Site {
  data: string;
  backups: z.output<typeof backupSettings>;
}
