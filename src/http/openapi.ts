import fastify, { type FastifySchema, type RouteOptions } from "fastify";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import { z } from "zod";
import { PACKAGE } from "../package.ts";
import { COMMANDS } from "../referee/commands/commands.ts";
import { routeName, whoMay } from "../referee/rights.ts";
import { COMMAND_TRAITS } from "../rules/command-traits.ts";
import type { App } from "./app.ts";
import { COOKIE } from "./cookie.ts";

type Route = Pick<RouteOptions, "method" | "url" | "schema">;

const named = (name: string): { $ref: string } => ({ $ref: `#/components/schemas/${name}` });

/** The referee checks these routes' bodies itself, since scripts reach it without HTTP. */
const COMMAND_BODIES: Record<string, string> = { "/api/commands": "Command", "/api/preview": "CommandWithPreview" };

const refusal = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    reasons: z.array(z.string()).optional(),
    fields: z.array(z.string()).optional().describe("The paths of the fields at fault."),
    event: z.string().optional().describe("The id of the event that it is about."),
  }),
});

function jsonSchema(schema: z.ZodType): object {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

function oneOf(types: string[]): object {
  const mapping = Object.fromEntries(types.map((type) => [type, named(type).$ref]));
  return { oneOf: types.map(named), discriminator: { propertyName: "type", mapping } };
}

function schemas(): Record<string, object> {
  const commands = [...COMMANDS.values()].map(({ command }) => command);
  return {
    Command: oneOf(commands.map(({ type }) => type)),
    CommandWithPreview: oneOf(commands.map(({ type }) => type).filter((type) => COMMAND_TRAITS[type].preview)),
    Refusal: jsonSchema(refusal),
    ...Object.fromEntries(
      commands.map(({ type, schema }) => [type, { ...jsonSchema(schema), "x-role": whoMay("command", type).at(-1) }]),
    ),
  };
}

function withRole({ method, url, schema }: Route): FastifySchema {
  const role = whoMay("route", routeName(`${method}`, url)).at(-1);
  const access = role === "stranger" ? { security: [] } : { description: `The least role that may use it: ${role}.` };
  return { ...access, ...schema };
}

/** The generator has to see routes as they are added, so it gets a server of its own, which never listens. */
async function describe(routes: Route[]): Promise<string> {
  const { version, description } = PACKAGE;
  const model = fastify({ exposeHeadRoutes: false }).setValidatorCompiler(() => () => true);
  await model.register(import("@fastify/swagger"), {
    openapi: {
      openapi: "3.1.0",
      info: { title: "Aftermath Referee", version, description },
      security: [{ token: [] }, { pairing: [] }],
      components: {
        securitySchemes: {
          token: { type: "http", scheme: "bearer", description: "From `aftermath token`." },
          pairing: { type: "apiKey", in: "cookie", name: COOKIE },
        },
      },
    },
    transform: jsonSchemaTransform,
  });
  for (const route of routes)
    model.route({ method: route.method, url: route.url, schema: withRole(route), handler: () => {} });
  await model.ready();

  const document = model.swagger() as unknown as { paths: Record<string, Record<string, object>>; components: object };
  const json = (name: string): object => ({ "application/json": { schema: named(name) } });
  const responses = { 200: { description: "Done." }, default: { description: "Refused.", content: json("Refusal") } };
  for (const [path, operations] of Object.entries(document.paths)) {
    const body = COMMAND_BODIES[path];
    for (const operation of Object.values(operations))
      Object.assign(operation, { responses }, body && { requestBody: { required: true, content: json(body) } });
  }
  return JSON.stringify({ ...document, components: { ...document.components, schemas: schemas() } });
}

/** Describes every route that is added after this. The work is done when it is first asked for. */
export function openApiRoute(app: App): void {
  const routes: Route[] = [];
  app.addHook("onRoute", ({ method, url, schema }) => {
    if (method !== "HEAD") routes.push({ method, url, schema });
  });
  let document: Promise<string> | undefined;
  app.get("/api/openapi.json", { schema: { summary: "This description of the API." } }, async (_request, reply) => {
    document ??= describe(routes);
    return reply.type("application/json").send(await document);
  });
}
