import qrcode from "qrcode";
import { type Block, beside, byPaper, gap, stack, together } from "../layout/blocks.ts";
import { text } from "../layout/text.ts";

const SIDE = 76;

function qrCode(link: string): Block {
  const { modules } = qrcode.create(link);
  const step = SIDE / modules.size;
  return () => [
    {
      height: SIDE,
      draw(pen, x, y) {
        for (const [at, isDark] of modules.data.entries())
          if (isDark) pen.rect(x + (at % modules.size) * step, y + Math.floor(at / modules.size) * step, step, step);
        pen.fill();
      },
    },
  ];
}

/** The foot of a slip or a sheet. */
export function pageCode(link: string): Block {
  const words = stack(
    text("Your own page", { face: "serifBold", size: 12 }),
    gap(2),
    text(
      "Join the club's Wi-Fi and scan this, to see your characters, answer for your weapons or make a new character.",
      {
        size: 8.5,
      },
    ),
    gap(2),
    text("Whoever has this code can do the same.", { size: 8.5, face: "bold" }),
  );
  const across = (share: number): Block => beside([1, share], [qrCode(link), words], 20);
  return together(gap(14), byPaper(across(5.2), across(1.5)), gap(8));
}
