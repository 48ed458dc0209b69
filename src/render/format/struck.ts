// A paragraph's stretches that are struck through, for places that style them and that mark them.
import type { Paragraph } from "../reply.js";

/** The paragraph's text cut at each edge of a stretch, so that every second part is struck. */
export function splitAtStruck({ text, struck = [] }: Paragraph): string[] {
  const starts = [0, ...struck.flat()];
  return starts.map((start, index) => text.slice(start, starts[index + 1]));
}

/** The paragraph's text, with the mark on either side of each stretch that is struck through. */
export function markStruck(paragraph: Paragraph, mark: string): string {
  return splitAtStruck(paragraph).join(mark);
}
