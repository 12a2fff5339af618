import { ReadlineParser } from "@serialport/parser-readline";

export const LONGEST_LINE = 256;
const [LF, CR, DOLLAR] = [0x0a, 0x0d, 0x24];

/**
 * Returns a function that takes a port's bytes and calls `onLine` with each line, decoded as Latin-1.
 *
 * ReadlineParser would buffer a line without limit, so line feeds are inserted first: before each `$` (to separate
 * noise from the next line), after the protocol's own `end`, and one byte past the maximum line length.
 */
export function lineSplitter(onLine: (line: string) => void, end = "\n"): (chunk: Buffer) => void {
  const parser = new ReadlineParser({ encoding: "latin1" });
  parser.on("data", (line: string) => onLine(line));
  const last = end.charCodeAt(0);
  let length = 0;

  return (chunk) => {
    const bytes: number[] = [];
    const endLine = (): void => {
      if (length > 0) bytes.push(LF);
      length = 0;
    };
    for (const byte of chunk) {
      if (byte === DOLLAR || byte === LF) endLine();
      if (byte === LF || byte === CR) continue;
      bytes.push(byte);
      if (++length > LONGEST_LINE || byte === last) endLine();
    }
    if (bytes.length > 0) parser.write(Buffer.from(bytes));
  };
}
