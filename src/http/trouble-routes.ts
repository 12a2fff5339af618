import type { App } from "./app.ts";

export function troubleRoutes(app: App, acknowledgeLoss: () => void): void {
  app.delete(
    "/api/troubles/gone-back",
    { schema: { summary: "Says that a referee has seen that the record has gone back." } },
    () => {
      acknowledgeLoss();
      return {};
    },
  );
}
