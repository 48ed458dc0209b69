import { styleText } from "node:util";
import { toPlainLines } from "../format/plain.js";
import type { Paragraph } from "../reply.js";

/** A paragraph as lines for a terminal, which nothing in its text can control. */
export function terminalText({ style, text }: Paragraph, inColour: boolean): string {
  const safe = toPlainLines(text);
  if (!inColour) return safe;
  const paint = (colour: Parameters<typeof styleText>[0], part: string): string =>
    styleText(colour, part, { validateStream: false });
  switch (style) {
    case "headline":
      return paint("bold", safe);
    case "note":
      return paint("yellow", safe);
    case "code":
      return safe
        .replace(/[█-▏]+$/gm, (bar) => paint("cyan", bar))
        .replace(/(?<=^ +)\^+$/m, (carets) => paint("red", carets));
    case "body":
      return safe;
  }
}
