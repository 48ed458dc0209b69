// What an answer says about the words that were set aside or corrected.
import { listed } from "../../../../common/wording.js";
import { spanOver } from "../../../../grammar/words/names.js";
import { isAmong, isWeighty, type Token } from "../../../../grammar/words/tokens.js";
import { quote, quoteAll } from "../quote.js";
import type { Note } from "../write/reader.js";

export function namesNote(opening: readonly Token[], tokens: readonly Token[]): Note[] {
  // A longer opening, or one with a rule word in it, may have been meant to do something.
  const isWarning =
    (opening.length > 2 || opening.some(isWeighty)) &&
    opening.some((token) => isAmong(token, "unknown", "unapplied"));
  const names = [
    ...(isWarning ? [{ span: spanOver(opening) }] : []),
    ...tokens.filter((token) => isAmong(token, "name")),
  ];
  if (names.length === 0) return [];
  const text = `${quoteAll(names, "and")} ${names.length === 1 ? "is taken as a name, and changes" : "are taken as names, and change"} nothing.`;
  return [{ text, isWarning }];
}

export function skippedNote(clauses: readonly (readonly Token[])[]): Note[] {
  if (clauses.length === 0) return [];
  const spans = clauses.map((clause) => ({ span: spanOver(clause) }));
  return [{ text: `Skipped as talk: ${quoteAll(spans, "and")}.` }];
}

export function slipsNote(tokens: readonly Token[]): Note[] {
  const slips = tokens.filter(({ correction }) => correction !== undefined);
  if (slips.length === 0) return [];
  return [
    {
      text: `Read ${listed(
        slips.map((token) => `${quote(token)} as “${token.correction}”`),
        "and",
      )}.`,
    },
  ];
}
