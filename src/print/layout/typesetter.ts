import { createRequire } from "node:module";

export type Pen = PDFKit.PDFDocument;

const FILES = {
  plain: "DejaVuSans",
  bold: "DejaVuSans-Bold",
  slanted: "DejaVuSans-Oblique",
  mono: "DejaVuSansMono",
  serif: "DejaVuSerif",
  serifBold: "DejaVuSerif-Bold",
  serifItalic: "DejaVuSerif-Italic",
} as const;
export type Face = keyof typeof FILES;

/** A letter with its accents, and a face that has them all. */
export interface Glyph {
  text: string;
  face: Face;
}

/** A letter with up to three accents. More would stack into the line above. */
const CLUSTER = /\P{M}\p{M}{0,3}(?:(?<=\p{scx=Arabic})[\u200C\u200D])?|\p{M}/gu;
/** Characters that would print as nothing or as a blank, or would change the layout of the text around them. */
const UNSEEN = /^[\p{C}\p{M}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\uFFFC]/u;

const fontFile = (face: Face): string =>
  createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${FILES[face]}.ttf`);

/** Finds a face for each letter, and measures and draws text. */
export class Typesetter {
  /** The code points, such as `U+4E2D`, that were printed in place of their characters. */
  readonly lacking = new Set<string>();
  readonly #pen: Pen;

  constructor(pen: Pen) {
    this.#pen = pen;
    for (const face of Object.keys(FILES) as Face[]) pen.registerFont(face, fontFile(face));
  }

  #has(face: Face, text: string): boolean {
    // pdfkit has no public way to ask, and draws an empty box for whatever a font lacks.
    const { _font } = this.#pen.font(face) as unknown as {
      _font: { font: { hasGlyphForCodePoint(point: number): boolean } };
    };
    return [...text].every((one) => _font.font.hasGlyphForCodePoint(one.codePointAt(0) as number));
  }

  glyphs(text: string, wanted: Face): Glyph[] {
    // Only the upright sans has Hebrew, Arabic and most symbols.
    const faces: Face[] = [wanted, wanted === "serifBold" ? "bold" : "plain", "plain"];
    return (text.replaceAll("\t", " ").match(CLUSTER) ?? []).flatMap((cluster): Glyph[] => {
      if (/^[ -~]$/.test(cluster)) return [{ text: cluster, face: wanted }];
      const face = UNSEEN.test(cluster) ? undefined : faces.find((one) => this.#has(one, cluster));
      if (face) return [{ text: cluster, face }];
      const parts = [...cluster];
      return parts.length > 1 ? parts.flatMap((part) => this.glyphs(part, wanted)) : [this.#standIn(cluster)];
    });
  }

  #standIn(character: string): Glyph {
    const point = `U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0")}`;
    this.lacking.add(point);
    return { text: `[${point}]`, face: "plain" };
  }

  width({ text, face }: Glyph, size: number): number {
    return this.#pen.font(face).fontSize(size).widthOfString(text);
  }

  draw({ text, face }: Glyph, size: number, x: number, baseline: number): void {
    this.#pen.font(face).fontSize(size).text(text, x, baseline, { lineBreak: false, baseline: "alphabetic" });
  }
}
