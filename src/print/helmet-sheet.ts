import type { HelmetSheet } from "../referee/ports/printing.ts";
import { counted } from "../rules/words.ts";
import { gap, stack } from "./layout/blocks.ts";
import type { Piece } from "./layout/pages.ts";
import { table } from "./layout/table.ts";
import { text } from "./layout/text.ts";
import { masthead, notice, section, small } from "./parts/headings.ts";

const TICK = { title: "Set up", share: 1 };
const secret = (words: string): ReturnType<typeof text> => text(words, { face: "mono", size: 9 });

export function helmetSheetPage({ broker, logins }: HelmetSheet): Piece {
  const radios = logins.flatMap(({ username, radio }) => (radio ? { id: username, ...radio } : []));
  const others = logins.filter(({ radio }) => !radio);
  const [first] = radios;
  const body = stack(
    masthead("Aftermath Referee", "Keep it locked away", "Helmets", counted(logins.length, "helmet")),
    notice("This is the only copy.", "Whoever has a line of it can send hits as that helmet."),
    first &&
      section(
        "On the shared radio",
        small(`Plug ${first.id} into the Pi and run this. For each of the others, change ID, ADDRESS and KEY.`),
        text(first.flash, { face: "mono", size: 7.5 }),
        gap(4),
        table(
          [
            { title: "ID", share: 2 },
            { title: "ADDRESS", share: 1.5 },
            { title: "KEY", share: 5, ownLine: true },
            TICK,
          ],
          radios.map(({ id, address, key }) => [id, address, secret(key), "☐"]),
          1.5,
        ),
      ),
    others.length > 0 &&
      section(
        "On Wi-Fi",
        small(`The MQTT broker is ${broker}.`),
        gap(4),
        table(
          [{ title: "Id and username", share: 3 }, { title: "Password", share: 5, ownLine: true }, TICK],
          others.map(({ username, password }) => [username, secret(password), "☐"]),
          1.5,
        ),
      ),
  );
  return { label: "Helmets", body };
}
