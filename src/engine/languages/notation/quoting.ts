// Puts what was typed into titles and messages.
import { textOf, type Span } from "../../../grammar/input/source.js";

const LONGEST_QUOTE = 60;
const SPACES = /\s+/g;

export function oneLine(text: string): string {
  return text.replace(SPACES, " ");
}

/** The text of a span, short enough for a message. */
export function quoted(span: Span): string {
  const text = textOf(span);
  if (text.length <= LONGEST_QUOTE) return oneLine(text).trim();
  return `…${oneLine(text.slice(-LONGEST_QUOTE))}`;
}
