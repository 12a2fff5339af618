import serveStatic from "@fastify/static";
import { inPackage } from "../package.ts";
import { Refusal } from "../rules/refusal.ts";
import type { App } from "./app.ts";

const WEB = inPackage("dist/web/");
/** So that a phone can load the page again out of range. The page itself looks for a new version as it connects. */
const FOR_A_DAY = "private, max-age=86400";

/** Serves the screens: the staff's page and a player's, which hold no data, and their assets. */
export async function pages(app: App): Promise<void> {
  await app.register(serveStatic, { root: WEB, serve: false, preCompressed: true });
  const schema = { hide: true };

  app.get<{ Params: { file: string } }>("/assets/:file", { schema }, ({ params }, reply) =>
    reply.sendFile(params.file, `${WEB}assets`, { maxAge: "1y", immutable: true }),
  );

  for (const url of ["/pair", "/me", "/camp", "/*"]) {
    app.get(url, { config: { page: true }, schema }, (_request, reply) => {
      // A browser would count the page's age from the Pi's date, which may be weeks behind.
      reply.raw.sendDate = false;
      // An upgrade may leave the file's size and date as they were, so neither can show that it is unchanged.
      const options = { cacheControl: false, etag: false, lastModified: false };
      return reply
        .header("cache-control", url === "/pair" || url === "/me" ? "no-store" : FOR_A_DAY)
        .sendFile(url === "/me" ? "me.html" : "index.html", options);
    });
  }
  app.get("/api/*", { schema }, () => {
    throw new Refusal("not-found", "The API has no such route.");
  });
}
