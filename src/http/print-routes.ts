import type { FastifyReply } from "fastify";
import { z } from "zod";
import { PAPERS, type Pdf, PRINTOUTS, type PrintService } from "../referee/ports/printing.ts";
import { field } from "../rules/fields.ts";
import type { App } from "./app.ts";
import { missionId } from "./game-routes.ts";

const what = z.enum(PRINTOUTS);
const choices = z.strictObject({
  mission: missionId.optional(),
  character: field.name.optional(),
  game: field.label.optional(),
  paper: z.enum(PAPERS).optional(),
});
const job = z.object({ id: z.coerce.number().int().positive() });

/** Each of these may start a process or use paper. */
const config = { aMinute: 120 } as const;

/** A title holds players' own text, of which only letters and digits reach the header. */
function attachment(title: string): string {
  const slug = (words: string[] | null): string => `${[...(words ?? []).join("-")].slice(0, 60).join("")}.pdf`;
  const lower = title.toLowerCase().replace(/[.']/g, "");
  const ascii = slug(
    lower
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .match(/[a-z0-9]+/g),
  );
  return `attachment; filename="${ascii}"; filename*=UTF-8''${encodeURIComponent(slug(lower.match(/[\p{L}\p{M}\p{N}]+/gu)))}`;
}

export function sendPdf(reply: FastifyReply, { title, bytes }: Pdf): FastifyReply {
  return reply.type("application/pdf").header("content-disposition", attachment(title)).send(bytes);
}

export function printRoutes(app: App, printing: PrintService): void {
  app.get("/api/print", { schema: { summary: "The printer, the paper and the latest print jobs." } }, () =>
    printing.view(),
  );

  app.get(
    "/api/print/slips",
    {
      schema: { summary: "The names of those who get a slip.", querystring: z.object({ mission: missionId }) },
    },
    ({ query }) => printing.slipOwners(query.mission),
  );

  app.get(
    "/api/print/:what.pdf",
    { config, schema: { summary: "Downloads a printout.", params: z.object({ what }), querystring: choices } },
    async ({ params, query }, reply) => sendPdf(reply, await printing.pdf({ ...params, ...query })),
  );

  app.post(
    "/api/print/jobs",
    {
      config,
      schema: {
        summary: "Sends a printout to the printer, unless the same pages are still on their way.",
        body: choices.extend({ what }),
      },
    },
    ({ body }) => printing.send(body),
  );

  app.post(
    "/api/print/jobs/:id/again",
    {
      config,
      schema: { summary: "Tries a job again that has not printed. It never makes a second copy.", params: job },
    },
    ({ params }) => printing.again(params.id),
  );

  app.delete(
    "/api/print/jobs/:id",
    { config, schema: { summary: "Gives up on a job that has not printed.", params: job } },
    ({ params }) => printing.cancel(params.id),
  );
}
