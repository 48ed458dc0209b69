import { styleText } from "node:util";
import { toPlainLines } from "../format/plain.js";
import { markStruck } from "../format/struck.js";
import type { Paragraph } from "../reply.js";

/** A paragraph as lines for a terminal, which nothing in its text can control. */
export function terminalText(paragraph: Paragraph, inColour: boolean): string {
  // Not every terminal can strike text through, so dropped dice are marked in any case.
  const safe = toPlainLines(markStruck(paragraph, "~~"));
  if (!inColour) return safe;
  const paint = (colour: Parameters<typeof styleText>[0], part: string): string =>
    styleText(colour, part, { validateStream: false });
  switch (paragraph.style) {
    case "headline":
      return paint("bold", safe);
    case "note":
      return paint("yellow", safe);
    case "code":
      return safe
        .replace(/[█-▏]+»?$/gm, (bar) => paint("cyan", bar))
        .replace(/(?<=^ +)\^+$/m, (carets) => paint("red", carets));
    case "body":
      return safe;
  }
}
