import { z } from "zod";
import { type CampaignFiles, EXPORTS, FORMATS, MAX_ROSTER_BYTES } from "../referee/ports/campaign-files.ts";
import { hasRight } from "../referee/rights.ts";
import { field } from "../rules/fields.ts";
import type { App } from "./app.ts";
import { withRawBodies } from "./app.ts";
import { missionId } from "./game-routes.ts";

const TYPES = { csv: "text/csv; charset=utf-8", json: "application/json; charset=utf-8" };

/** Each of these starts a process. */
const config = { aMinute: 120 } as const;

export function campaignRoutes(app: App, files: CampaignFiles): void {
  app.get(
    "/api/export/:what.:format",
    {
      config,
      schema: {
        summary: "Downloads the roster, the hits or the draws, as CSV or JSON.",
        params: z.object({ what: z.enum(EXPORTS), format: z.enum(FORMATS) }),
        querystring: z.object({ mission: missionId.optional() }),
      },
    },
    async ({ params: { what, format }, query: { mission }, credential }, reply) => {
      const withPrivate = hasRight(credential.role, "power", "see private columns");
      const bytes = await files.export({ what, format, mission, withPrivate });
      const name = `aftermath-${what}${mission ? `-mission-${mission}` : ""}.${format}`;
      return reply.type(TYPES[format]).header("content-disposition", `attachment; filename="${name}"`).send(bytes);
    },
  );

  app.get(
    "/api/site.zip",
    {
      config: { aMinute: 10 },
      schema: {
        summary: "Downloads the campaign's website.",
        querystring: z.strictObject({
          title: field.name.optional(),
          players: z.stringbool().optional().describe("Names each character's player."),
          column: z
            .union([field.label, z.array(field.label).max(50)])
            .default([])
            .describe("One to publish. It may be repeated."),
        }),
      },
    },
    async ({ query: { column, ...choices } }, reply) => {
      const bytes = await files.site({ ...choices, columns: [column].flat() });
      return reply
        .type("application/zip")
        .header("content-disposition", 'attachment; filename="website.zip"')
        .send(bytes);
    },
  );

  withRawBodies(app, (uploads) => {
    uploads.post(
      "/api/roster",
      {
        config,
        bodyLimit: MAX_ROSTER_BYTES,
        schema: {
          summary:
            "Adds the characters of the roster file in the body, unless any row is at fault. A preview changes nothing.",
          querystring: z.strictObject({
            file: field.name.default("the roster"),
            preview: z.stringbool().default(false),
            update: z.stringbool().default(false),
            expect: field.label.optional(),
          }),
        },
      },
      ({ body, query, credential }) =>
        files.importRoster({ name: query.file, bytes: (body as Buffer) ?? new Uint8Array() }, credential, query),
    );
  });
}
