import { fileURLToPath } from "node:url";
import serveStatic from "@fastify/static";
import { Refusal } from "../rules/refusal.ts";
import type { App } from "./app.ts";

const WEB = fileURLToPath(new URL("../../dist/web/", import.meta.url));

/** Serves the screens: one page, which holds no data, and its assets. */
export async function pages(app: App): Promise<void> {
  await app.register(serveStatic, { root: WEB, serve: false });
  const schema = { hide: true };

  app.get<{ Params: { file: string } }>("/assets/:file", { schema }, ({ params }, reply) =>
    reply.sendFile(params.file, `${WEB}assets`, { maxAge: "1y", immutable: true }),
  );

  for (const url of ["/pair", "/camp", "/*"]) {
    app.get(url, { config: { page: true }, schema }, (_request, reply) =>
      reply.header("cache-control", "no-store").sendFile("index.html", { cacheControl: false }),
    );
  }
  app.get("/api/*", { schema }, () => {
    throw new Refusal("not-found", "The API has no such route.");
  });
}
