import { type EquipmentService, equipmentChange } from "../referee/ports/equipment.ts";
import type { Archive } from "../referee/views/archive.ts";
import type { App } from "./app.ts";

export function settingsRoutes(
  app: App,
  { archive, equipment }: { archive: Archive; equipment: EquipmentService },
): void {
  app.get(
    "/api/settings",
    { schema: { summary: "The club's house rules and gear, which of them the config fixes, and the latest changes." } },
    () => archive.settings(),
  );

  /** It asks CUPS, which starts a process. */
  const config = { aMinute: 120 } as const;
  app.get(
    "/api/equipment",
    { config, schema: { summary: "The printer, serial ports and stick in use, and those that are plugged in." } },
    () => equipment.view(),
  );

  app.post(
    "/api/equipment",
    {
      config,
      schema: { summary: "Changes the printer, the serial ports or the stick at once.", body: equipmentChange },
    },
    async ({ body, credential }) => {
      await equipment.change(body, credential);
      return {};
    },
  );
}
