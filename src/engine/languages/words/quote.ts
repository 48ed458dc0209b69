// The user's own words, as a refusal or a note shows them.
import { listed } from "../../../common/wording.js";
import { textOf, type Span } from "../../../grammar/input/source.js";

const LONGEST_QUOTE = 60;
const MOST_QUOTED = 4;

export function quote({ span }: { readonly span: Span }): string {
  const text = textOf(span).replaceAll(/\s+/g, " ");
  return `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 1)}…` : text}”`;
}

export function quoteAll(
  some: readonly { readonly span: Span }[],
  conjunction: "and" | "or",
): string {
  const quotes = [...new Set(some.map(quote))];
  return listed(
    quotes.length > MOST_QUOTED ? [...quotes.slice(0, MOST_QUOTED), "others"] : quotes,
    conjunction,
  );
}
