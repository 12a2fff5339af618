import { open } from "node:fs/promises";
import { z } from "zod";
import type { BackupService } from "../referee/ports/backups.ts";
import type { App } from "./app.ts";

export function backupRoutes(app: App, backups: BackupService): void {
  app.get("/api/backups", { schema: { summary: "The backups, newest first." } }, () => backups.view());

  app.post(
    "/api/backups",
    {
      config: { aMinute: 30 },
      schema: { summary: "Makes a backup, and answers with its name once it is checked and on disk." },
    },
    async () => ({ name: await backups.make() }),
  );

  app.get(
    "/api/backups/:name",
    {
      schema: {
        summary: "Downloads a backup, unless it holds the order of a deck that is still in use.",
        params: z.object({ name: z.string().max(100) }),
      },
    },
    async ({ params: { name } }, reply) => {
      const file = await open(backups.release(name));
      return reply
        .type("application/vnd.sqlite3")
        .header("content-disposition", `attachment; filename="${name}"`)
        .header("content-length", (await file.stat()).size)
        .send(file.createReadStream());
    },
  );
}
