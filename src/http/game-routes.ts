import { z } from "zod";
import type { Queue } from "../referee/queue/queue.ts";
import type { Archive } from "../referee/views/archive.ts";
import type { Live } from "../referee/views/live.ts";
import { field } from "../rules/fields.ts";
import type { App } from "./app.ts";

export const missionId = z.coerce.number().int().positive();

export function gameRoutes(app: App, { queue, live, archive }: { queue: Queue; live: Live; archive: Archive }): void {
  const config = { role: "marshal" } as const;

  app.post(
    "/api/commands",
    { config, schema: { summary: "Runs one command, and answers once it is on disk." } },
    ({ body, credential }) => queue.command(body, credential),
  );

  app.post(
    "/api/preview",
    { config, schema: { summary: "Says what a correction would do, and changes nothing." } },
    ({ body, credential }) => queue.preview(body, credential),
  );

  app.get("/api/state", { config, schema: { summary: "The latest mission and the whole campaign." } }, () =>
    live.state(),
  );

  app.get("/api/camp", { config: { role: "display" }, schema: { summary: "What the base camp display shows." } }, () =>
    live.camp(),
  );

  app.get(
    "/api/story",
    {
      config,
      schema: {
        summary: "A participant's timeline in the latest mission.",
        querystring: z.object({ name: field.name }),
      },
    },
    ({ query }) => archive.story(query.name),
  );

  app.get("/api/missions", { config, schema: { summary: "Every mission, oldest first." } }, () => archive.missions());

  app.get(
    "/api/missions/:id",
    { config, schema: { summary: "A mission's report.", params: z.object({ id: missionId }) } },
    ({ params }) => archive.report(params.id),
  );

  app.get(
    "/api/games/:game/:query",
    {
      config,
      schema: {
        summary: "Asks a game about its own records.",
        params: z.object({ game: field.label, query: field.label }),
        querystring: z.object({ name: field.name.optional() }),
      },
    },
    ({ params, query, credential }) => archive.query(params.game, params.query, query.name, credential.role),
  );
}
